"""Where a command's results go: one JSON object a line for scripts, or sentences for people."""

import json
import sys
from enum import IntEnum


class Exit(IntEnum):
    CHECK_FAILED = 1
    BAD_INPUT = 2
    NO_PARTY = 3
    INTERNAL = 70
    INTERRUPTED = 130


class CommandError(Exception):
    def __init__(self, status: Exit, code: str, message: str) -> None:
        super().__init__(message)
        self.status = status
        self.code = code


def usage_error(message: str) -> CommandError:
    return CommandError(Exit.BAD_INPUT, "usage", message)


def hex_hash(value: int) -> str:
    return f"{value:08x}"


class Output:
    def __init__(self, as_json: bool) -> None:
        self.as_json = as_json

    def event(self, event: str, text: str | None, /, **keys: object) -> None:
        """`text` says the same to a person. With None, people are not told."""
        if self.as_json:
            print(json.dumps({"event": event, **keys}), flush=True)
        elif text is not None:
            print(text, flush=True)

    def say(self, text: str) -> None:
        """For people only."""
        if not self.as_json:
            print(text, flush=True)

    def warn(self, text: str) -> None:
        print(text, file=sys.stderr, flush=True)

    def error(self, error: CommandError) -> None:
        self.event("error", None, code=error.code, message=str(error))
        self.warn(f"Error: {error}")
