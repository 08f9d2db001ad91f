"""How a bot gets out from under a blast, away from a mine, and off a laser's line."""

import math
from collections.abc import Callable
from typing import NamedTuple

from p2p_arena.games.brawl.view import Shot
from p2p_arena.games.tanks.dodging import MANOEUVRES, STEP_TICKS, Manoeuvre, path_of
from p2p_arena.games.tanks.terrain import Terrain
from p2p_arena.games.tanks.view import Tank
from p2p_arena.sim.core import Tick

_HULL = 26
"""With some room to spare."""
_NEAR = 110


class Hazard(NamedTuple):
    gap: Callable[[float, float], float]
    """How far outside it the tank is after that move."""
    due: Tick


def hazard_of(shot: Shot, tank: Tank) -> Hazard | None:
    """None for a shot that is dodged like a bullet, or is far off."""
    arm, (x, y) = shot.arm, tank.way_to(*shot.landing)
    if arm.beam_length:
        cos, sin = math.cos(shot.heading), math.sin(shot.heading)
        if not 0 < -(x * cos + y * sin) < shot.reach + _HULL:
            return None
        due = arm.arming_ticks - shot.age_ticks
        hazard = Hazard(lambda dx, dy: abs((dx - x) * sin - (dy - y) * cos) - _HULL, due)
    elif arm.blast_radius and (arm.airborne or not arm.speed):
        waiting = arm.trip_radius and shot.ticks_left > arm.fuse_ticks
        radius, due = (arm.trip_radius - 16, 0) if waiting else (arm.blast_radius, shot.ticks_left)
        hazard = Hazard(lambda dx, dy: math.hypot(dx - x, dy - y) - radius - _HULL, due)
    else:
        return None
    return hazard if hazard.gap(0, 0) < _NEAR else None


def escape(
    tank: Tank, hazards: list[Hazard], intended: Manoeuvre, terrain: Terrain
) -> Manoeuvre | None:
    """The safest manoeuvre, or None if the intended one is safe."""

    def margin(manoeuvre: Manoeuvre) -> float:
        path = list(path_of(tank, manoeuvre, terrain))
        return min(
            gap(x + vx * STEP_TICKS, y + vy * STEP_TICKS)
            for gap, due in hazards
            for _, x, y, vx, vy in path[min(max(0, due // STEP_TICKS - 1), len(path) - 1) :][:3]
        )

    return None if margin(intended) > 0 else max(MANOEUVRES, key=margin)
