"""How a bot sees a bullet coming, and picks the keys that get it out of the way."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from p2p_arena.games.tanks.terrain import Terrain
from p2p_arena.games.tanks.view import Bullet, Tank

_LOOKAHEAD_TICKS = 48
STEP_TICKS = 6
_SAFE_DISTANCE = 31.0


class Manoeuvre(NamedTuple):
    gear: int
    turn: int
    """1 is left. A swerve is a quarter turn at most, and then it drives straight on."""


MANOEUVRES = [Manoeuvre(gear, turn) for gear in (1, -1) for turn in (0, 1, -1)] + [Manoeuvre(0, 0)]


class Threat(NamedTuple):
    """A bullet, as seen from the tank."""

    x: float
    y: float
    vx: float
    vy: float


def threat_of(bullet: Bullet, tank: Tank, terrain: Terrain) -> Threat | None:
    """The bullet, if it will soon pass close by."""
    x, y = tank.way_to(bullet.x, bullet.y)
    vx, vy = bullet.vx, bullet.vy
    closing, speed_squared = -(x * vx + y * vy), vx * vx + vy * vy
    if not 0 < closing < _LOOKAHEAD_TICKS * speed_squared:
        return None
    ticks = closing / speed_squared
    if math.hypot(x + vx * ticks, y + vy * ticks) > _SAFE_DISTANCE + 2 * ticks:
        return None
    # A wall beside the tank does not shelter it, so the last stretch is left out.
    ticks = max(0.0, ticks - 3)
    if terrain.for_bullets.cross(bullet.x, bullet.y, vx * ticks, vy * ticks):
        return None
    return Threat(x, y, vx, vy)


def dodge(
    tank: Tank, threats: list[Threat], intended: Manoeuvre, terrain: Terrain
) -> Manoeuvre | None:
    """The safest manoeuvre, or None if the intended one is safe."""
    best, widest = None, _clearance(tank, threats, intended, terrain)
    for manoeuvre in MANOEUVRES:
        if widest >= _SAFE_DISTANCE:
            break
        if (clearance := _clearance(tank, threats, manoeuvre, terrain)) > widest:
            best, widest = manoeuvre, clearance
    return best if best or widest >= _SAFE_DISTANCE else intended


def path_of(
    tank: Tank, manoeuvre: Manoeuvre, terrain: Terrain
) -> Iterator[tuple[int, float, float, float, float]]:
    """Every few ticks: the tick, how far the tank has gone along x and y, and its velocity."""
    traits, heading = tank.traits, tank.heading
    speed = manoeuvre.gear * (traits.forward_speed if manoeuvre.gear > 0 else traits.reverse_speed)
    x = y = 0.0
    for tick in range(0, _LOOKAHEAD_TICKS, STEP_TICKS):
        turn = manoeuvre.turn * traits.turn_rate * STEP_TICKS
        if tick * traits.turn_rate > math.pi / 2:
            turn = 0
        vx, vy = speed * math.cos(heading + turn / 2), speed * math.sin(heading + turn / 2)
        heading += turn
        if terrain.for_hulls.cover(tank.x + x + vx * STEP_TICKS, tank.y + y + vy * STEP_TICKS):
            vx = vy = 0.0
        yield tick, x, y, vx, vy
        x += vx * STEP_TICKS
        y += vy * STEP_TICKS


def _clearance(tank: Tank, threats: list[Threat], manoeuvre: Manoeuvre, terrain: Terrain) -> float:
    """How near the nearest bullet would come."""
    nearest = math.inf
    for tick, x, y, vx, vy in path_of(tank, manoeuvre, terrain):
        for from_x, from_y, bullet_vx, bullet_vy in threats:
            dx, dy = from_x + bullet_vx * tick - x, from_y + bullet_vy * tick - y
            wx, wy = bullet_vx - vx, bullet_vy - vy
            when = -(dx * wx + dy * wy) / (wx * wx + wy * wy or 1)
            if when > 0:
                when = min(when, STEP_TICKS)
                nearest = min(nearest, math.hypot(dx + wx * when, dy + wy * when))
    return nearest
