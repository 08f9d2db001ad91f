"""Real `p2p-arena` processes, and their JSON events."""

import json
import os
import signal
import subprocess
import sys
import threading
import time
from pathlib import Path

COMMAND = [sys.executable, "-m", "p2p_arena"]
PATIENCE = 120


def wait_for(condition, what="the condition", timeout=PATIENCE):
    """Its first true value."""
    deadline = time.monotonic() + timeout
    while not (value := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.01)
    return value


def run(*arguments, **environment):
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


def events_of(done):
    return [json.loads(line) for line in done.stdout.splitlines()]


def verified(path):
    done = run("replay", "verify", path, "--json")
    assert done.returncode == 0, done.stderr
    return events_of(done)[0]


class Process:
    """One headless peer. Each event gets `at`, the time when it was read."""

    def __init__(self, name, arguments, home, prefix=(), environment=None, command=COMMAND):
        self.name = name
        self.events = []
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

    def _read(self):
        with self._process.stdout as lines:
            for line in lines:
                self.events.append(json.loads(line) | {"at": time.monotonic()})

    @property
    def stderr(self):
        return self._errors.read_text()

    def all(self, kind):
        return [event for event in self.events if event["event"] == kind]

    def wait(self, kind, where=lambda event: True, timeout=PATIENCE):
        """The first such event, past or future."""

        def found():
            running = self._reader.is_alive()
            event = next(filter(where, self.all(kind)), None)
            assert event or running, f"{self.name} had no {kind}: {self.events[-3:]} {self.stderr}"
            return event

        return wait_for(found, f"{kind} from {self.name}", timeout)

    def wait_for_tick(self, tick):
        return self.wait("tick", lambda event: event["tick"] >= tick)

    def finish(self, timeout=PATIENCE):
        """Its exit code."""
        status = self._process.wait(timeout)
        self._reader.join(timeout)
        assert "Traceback" not in self.stderr, self.stderr
        return status

    def signal(self, number):
        self._process.send_signal(number)

    def kill(self):
        self._process.kill()
        self._process.wait()

    def interrupt(self):
        self.signal(signal.SIGINT)


class Party:
    """Starts peers, each with a folder named after it, and ends those left over."""

    def __init__(self, folder):
        self.folder = Path(folder)
        self.processes = []
        self.id = self.address = None

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for process in self.processes:
            process.kill()

    def start(self, name, *arguments, **how):
        self.processes.append(Process(name, arguments, self.folder / name, **how))
        return self.processes[-1]

    def host(self, *arguments, name="Host", **how):
        process = self.start(name, "host", *arguments, **how)
        lobby = process.wait("lobby")
        self.id, self.address = lobby["id"], lobby["address"]
        return process

    def join(self, name, *arguments, **how):
        return self.start(name, "join", self.id, *arguments, **how)


def agreed_ending(processes):
    """They all exit well, on one tick and hash, to which each one's replay verifies."""
    endings = [process.wait("ended") for process in processes]
    assert [process.finish() for process in processes] == [0] * len(processes)
    assert len({(ending["tick"], ending["hash"]) for ending in endings}) == 1, endings
    for ending in endings:
        check = verified(ending["replay"])
        assert (check["tick"], check["hash"]) == (ending["tick"], ending["hash"])
        assert check["complete"]
    return endings[0]
