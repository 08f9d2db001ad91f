"""One match's state, and the calls that step it."""

import re
import sys
from array import array
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, TypeAlias

from p2p_arena.sim.core import ONE, Tick, ffi, lib
from p2p_arena.sim.fields import Field, state_struct
from p2p_arena.sim.layout import layout_of
from p2p_arena.sim.tape import Tape

Config: TypeAlias = Mapping[str, Any]
"""A C config struct by its field names: integers, in nested dicts and lists."""

_LITTLE_ENDIAN = sys.byteorder == "little"
_MISFITS = (KeyError, IndexError, OverflowError, TypeError, ValueError)
_RANDOM_STEP = 0x9E3779B97F4A7C15
_CALL = re.compile(r"(\w+)\(")


class ConfigError(ValueError):
    """The core cannot run this config. `path` is the part of the match at fault, if it is known."""

    def __init__(self, cause: str, path: str = "") -> None:
        super().__init__(cause)
        self.path = path


class Event(NamedTuple):
    tick: Tick
    kind: int
    seat: int
    other_seat: int
    value: int
    x: float
    y: float


class World:
    """One match's state at one tick, with its config.

    The core `pong` is the C symbols `arena_pong`, `PongConfig` and `PongState`. `state` and
    `config` are those structs. Only a game's own module reads them.
    """

    __slots__ = ("_core", "_memory", "_seats", "_words", "config", "layout", "state")

    def __init__(self, core: str, config: Config) -> None:
        try:
            self.config: Any = ffi.new(f"{core.title()}Config *", config)
        except _MISFITS as error:
            path = _misfit(f"{core.title()}Config", config)
            cause = f"the config does not fit this version of {core}: {error}"
            raise ConfigError(cause, f"config{path}") from None
        if fault := lib.arena_check(ffi.addressof(getattr(lib, f"arena_{core}")), self.config):
            name = ffi.string(fault).decode()
            raise ConfigError(f"the config's {name} is out of range", f"config.{name}")
        self.layout = layout_of(core, self.config.setup.rules_version)
        self._core = self.layout.game
        self._seats: int = self.config.setup.seats
        self._hold(bytearray(ffi.sizeof(state_struct(core))))
        lib.arena_start(self._core, self.state, self.config)

    def _hold(self, memory: bytearray) -> None:
        self._memory = memoryview(memory)
        self._words = self._memory.cast("I")
        self.state: Any = ffi.from_buffer(self.layout.pointer_type, memory)

    @property
    def tick(self) -> Tick:
        return self._words[0]

    @property
    def over(self) -> bool:
        return self._words[1] != 0

    @property
    def seats(self) -> int:
        return self._seats

    @property
    def countdown_ticks(self) -> Tick:
        """Ticks left before play begins."""
        return max(0, int(self.config.setup.countdown_ticks) - self.tick)

    def hash(self) -> int:
        return int(lib.arena_hash_state(self._core, self.state))

    def copy(self) -> "World":
        twin = object.__new__(World)
        twin._core, twin.layout, twin._seats = self._core, self.layout, self._seats
        twin.config = self.config
        twin._hold(bytearray(self._memory))
        return twin

    def step(self, row: Sequence[int]) -> list[Event]:
        """Run one tick on one input word a seat."""
        events: list[Event] = []
        self.run(array("I", row), 1, events=events)
        return events

    def play(self, tape: Tape, through: Tick) -> None:
        """Run the tape's rows up to that tick."""
        self.run(tape.rows(self.tick, through), through - self.tick)

    def run(
        self,
        rows: "array[int]",
        ticks: Tick,
        hashes: "array[int] | None" = None,
        events: list[Event] | None = None,
    ) -> None:
        """Run many ticks inside the core, adding to `hashes` and `events` if they are given."""
        if ticks < 0 or len(rows) != ticks * self._seats:
            raise ValueError(f"{len(rows)} words are not {ticks} ticks of {self._seats} seats")
        words = ffi.from_buffer("uint32_t[]", rows)
        hashed = ffi.NULL if hashes is None else ffi.new("uint32_t[]", ticks)
        heard = ffi.NULL if events is None else ffi.new("ArenaEvents *")
        done = 0
        while done < ticks:
            done += lib.arena_run(
                self._core,
                self.state,
                self.config,
                words + done * self._seats,
                ticks - done,
                hashed if hashes is None else hashed + done,
                heard,
            )
            if events is not None and heard.count:
                events.extend(map(_read_event, heard.items[0 : heard.count]))
        if hashes is not None:
            hashes.frombytes(ffi.buffer(hashed))

    def step_in_phases(self, row: Sequence[int]) -> tuple[list[tuple[str, "World"]], list[Event]]:
        """`step`, which also gives each phase's name and the world after it."""
        size, heard = len(self._memory), ffi.new("ArenaEvents *")
        states = bytearray(size * lib.ARENA_MAX_PHASES)
        words = ffi.from_buffer("uint32_t[]", states)
        trace = ffi.new("ArenaTrace *", {"state_words": size // 4, "states": words})
        trace.state, heard.trace = ffi.cast("uint32_t *", self.state), trace
        lib.arena_run(self._core, self.state, self.config, [*row], 1, ffi.NULL, heard)
        phases = []
        for index in range(trace.count):
            world, statement = self.copy(), ffi.string(trace.names[index]).decode()
            world._memory[:] = states[index * size : (index + 1) * size]
            phases.append((called[1] if (called := _CALL.search(statement)) else statement, world))
        return phases, [*map(_read_event, heard.items[0 : heard.count])]

    def run_in_turn(self, tape: Tape, through: Tick, ahead: Tick) -> "array[int]":
        """`play`, in turn with a copy that runs ahead as a preview does. It gives the hashes."""
        ticks, other = through - self.tick, self.copy()
        rows = ffi.from_buffer("uint32_t[]", tape.rows(self.tick - 1, through))
        if ticks < 0 or len(rows) != (ticks + 1) * self._seats:
            raise ValueError(f"the tape has no ticks from {self.tick} to {through}")
        hashed = ffi.new("uint32_t[]", ticks)
        lib.arena_run_in_turn(
            self._core, self.state, other.state, self.config, rows, ticks, ahead, hashed
        )
        return array("I", bytes(ffi.buffer(hashed)))

    def rolls_since(self, earlier: "World") -> int:
        """How many random numbers have been rolled. Each adds the same odd number to the state."""
        now, then = (each.state.match.random for each in (self, earlier))
        added = (now.high - then.high << 32) + now.low - then.low
        return int(added * pow(_RANDOM_STEP, -1, 2**64) % 2**64)

    @property
    def fields(self) -> tuple[Field, ...]:
        return self.layout.fields

    def save(self) -> bytes:
        """Its fields as little-endian words, the same on every machine and in every release."""
        if self.layout.spans:
            saved = b"".join(self._words[span.start : span.stop] for span in self.layout.spans)
        else:
            saved = self._memory.tobytes()
        return saved if _LITTLE_ENDIAN else _swapped(saved)

    def restore(self, saved: bytes) -> None:
        saved = saved if _LITTLE_ENDIAN else _swapped(saved)
        if not self.layout.spans:
            self._memory[:] = saved
            return
        for position, word in zip(self.layout.positions, array("I", saved), strict=True):
            self._words[position] = word

    def flip(self, path: str) -> None:
        """Damage one field by one bit: 16 units of fixed point, or else its lowest."""
        number = [field.path for field in self.fields].index(path)
        bit = 16 * ONE if self.fields[number].unit == "fixed" else 1
        self._words[self.layout.positions[number]] ^= bit

    def word(self, position: int) -> int:
        """The word at one of `layout.positions`."""
        return self._words[position]

    def with_words(self, words: Mapping[int, int]) -> "World":
        """A copy with other words at those positions. It is good only for drawing."""
        twin = self.copy()
        for position, word in words.items():
            twin._words[position] = word
        return twin

    def values(self) -> dict[str, int | float]:
        """Every field by its path, such as `paddles[1].y`."""
        placed = zip(self.fields, self.layout.positions, strict=True)
        return {field.path: field.read(self._words[position]) for field, position in placed}


def _misfit(ctype: Any, value: Any) -> str:
    """The path to the first part of a value that does not fit that C type, as cffi names none."""
    ctype = ffi.typeof(ctype) if isinstance(ctype, str) else ctype
    parts: list[tuple[str, Any, Any]] = []
    if ctype.kind == "struct" and isinstance(value, Mapping):
        members = {name: member.type for name, member in ctype.fields}
        parts = [(f".{name}", members.get(name), inner) for name, inner in value.items()]
    elif ctype.kind == "array" and isinstance(value, list) and ctype.item.kind != "primitive":
        parts = [(f"[{index}]", ctype.item, inner) for index, inner in enumerate(value)]
    for step, inner_type, inner in parts:
        if inner_type is None:
            return step
        try:
            ffi.new(ffi.getctype(inner_type, "*"), inner)
        except _MISFITS:
            return step + _misfit(inner_type, inner)
    return ""


def _swapped(saved: bytes) -> bytes:
    words = array("I", saved)
    words.byteswap()
    return words.tobytes()


def _read_event(event: Any) -> Event:
    return Event(
        event.tick,
        event.kind,
        event.seat,
        event.other_seat,
        event.value,
        event.at.x / ONE,
        event.at.y / ONE,
    )
