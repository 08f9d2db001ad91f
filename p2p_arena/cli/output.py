"""Where a command's results go: one JSON object a line for scripts, or sentences for people."""

import errno
import json
import re
import sys
import time
from enum import IntEnum

from p2p_arena.games.registry import game_and_mode

_CONTROLS = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


class Exit(IntEnum):
    CHECK_FAILED = 1
    BAD_INPUT = 2
    NO_PARTY = 3
    INTERNAL = 70
    CANNOT_COMPARE = 125
    """`git bisect run` skips a commit on this one."""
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


def iso_date(seconds: int) -> str:
    return time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(seconds))


def local_date(seconds: int) -> str:
    return time.strftime("%Y-%m-%d %H:%M", time.localtime(seconds))


def _harmless(text: str) -> str:
    """Names come from files and other machines, and must not steer the terminal."""
    return _CONTROLS.sub("\N{REPLACEMENT CHARACTER}", text)


def _print(line: str) -> None:
    try:
        print(line, flush=True)
    except OSError as error:
        # That is how Windows reports a reader that has gone.
        if error.errno == errno.EINVAL:
            raise BrokenPipeError(errno.EPIPE, "the reader has gone") from error
        raise


class Output:
    def __init__(self, as_json: bool) -> None:
        self.as_json = as_json

    def event(self, event: str, text: str | None, /, **keys: object) -> None:
        """`text` says the same to a person. With None, people are not told."""
        if self.as_json:
            _print(json.dumps({"event": event, **keys}))
        elif text is not None:
            self.say(text)

    def say(self, text: str) -> None:
        """For people only."""
        if not self.as_json:
            _print(_harmless(text))

    def warn(self, text: str) -> None:
        print(_harmless(text), file=sys.stderr, flush=True)

    def error(self, error: CommandError) -> None:
        self.event("error", None, code=error.code, message=str(error))
        self.warn(f"Error: {error}")


def game_keys(name: str) -> dict[str, str]:
    """How a JSON event names a game."""
    game, mode = game_and_mode(name)
    return {"game": game, "mode": mode}
