"""Random keys in Pong's ring."""

import math
from random import Random

from p2p_arena.games.ring.game import Ring
from p2p_arena.games.ring.view import RingEvent, RingView, signed_angle
from p2p_arena.sim.core import Tick, to_ticks
from p2p_arena.sim.world import Event
from tools.trials.soak.loop import RandomMatch, SoakError

RING = Ring()
LONGEST_FLIGHT: Tick = to_ticks(15)
"""From one visit to the rim to the next, bumpers and all."""


class RingMatch(RandomMatch[RingView]):
    def __init__(self, seed: int) -> None:
        self._random, self._row = Random(seed), [0] * (2 + seed % 15)
        self._at_the_rim: dict[int, Tick] = {}
        super().__init__(RING, RING.world(RING.config({"lives": 5}, [*self._row], seed)))

    def step(self, view: RingView) -> list[Event]:
        for seat in self._random.sample(range(len(self._row)), 1 + len(self._row) // 9):
            self._row[seat] = self._random.getrandbits(2)
        return self.world.step(self._row)

    def check(self, before: RingView, after: RingView, events: list[Event]) -> list[str]:
        _check_rim(after)
        lost = sum(seat.lives for seat in before.seats) - sum(seat.lives for seat in after.seats)
        if lost != (goals := sum(event.kind == RingEvent.GOAL for event in events)):
            raise SoakError(f"{goals} goals cost {lost} lives")
        self._at_the_rim = {
            ball.slot: self.world.tick
            if ball.wait_ticks or math.hypot(ball.x, ball.y) > 0.95 * after.radius
            else self._at_the_rim.get(ball.slot, self.world.tick)
            for ball in after.balls
        }
        if not self._at_the_rim:
            raise SoakError("there is no ball")
        if self.world.tick - min(self._at_the_rim.values()) >= LONGEST_FLIGHT:
            raise SoakError("a ball is trapped")
        return [RingEvent(event.kind).name.lower() for event in events]


def _check_rim(view: RingView) -> None:
    if not math.isclose(sum(seat.arc for seat in view.seats), math.tau):
        raise SoakError("the rim has a gap")
    if any(math.hypot(ball.x, ball.y) > view.radius - view.ball_radius for ball in view.balls):
        raise SoakError("a ball got out")
    for seat in view.seats:
        reach = abs(signed_angle(seat.at - seat.middle)) + seat.half
        if seat.lives and reach > seat.arc / 2 + 1e-3:
            raise SoakError("a paddle left its arc")
