"""The roulette's state in area units. The origin is the centre, and y points up.

A place on the border is its distance counter-clockwise from the top left corner. A name is its
position in the list.
"""

from dataclasses import dataclass
from enum import IntEnum
from itertools import accumulate
from typing import NamedTuple

from p2p_arena.sim.core import ONE, Tick, ffi, lib
from p2p_arena.sim.world import World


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

    @property
    def perimeter(self) -> float:
        return 4 * (self.half_width + self.half_height)

    @property
    def weighted(self) -> bool:
        return len(set(self.full_health)) > 1

    @property
    def winner(self) -> int | None:
        return self.owners[0] if len(self.owners) == 1 < len(self.health) else None


def read_view(world: World) -> RouletteView:
    state, config = world.state, world.config
    logo, sections, names = state.logo, state.sections, config.lineup.names
    # The desync tool draws damaged states too.
    count = max(1, min(names, sections.count))
    bounds = accumulate(ffi.unpack(sections.length, count), initial=sections.phase)
    hit_ticks = ffi.unpack(state.hit_tick, names)
    ticks = max(0, (max(hit_ticks) if count == 1 else world.tick) - config.setup.countdown_ticks)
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
        owners=[owner % names for owner in ffi.unpack(sections.owner, count)],
        bounds=[bound / ONE for bound in bounds],
        health=ffi.unpack(state.health, names),
        full_health=ffi.unpack(config.health, names),
        hit_ticks=hit_ticks,
        places=ffi.unpack(state.place, names),
    )
