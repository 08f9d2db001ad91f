"""A gunner who guesses by eye, fires, watches the shell come down, and corrects."""

import math
from dataclasses import dataclass
from random import Random
from typing import NamedTuple

from p2p_arena.games.artillery.orders import MAX_ANGLE, MAX_POWER, Aim, ArtilleryKey, Weapon
from p2p_arena.games.artillery.ranging import RANGINGS
from p2p_arena.games.artillery.view import SPAN, ArtilleryView, Shell, Tank
from p2p_arena.games.settings import Skill
from p2p_arena.sim.core import Tick

_STEEPEST = 82
_HEADROOM = 24
_ON_TARGET = 30
_DRIVE_TICKS: Tick = 50
_BEAT_TICKS: Tick = 12
"""It waits this long before it turns the barrel, and again before it fires."""


class Mark(NamedTuple):
    """What the bot shoots at: a seat's tank, or with no seat the practice target."""

    seat: int | None
    x: float
    y: float


@dataclass
class _Plan:
    turn: int
    start: Aim
    drive: int
    aims_at: Tick
    fires_at: Tick
    aim: Aim | None = None


def _overshoot_of(shell: Shell, gun_x: float, mark: Mark) -> float:
    """How far beyond the mark a shell that has stopped was heading. Short is negative."""
    x = shell.x
    if shell.vy < 0:
        x += shell.vx * min(60, (shell.y - mark.y) / -shell.vy)
    else:
        x += shell.vx * 60
    return (x - mark.x) * math.copysign(1, mark.x - gun_x)


class ArtilleryBot:
    def __init__(self, seat: int, skill: Skill, random: Random) -> None:
        self._seat = seat
        self._random = random
        self._method = RANGINGS[skill]
        self._ranging = self._method(random)
        self._plan: _Plan | None = None
        self._elevation = 0.0
        self._miss = math.inf
        self._health = 0
        self._out_of_range = False
        self._mark: Mark | None = None

    def play(self, view: ArtilleryView) -> int:
        if not view.awaits(self._seat):
            return 0
        tank, plan = view.tanks[self._seat], self._plan
        if plan is None or plan.turn != view.turn:
            self._learn(tank)
            plan = self._plan = self._plan_turn(view, tank)
        if view.stage_ticks < plan.aims_at:
            return view.order(plan.start, plan.drive)
        plan.aim = plan.aim or self._take_aim(view, tank)
        swing_ticks = plan.fires_at - plan.aims_at - _BEAT_TICKS
        if swing_ticks <= 0 or view.stage_ticks >= plan.fires_at:
            return view.order(plan.aim, ArtilleryKey.FIRE)
        fraction = min(1, (view.stage_ticks - plan.aims_at) / swing_ticks)
        angle = round(plan.start.angle + (plan.aim.angle - plan.start.angle) * fraction)
        power = round(plan.start.power + (plan.aim.power - plan.start.power) * fraction)
        return view.order(Aim(angle, power, plan.aim.weapon))

    def _learn(self, tank: Tank) -> None:
        """A shot teaches nothing unless this bot aimed it: a person may have had the seat."""
        plan, shot, mark = self._plan, tank.shot, self._mark
        if plan and shot and mark and shot.turn == plan.turn and plan.aim:
            if plan.aim[:2] != tank.aim[:2]:
                return
            overshoot = _overshoot_of(shot.shell, tank.x, mark)
            self._miss = abs(overshoot)
            if self._miss > _ON_TARGET / 3 and not self._out_of_range:
                fraction = overshoot / max(100, abs(mark.x - tank.x))
                self._ranging.correct(max(-0.5, min(0.7, fraction)))

    def _plan_turn(self, view: ArtilleryView, tank: Tank) -> _Plan:
        drive = 0
        if self._out_of_range and self._mark:
            drive = ArtilleryKey.RIGHT if self._mark.x > tank.x else ArtilleryKey.LEFT
        elif self._method.dodges and tank.health < self._health and self._random.random() < 0.5:
            drive = self._random.choice((ArtilleryKey.LEFT, ArtilleryKey.RIGHT))
        self._health = tank.health
        aims_at = view.stage_ticks + (_DRIVE_TICKS if drive else _BEAT_TICKS)
        fires_at = aims_at + self._random.randint(36, 72)
        # A seat that is taken over at the last moment still gets its shot off.
        last = view.rules.turn_ticks - 1
        return _Plan(view.turn, tank.aim, drive, min(aims_at, last), min(fires_at, last))

    def _take_aim(self, view: ArtilleryView, tank: Tank) -> Aim:
        mark, old = self._choose_mark(view, tank), self._mark
        if old is None or mark.seat != old.seat or (mark.seat is None and mark != old):
            self._ranging, self._miss = self._method(self._random), math.inf
            self._elevation = self._random.uniform(42, 56)
        self._mark = mark
        elevation = round(min(_STEEPEST, max(self._elevation, to_clear(view, tank, mark))))
        weapon, rules = self._choose_weapon(view, tank, mark), view.rules
        slope, way = math.tan(math.radians(elevation)), math.copysign(1, mark.x - tank.x)

        # Rules of thumb: a mark uphill plays longer, and so does one into the wind.
        distance, rise = abs(mark.x - tank.x), mark.y - tank.y - rules.hull_height
        throw = max(distance / 2, distance + rise / slope) * self._ranging.trim
        if self._method.reads_wind:
            throw /= max(0.4, 1 + way * slope * view.wind / rules.weapons[Weapon.SHOT].gravity)
        throw *= max(0.5, self._random.gauss(1, self._method.tremble))
        gravity = rules.weapons[weapon].gravity
        speed = math.sqrt(throw * gravity / math.sin(math.radians(2 * elevation)))
        fraction = rules.fraction_of_power(speed)
        self._out_of_range = fraction > 1 and self._ranging.trim < 1.1
        angle = elevation if way > 0 else MAX_ANGLE - elevation
        return Aim(angle, round(fraction * MAX_POWER), weapon).within_limits()

    def _choose_mark(self, view: ArtilleryView, tank: Tank) -> Mark:
        """It stays with an enemy whose range it has, and else picks one of the nearer."""
        if view.target:
            return Mark(None, view.target.x, view.target.y)
        enemies = [other for other in view.tanks if other.side != tank.side and other.health]
        kept = [other for other in enemies if self._mark and other.seat == self._mark.seat]
        enemy = min(
            kept or enemies or [tank],
            key=lambda other: abs(other.x - tank.x) * self._random.uniform(1, 1.8),
        )
        return Mark(enemy.seat, enemy.x, enemy.y + view.rules.hull_height)

    def _choose_weapon(self, view: ArtilleryView, tank: Tank, mark: Mark) -> Weapon:
        """Cheap shells find the range, and the dear ones follow."""
        rules = view.rules
        danger = rules.weapons[Weapon.NUKE].blast_radius + 2 * rules.hull_radius
        friends = [
            t for t in view.tanks if t.side == tank.side and t.health and rules.friendly_fire
        ]
        safe = all(abs(friend.x - mark.x) > danger for friend in (tank, *friends))
        needed = mark.seat is None or (
            view.tanks[mark.seat].health > rules.weapons[Weapon.FLOWER].damage
        )
        if self._miss < 2 * _ON_TARGET:
            liking = [Weapon.FLOWER, Weapon.BULLET, Weapon.SHOT]
            if safe and needed and self._miss < _ON_TARGET:
                liking.insert(0, Weapon.NUKE)
        else:
            liking = [Weapon.SHOT, Weapon.BULLET, Weapon.FLOWER]
        return next((weapon for weapon in liking if tank.ammo[weapon]), tank.aim.weapon)


def to_clear(view: ArtilleryView, tank: Tank, mark: Mark) -> float:
    """The elevation, in degrees, of an arch that spans the hills between the tank and its mark."""
    y = tank.y + view.rules.hull_height
    distance = max(1, abs(mark.x - tank.x))
    chord = (mark.y - y) / distance
    arch = 0.6
    first, last = sorted((round(tank.x / SPAN), round(mark.x / SPAN)))
    for point in range(max(0, first), min(len(view.ground), last)):
        along = abs(point * SPAN - tank.x)
        if _HEADROOM < along < distance - 2 * _HEADROOM:
            above_chord = view.ground[point] + _HEADROOM - y - chord * along
            arch = max(arch, above_chord / (along * (1 - along / distance)))
    return math.degrees(math.atan(chord + arch))
