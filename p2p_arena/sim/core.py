"""The compiled core, its limits, and conversions to and from its units."""

from typing import Any, TypeAlias

from p2p_arena.sim import _core  # type: ignore[attr-defined,unused-ignore]

ffi: Any = _core.ffi
lib: Any = _core.lib

Tick: TypeAlias = int
Seconds: TypeAlias = float

ONE: int = lib.ARENA_ONE
TURN: int = lib.ARENA_TURN
MAX_SEATS: int = lib.ARENA_MAX_SEATS
MAX_TICKS: Tick = lib.ARENA_MAX_TICKS
TICKS_PER_SECOND: Tick = lib.ARENA_TICKS_PER_SECOND
TICK_SECONDS: Seconds = 1 / TICKS_PER_SECOND


def to_fixed(value: float) -> int:
    return round(value * ONE)


def to_vector(x: float, y: float) -> dict[str, int]:
    return {"x": to_fixed(x), "y": to_fixed(y)}


def to_angle(degrees: float) -> int:
    return round(degrees * TURN / 360)


def to_ticks(seconds: Seconds) -> Tick:
    return round(seconds * TICKS_PER_SECOND)


def clock_time(ticks: Tick) -> str:
    minutes, seconds = divmod(ticks // TICKS_PER_SECOND, 60)
    return f"{minutes}:{seconds:02}"
