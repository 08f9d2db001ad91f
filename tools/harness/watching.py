"""One tick of a replay under gdb, on a core that is built with symbols."""

import re
import struct
import subprocess
import tempfile
from collections.abc import Sequence
from itertools import zip_longest
from pathlib import Path
from typing import Any, NamedTuple

from p2p_arena.replay.replay import Replay
from p2p_arena.sim.core import Tick
from p2p_arena.sim.fields import Field
from tools.harness.objects import objects_of

WATCHPOINTS = 4
"""What the processor has. More would make gdb step through every instruction."""

_PATIENCE_SECONDS = 300
_MAIN = """
#include <stdio.h>
#include <stdlib.h>
{includes}
static const {core}Config config = {config};
{core}State watched; /* no local variable of the rules hides this name */
int finished;
void from_here(void) {{}}
void until_here(void) {{}}
int main(int count, char **arguments) {{
    uint32_t tick = (uint32_t)atol(arguments[count - 1]), seats = (uint32_t)config.setup.seats;
    uint32_t *inputs = calloc((size_t)tick * seats + 1, sizeof *inputs);
    if (fread(inputs, sizeof *inputs, tick * seats, stdin) != tick * seats) return 1;
    if (!tick) from_here();
    arena_start(&arena_{name}, &watched, &config);
    if (tick) {{
        arena_run(&arena_{name}, &watched, &config, inputs, tick - 1, 0, 0);
        from_here();
        arena_run(&arena_{name}, &watched, &config, inputs + (tick - 1) * seats, 1, 0, 0);
    }}
    finished = 1;
    until_here();
}}
"""
_FRAME = re.compile(r"^#(\d+) +(?:0x\w+ in )?(\w+) \(.*\) at (native/\S+):(\d+)$", re.M)
_LINE = re.compile(r'^Line (\d+) of "(native/[^"]+)"', re.M)


class WatchError(Exception):
    """The text says why a tick cannot be watched."""


class Place(NamedTuple):
    function: str
    file: str
    line: int


class Write(NamedTuple):
    field: Field
    old: int | float
    new: int | float
    stack: tuple[Place, ...]
    """The innermost first."""


def phase_of(stack: Sequence[Place]) -> str:
    """The function that a game's `step` was calling, or else the outermost of the game's."""
    functions = [place.function for place in stack if place.file != "native/match.c"]
    inner = functions[: functions.index("step")] if "step" in functions else functions
    return inner[-1] if inner else "step"


def _initialiser(value: Any) -> str:
    if isinstance(value, dict):
        parts = [f".{name} = {_initialiser(inner)}" for name, inner in value.items()]
    elif isinstance(value, list | tuple):
        parts = [*map(_initialiser, value)]
    else:
        return str(int(value))
    return "{" + (", ".join(parts) or "0") + "}"


class Debuggee:
    """The config goes in by its fields' names, so the tree's structs may differ from this one's."""

    def __init__(self, tree: Path, replay: Replay, scratch: Path) -> None:
        if not (headers := sorted((tree / "native").glob("games/*.h"))):
            raise WatchError(f"{tree} is no source tree of P2P Arena: it has no native/games")
        self.tree, self._replay = tree, replay
        self._folder, core = Path(tempfile.mkdtemp(dir=scratch)), replay.game.core
        includes = "\n".join(f'#include "games/{header.name}"' for header in headers)
        config = _initialiser(replay.match.config)
        text = _MAIN.format(includes=includes, core=core.title(), name=core, config=config)
        (main := self._folder / "main.c").write_text(text)
        try:
            objects = objects_of(tree, ["-g", "-O0"], scratch, [main])
            subprocess.run(["gcc", *objects, "-o", self._folder / "tick"], check=True)
        except subprocess.CalledProcessError:
            raise WatchError(f"the core of {tree} does not build with this match") from None

    def writes(self, tick: Tick, fields: Sequence[Field]) -> list[Write]:
        """Those that change one of a few fields, in order."""
        values = ", ".join(f"watched.{field.path}" for field in fields)
        report = f'printf "@{" %u" * len(fields)}\\n", {values}'
        watches = [f"watch -location watched.{field.path}" for field in fields]
        # A watchpoint stops after the write, which may be the last instruction of its line.
        first, *stops = self._debug(tick, [*watches, report], [report, "info line *($pc - 1)"])
        words, found = first.split("\n")[0].split(), []
        for stop in stops:
            stack, now = _stack_in(stop), stop.split("\n")[0].split()
            for field, old, new in zip(fields, words, now, strict=True):
                if old != new:
                    found.append(Write(field, field.read(int(old)), field.read(int(new)), stack))
            words = now
        return found

    def stacks_at(self, tick: Tick, file: str, line: int) -> list[tuple[Place, ...]]:
        """Each time that the tick comes to that line."""
        stops = self._debug(tick, [f"break {file}:{line}"], ['printf "@\\n"'])
        return [stack for stack in map(_stack_in, stops) if stack]

    def _debug(self, tick: Tick, opening: list[str], at_each_stop: list[str]) -> list[str]:
        """What gdb prints after each `@`."""
        rows = self._replay.tape.rows(0, tick)
        (self._folder / "inputs").write_bytes(struct.pack(f"={len(rows)}I", *rows))
        script = [
            *("set width 0", "set print frame-arguments none", "break from_here"),
            *("break until_here", f"run {tick} < inputs", *opening),
            *("while !finished", "continue", *at_each_stop, "backtrace", "end"),
        ]
        (self._folder / "script").write_text("\n".join(script) + "\n")
        command = [
            "gdb",
            "-batch",
            "-nx",
            "-iex",
            "set debuginfod enabled off",
            "-x",
            "script",
            "tick",
        ]
        done = subprocess.run(
            command, cwd=self._folder, capture_output=True, text=True, timeout=_PATIENCE_SECONDS
        )
        if done.returncode:
            raise WatchError(f"gdb says: {(done.stderr.strip().splitlines() or ['nothing'])[-1]}")
        return done.stdout.split("\n@")[1:]


def _stack_in(stop: str) -> tuple[Place, ...]:
    frames = _FRAME.findall(stop)
    places = [Place(function, file, int(line)) for _, function, file, line in frames]
    if frames and frames[0][0] == "0" and (exact := _LINE.search(stop)):
        places[0] = Place(places[0].function, exact[2], int(exact[1]))
    return tuple(places)


def first_differing_write(
    pair: Sequence[Debuggee], tick: Tick, fields: Sequence[Field]
) -> tuple[Write | None, Write | None] | None:
    """Each tree's write there, or None where it has no more.

    The fields are watched a few at a time, each time with the one that has parted first so far.
    """
    found: tuple[Write | None, Write | None] | None = None
    waiting = [*fields]
    while waiting:
        leaders = [*{write.field: None for write in found or () if write}]
        batch, waiting = (
            waiting[: WATCHPOINTS - len(leaders)],
            waiting[WATCHPOINTS - len(leaders) :],
        )
        both = zip_longest(*(debuggee.writes(tick, [*leaders, *batch]) for debuggee in pair))
        found = next(((a, b) for a, b in both if not (a and b and a[:3] == b[:3])), None)
    return found
