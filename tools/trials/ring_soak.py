"""Random keys in Pong's ring, checked on every tick."""

import argparse
import math
from collections import Counter
from random import Random

from p2p_arena.games.ring.game import Ring
from p2p_arena.games.ring.view import RingEvent, RingView, signed_angle
from p2p_arena.sim.core import Tick, to_ticks

RING = Ring()
LONGEST_FLIGHT: Tick = to_ticks(15)
"""From one visit to the rim to the next, bumpers and all."""
TICKS = -1


def soak(seeds: range) -> Counter[int]:
    """Raises an AssertionError that names the seed. It counts events by kind, and `TICKS`."""
    tally: Counter[int] = Counter()
    for seed in seeds:
        random, seats = Random(seed), 2 + seed % 7
        world = RING.world(RING.config({"lives": 5}, [0] * seats, seed))
        row, at_the_rim = [0] * seats, dict[int, Tick]()
        while not world.over:
            row[random.randrange(seats)] = random.getrandbits(2)
            before = RING.view(world)
            events = world.step(row)
            tally.update(event.kind for event in events)
            view = RING.view(world)
            where = f"seed {seed}, tick {world.tick}"
            _check(view, where)
            lost = sum(
                was.lives - now.lives for was, now in zip(before.seats, view.seats, strict=True)
            )
            assert lost == sum(event.kind == RingEvent.GOAL for event in events), where
            at_the_rim = {
                ball.slot: world.tick
                if ball.wait_ticks or math.hypot(ball.x, ball.y) > 0.95 * view.radius
                else at_the_rim.get(ball.slot, world.tick)
                for ball in view.balls
            }
            assert world.tick - min(at_the_rim.values()) < LONGEST_FLIGHT, (
                f"{where}: a trapped ball"
            )
        tally[TICKS] += world.tick
    return tally


def _check(view: RingView, where: str) -> None:
    assert math.isclose(sum(seat.arc for seat in view.seats), math.tau), (
        f"{where}: a gap in the rim"
    )
    for ball in view.balls:
        assert math.hypot(ball.x, ball.y) <= view.radius - view.ball_radius, (
            f"{where}: a ball got out"
        )
    for seat in view.seats:
        reach = abs(signed_angle(seat.at - seat.middle)) + seat.half
        assert not seat.lives or reach <= seat.arc / 2 + 1e-3, f"{where}: a paddle left its arc"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=200)
    tally = soak(range(parser.parse_args().matches))
    counts = ", ".join(f"{tally[kind]:,} {kind.name.lower()}" for kind in RingEvent)
    print(f"No fault in {tally[TICKS]:,} ticks, with these events: {counts}")


if __name__ == "__main__":
    main()
