"""The ring on a phone: the paddle moves the way that a stick points on the big screen."""

import math

from p2p_arena.games.ring.view import RingKey, RingView
from p2p_arena.games.touch import Panel, Stick, Touch

_DEAD_ZONE, _FULL_PUSH = 0.12, 0.6
_STOPS_WITHIN, _SLOWS_WITHIN = math.radians(1.5), math.radians(8)


class RingTouch:
    """The keys have one speed, so a light push holds one on only some ticks.

    A stick that points at a place on the rim brings the paddle there, and stops it.
    """

    def __init__(self, seat: int) -> None:
        self._seat = seat
        self._owed = 0.0

    def panel(self, view: RingView) -> Panel:
        lives = view.seats[self._seat].lives
        status = f"Lives: {lives}" if lives else "Out. Steer your bumper into the balls"
        return Panel((Stick("Push the way that you want to go"),), status)

    def word(self, view: RingView, touch: Touch) -> int:
        x, y = touch.stick or (0, 0)
        push, along = math.hypot(x, y), math.sin(math.atan2(y, x) - view.seats[self._seat].at)
        if push < _DEAD_ZONE or abs(along) < _STOPS_WITHIN:
            self._owed = 0.5
            return 0
        self._owed += min(1, push / _FULL_PUSH) * min(1, abs(along) / _SLOWS_WITHIN)
        if self._owed < 1:
            return 0
        self._owed -= 1
        return RingKey.RIGHT if along > 0 else RingKey.LEFT
