"""A Pong player who reads the ball's path, a little late and a little wrong."""

import math
from dataclasses import dataclass
from random import Random

from p2p_arena.games.pong.view import PongKey, PongView
from p2p_arena.games.settings import Skill
from p2p_arena.sim.core import Tick


@dataclass(frozen=True)
class _Ability:
    reaction_ticks: Tick
    error_per_speed: float
    """The spread of its guess, in board units for each unit a tick of the ball's speed."""
    edge_play: float
    """How far toward its paddle's end it meets the ball, to send it away from the other player."""


_ABILITIES: dict[Skill, _Ability] = {
    "easy": _Ability(reaction_ticks=26, error_per_speed=5.0, edge_play=0.0),
    "normal": _Ability(reaction_ticks=16, error_per_speed=2.8, edge_play=0.3),
    "hard": _Ability(reaction_ticks=8, error_per_speed=1.2, edge_play=0.6),
}


class PongBot:
    def __init__(self, seat: int, skill: Skill, random: Random) -> None:
        self._seat = seat
        self._ability = _ABILITIES[skill]
        self._random = random
        self._flight = (0, 0, False)
        self._reacts_in: Tick = 0
        self._target = 0.0

    def play(self, view: PongView) -> int:
        paddle = view.paddles[self._seat]
        incoming = view.ball.vx * paddle.x > 0
        if (flight := (view.round, view.rally_hits, incoming)) != self._flight:
            self._flight = flight
            self._reacts_in = self._ability.reaction_ticks
        self._reacts_in -= 1
        if self._reacts_in == 0:
            self._target = self._choose_spot(view) if incoming else 0.0
        gap = self._target - paddle.y
        if abs(gap) < paddle.speed:
            return 0
        return PongKey.UP.value if gap > 0 else PongKey.DOWN.value

    def _choose_spot(self, view: PongView) -> float:
        ball, paddle, other = view.ball, view.paddles[self._seat], view.paddles[1 - self._seat]
        face = paddle.x - math.copysign(paddle.half_width + ball.radius, paddle.x)
        unfolded = ball.y + ball.vy * (face - ball.x) / ball.vx
        limit = view.half_height - ball.radius
        arrival = abs((unfolded - limit) % (4 * limit) - 2 * limit) - limit
        spread = self._ability.error_per_speed * math.hypot(ball.vx, ball.vy)
        edge = math.copysign(self._ability.edge_play * paddle.half_length, other.y - arrival)
        return arrival + edge + self._random.gauss(0, spread)
