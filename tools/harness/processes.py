"""Real `p2p-arena` processes, and their JSON events."""

import io
import json
import os
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterable, Sequence
from contextlib import redirect_stdout
from pathlib import Path
from typing import Any, Self, TypeAlias, TypedDict, TypeVar, Unpack

from p2p_arena.cli import main

COMMAND = [sys.executable, "-m", "p2p_arena"]
PATIENCE = 120

T = TypeVar("T")
Event: TypeAlias = dict[str, Any]
"""One line of what `--json` prints."""


class Placement(TypedDict, total=False):
    """Where a process runs: the words before its command, and additions to its environment."""

    prefix: Sequence[str]
    environment: dict[str, str]


class ProcessOptions(Placement, total=False):
    """Where a peer's process runs, and a command to run in place of the real one."""

    command: Sequence[str]


def wait_for(
    condition: Callable[[], T | None], what: str = "the condition", timeout: float = PATIENCE
) -> T:
    """Its first true value."""
    deadline = time.monotonic() + timeout
    while not (value := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.01)
    return value


def run(*arguments: object, **environment: str) -> subprocess.CompletedProcess[str]:
    """A command that ends by itself. It must not print a traceback."""
    done = subprocess.run(
        [*COMMAND, *map(str, arguments)],
        env=os.environ | environment,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        timeout=PATIENCE,
    )
    assert "Traceback" not in done.stderr, done.stderr
    return done


def events_of(done: subprocess.CompletedProcess[str]) -> list[Event]:
    return [json.loads(line) for line in done.stdout.splitlines()]


def verified(path: Path | str) -> Event:
    """What `replay verify` prints, from this process."""
    with redirect_stdout(io.StringIO()) as printed:
        assert main.run(["replay", "verify", str(path), "--json"]) == 0, printed.getvalue()
    event: Event = json.loads(printed.getvalue())
    return event


class Process:
    """One headless peer. Each event gets `at`, the time when it was read."""

    def __init__(
        self,
        name: str,
        arguments: Iterable[object],
        home: Path,
        prefix: Sequence[str] = (),
        environment: dict[str, str] | None = None,
        command: Sequence[str] = COMMAND,
    ) -> None:
        self.name = name
        self.events: list[Event] = []
        self.started_at = time.monotonic()
        home.mkdir(parents=True, exist_ok=True)
        self._errors = home / "stderr.txt"
        with self._errors.open("w") as errors:
            self._process = subprocess.Popen(
                [*prefix, *command, *map(str, arguments), "--headless", "--json", "--name", name],
                env=os.environ | {"P2P_ARENA_HOME": str(home)} | (environment or {}),
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=errors,
                text=True,
            )
        self.pid = self._process.pid
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    def _read(self) -> None:
        assert self._process.stdout
        with self._process.stdout as lines:
            for line in lines:
                self.events.append(json.loads(line) | {"at": time.monotonic()})

    @property
    def stderr(self) -> str:
        return self._errors.read_text()

    def all(self, kind: str) -> list[Event]:
        return [event for event in self.events if event["event"] == kind]

    def wait(
        self,
        kind: str,
        where: Callable[[Event], object] = lambda event: True,
        timeout: float = PATIENCE,
    ) -> Event:
        """The first such event, past or future."""

        def found() -> Event | None:
            running = self._reader.is_alive()
            event = next(filter(where, self.all(kind)), None)
            assert event or running, f"{self.name} had no {kind}: {self.events[-3:]} {self.stderr}"
            return event

        return wait_for(found, f"{kind} from {self.name}", timeout)

    def wait_for_tick(self, tick: int) -> Event:
        return self.wait("tick", lambda event: event["tick"] >= tick)

    def finish(self, timeout: float = PATIENCE) -> int:
        """Its exit code."""
        status = self._process.wait(timeout)
        self._reader.join(timeout)
        assert "Traceback" not in self.stderr, self.stderr
        return status

    def signal(self, number: int) -> None:
        self._process.send_signal(number)

    def kill(self) -> None:
        self._process.kill()
        self._process.wait()

    def interrupt(self) -> None:
        self.signal(signal.SIGINT)


class Party:
    """Starts peers, each with a folder named after it, and ends those left over."""

    def __init__(self, folder: Path | str) -> None:
        self.folder = Path(folder)
        self.processes: list[Process] = []
        self.id = self.address = ""
        """Empty until a peer hosts."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        for process in self.processes:
            process.kill()

    def start(self, name: str, *arguments: object, **how: Unpack[ProcessOptions]) -> Process:
        self.processes.append(Process(name, arguments, self.folder / name, **how))
        return self.processes[-1]

    def host(
        self, *arguments: object, name: str = "Host", **how: Unpack[ProcessOptions]
    ) -> Process:
        process = self.start(name, "host", *arguments, **how)
        lobby = process.wait("lobby")
        self.id, self.address = lobby["id"], lobby["address"]
        return process

    def join(self, name: str, *arguments: object, **how: Unpack[ProcessOptions]) -> Process:
        return self.start(name, "join", self.id, *arguments, **how)


def agreed_ending(processes: Sequence[Process]) -> Event:
    """They all exit well, on one tick and hash, to which each one's replay verifies."""
    endings = [process.wait("ended") for process in processes]
    assert [process.finish() for process in processes] == [0] * len(processes)
    assert len({(ending["tick"], ending["hash"]) for ending in endings}) == 1, endings
    for ending in endings:
        check = verified(ending["replay"])
        assert (check["tick"], check["hash"]) == (ending["tick"], ending["hash"])
        assert check["complete"]
    return endings[0]
