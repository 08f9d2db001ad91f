"""A player of the ring who reads each ball's path, a little late and a little wrong."""

import math
from dataclasses import dataclass
from random import Random
from typing import NamedTuple

from p2p_arena.games.ring.view import Arrival, RingKey, RingView, Seat, signed_angle
from p2p_arena.games.settings import Skill
from p2p_arena.sim.core import Tick


@dataclass(frozen=True)
class _Ability:
    reaction_ticks: Tick
    error_per_speed: float
    """The spread of its guess, in its paddle's steps, for each unit a tick of the ball's speed."""
    edge_play: float
    """How far toward its paddle's end it dares to meet the ball, in order to aim."""
    thinks_ahead: bool
    """It allows for a curve, and for the ball after the next."""


_ABILITIES: dict[Skill, _Ability] = {
    "easy": _Ability(reaction_ticks=30, error_per_speed=0.65, edge_play=0.0, thinks_ahead=False),
    "normal": _Ability(reaction_ticks=17, error_per_speed=0.32, edge_play=0.4, thinks_ahead=False),
    "hard": _Ability(reaction_ticks=6, error_per_speed=0.08, edge_play=0.65, thinks_ahead=True),
}


class _Reading(NamedTuple):
    """What it has made of one flight of one ball."""

    flight: int
    noticed_at: Tick
    error: float
    whim: float


class RingBot:
    def __init__(self, seat: int, skill: Skill, random: Random) -> None:
        self._seat = seat
        self._ability = _ABILITIES[skill]
        self._random = random
        self._readings: dict[int, _Reading] = {}

    def play(self, view: RingView) -> int:
        own = view.seats[self._seat]
        noticed = [arrival for arrival in view.arrivals if self._has_noticed(view, arrival)]
        target = self._guard(view, own, noticed) if own.lives else self._obstruct(view, own)
        gap = signed_angle(target - own.at)
        if abs(gap) < 0.6 * own.speed:
            return 0
        return RingKey.RIGHT.value if gap > 0 else RingKey.LEFT.value

    def _has_noticed(self, view: RingView, arrival: Arrival) -> bool:
        ball = arrival.ball
        reading = self._readings.get(ball.slot)
        if reading is None or reading.flight != ball.flight:
            spread = self._ability.error_per_speed * ball.speed * view.seats[self._seat].speed
            reading = self._readings[ball.slot] = _Reading(
                ball.flight,
                view.tick + self._ability.reaction_ticks,
                self._random.gauss(0, spread),
                self._random.uniform(-1, 1),
            )
        return view.tick >= reading.noticed_at

    def _guard(self, view: RingView, own: Seat, arrivals: list[Arrival]) -> float:
        threats = self._threats(view, own, arrivals)
        if not threats:
            return own.middle
        first, *later = threats
        reading = self._readings[first.ball.slot]
        offset = self._aim(view, first.angle, reading.whim)
        if later and self._ability.thinks_ahead:
            # Meet this one with the end of the paddle that leaves it nearest to the next.
            offset = math.copysign(
                self._ability.edge_play, signed_angle(first.angle - later[0].angle)
            )
        wanted = signed_angle(first.angle + reading.error - offset * own.half - own.middle)
        return own.middle + max(-own.arc / 2, min(own.arc / 2, wanted))

    def _threats(self, view: RingView, own: Seat, arrivals: list[Arrival]) -> list[Arrival]:
        """The balls that will come to its arc, and that it can still reach."""
        threats = []
        for straight in arrivals:
            curving = straight.ball.spin_ticks and self._ability.thinks_ahead
            arrival = _curved(view, straight) if curving else straight
            way = abs(signed_angle(arrival.angle - own.at)) - own.half
            in_time = own.shield_ticks <= arrival.ticks and way <= own.speed * (arrival.ticks + 3)
            if in_time and own.guards(arrival.angle, 0.02):
                threats.append(arrival)
        return threats

    def _aim(self, view: RingView, angle: float, whim: float) -> float:
        """Where on its paddle to meet the ball: so as to take an item, or else as it fancies."""
        x, y = view.radius * math.cos(angle), view.radius * math.sin(angle)
        for item in view.items:
            slant = signed_angle(angle + math.pi - math.atan2(item.y - y, item.x - x))
            if abs(offset := slant / view.steepest_angle) <= self._ability.edge_play:
                return offset
        return whim * self._ability.edge_play

    def _obstruct(self, view: RingView, own: Seat) -> float:
        """Get in the way of whichever ball will cross the bumpers' orbit first."""
        crossings = []
        for ball in view.balls:
            across, up = math.cos(ball.heading), math.sin(ball.heading)
            ahead = ball.x * across + ball.y * up
            room = ahead**2 + view.bumper_orbit**2 - ball.x**2 - ball.y**2
            if room > 0 and (way := -ahead - math.sqrt(room)) > 0:
                crossings.append((way, math.atan2(ball.y + way * up, ball.x + way * across)))
        bumpers = [seat for seat in view.seats if not seat.lives]
        for _, angle in sorted(crossings):
            # Left to the nearest, or all would end up in one heap.
            gaps = [abs(signed_angle(angle - bumper.at)) for bumper in bumpers]
            if bumpers[gaps.index(min(gaps))] is own and min(gaps) < 1:
                return angle
        return own.at


def _curved(view: RingView, straight: Arrival) -> Arrival:
    """Near enough: a straight flight on the mean of the headings to come."""
    ball = straight.ball
    turning = min(ball.spin_ticks, straight.ticks)
    bend = ball.spin * turning * (1 - turning / max(1, 2 * straight.ticks))
    return view.arrival_of(ball, ball.heading + bend)
