"""The roulette's state in area units. The origin is the centre, and y points up.

A place on the border is its distance counter-clockwise from the top left corner. A name is its
position among the finalists of the current bounce, and an entry its position in the list.
"""

from dataclasses import dataclass
from enum import IntEnum
from itertools import accumulate
from typing import Any, NamedTuple

from p2p_arena.sim.core import ONE, Tick, ffi, lib
from p2p_arena.sim.world import World

MAX_FINALISTS: int = lib.ARENA_ROULETTE_MAX_FINALISTS
MAX_WINNERS: int = lib.ARENA_ROULETTE_MAX_WINNERS


class RouletteEvent(IntEnum):
    LAUNCH = lib.ARENA_ROULETTE_LAUNCH
    HIT = lib.ARENA_ROULETTE_HIT
    OUT = lib.ARENA_ROULETTE_OUT
    WIN = lib.ARENA_ROULETTE_WIN


class Logo(NamedTuple):
    x: float
    y: float
    half_width: float
    half_height: float
    speed: float


@dataclass(frozen=True, slots=True)
class RouletteView:
    tick: Tick
    half_width: float
    half_height: float
    logo: Logo
    turned: float
    """How far the sections have gone round since the start."""
    owners: list[int]
    """Of the sections, counter-clockwise."""
    bounds: list[float]
    """Where each section begins, and last where the first begins again, one lap on."""
    health: list[int]
    full_health: list[int]
    hit_ticks: list[Tick]
    """Of each name's latest hit, or 0."""
    places: list[int]
    """How many outlasted each name, or 0 while it is in."""
    entries: list[int]
    """Each name's."""
    winner: int | None = None
    """The name that has won this bounce."""
    winners: tuple[int, ...] = ()
    """The entries that have won so far, in that order."""
    countdown_ticks: Tick = 0
    """How many are left of this bounce's."""

    @property
    def perimeter(self) -> float:
        return 4 * (self.half_width + self.half_height)


def read_view(world: World) -> RouletteView:
    state, config = world.state, world.config
    logo, sections, countdown = state.logo, state.sections, config.setup.countdown_ticks
    entries = _finalists(world)
    names = len(entries)
    # The desync tool draws damaged states too.
    count = max(1, min(names, sections.count))
    owners = [owner % names for owner in ffi.unpack(sections.owner, count)]
    bounds = accumulate(ffi.unpack(sections.length, count), initial=sections.phase)
    hit_ticks = ffi.unpack(state.hit_tick, names)
    began = max(countdown, state.countdown_end)
    applause = began - world.tick > countdown
    winner = owners[0] if count == 1 and (applause or world.tick > began) else None
    winners = _entries(world, state.winners, 0, MAX_WINNERS)
    if winner is not None and not winners:
        winners = [entries[winner]]
    ticks = max(0, (max(hit_ticks) if count == 1 else world.tick) - began)
    perimeter = 4 * (config.half_area.x + config.half_area.y)
    return RouletteView(
        tick=world.tick,
        half_width=config.half_area.x / ONE,
        half_height=config.half_area.y / ONE,
        logo=Logo(
            x=logo.pos.x / ONE,
            y=logo.pos.y / ONE,
            half_width=config.half_logo.x / ONE,
            half_height=config.half_logo.y / ONE,
            speed=logo.speed / ONE,
        ),
        turned=ticks * (perimeter // config.lap_ticks) / ONE,
        owners=owners,
        bounds=[bound / ONE for bound in bounds],
        health=ffi.unpack(state.health, names),
        full_health=[config.health[entry] for entry in entries],
        hit_ticks=hit_ticks,
        places=ffi.unpack(state.place, names),
        entries=entries,
        winner=winner,
        winners=tuple(winners),
        countdown_ticks=0 if applause else max(0, began - world.tick),
    )


def _finalists(world: World) -> list[int]:
    if world.config.setup.rules_version == 1:
        return list(range(world.config.lineup.names))
    return _entries(world, world.state.finalists, 1, MAX_FINALISTS)


def _entries(world: World, kept: Any, fewest: int, most: int) -> list[int]:
    count, whole = max(fewest, min(most, kept.count)), world.config.lineup.names
    return [entry % whole for entry in ffi.unpack(kept.entry, count)]
