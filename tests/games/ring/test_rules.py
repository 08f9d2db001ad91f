import math
from random import Random

import pytest

from p2p_arena.games.registry import GAMES
from p2p_arena.games.ring.view import Power, RingEvent, RingKey, signed_angle
from p2p_arena.sim.core import TURN, lib, to_angle, to_fixed, to_ticks
from tests.rigs.bench import golden_events
from tools.trials.soak.loop import soak
from tools.trials.soak.ring import RingMatch

RING = GAMES["pong-ring"]


def ring(seats=4, **settings):
    """Past its countdown, with no ball."""
    world = RING.world(RING.config(settings, [0] * seats, 1))
    world.state.match.tick = world.config.setup.countdown_ticks
    for ball in world.state.balls:
        ball.kind = lib.ARENA_RING_NO_BALL
    return world


def shoot(world, angle, hitter=None, start=(0, 0)):
    ball = world.state.balls[0]
    ball.kind, ball.speed, ball.wait_ticks = lib.ARENA_RING_LASTING, to_fixed(6), 0
    ball.pos.x, ball.pos.y = map(to_fixed, start)
    ball.heading, ball.hitter = (
        round(angle / math.tau * TURN) % TURN,
        0 if hitter is None else hitter + 1,
    )
    return ball


def until(world, kind, row=None):
    for _ in range(300):
        for event in world.step(row or [0] * world.seats):
            if event.kind == kind:
                return event
    raise AssertionError(f"no {kind.name}")


def seats_of(world):
    return RING.view(world).seats


def past_the_paddle(world, seat):
    own = seats_of(world)[seat]
    return own.middle + 0.45 * own.arc


def knock_out(world, seat):
    world.state.seats[seat].lives = 1
    shoot(world, past_the_paddle(world, seat))
    until(world, RingEvent.OUT)
    world.state.balls[0].kind = lib.ARENA_RING_NO_BALL


@pytest.mark.parametrize("count", range(2, 9))
def test_arcs_are_equal_with_the_first_at_the_bottom(count):
    seats = seats_of(ring(count))
    assert [seat.arc for seat in seats] == pytest.approx([math.tau / count] * count, abs=1e-3)
    assert signed_angle(seats[0].middle) == pytest.approx(-math.pi / 2, abs=1e-3)


def test_paddle_stops_at_the_end_of_its_arc():
    world = ring()
    for _ in range(100):
        world.step([RingKey.RIGHT, RingKey.LEFT, RingKey.LEFT | RingKey.RIGHT, 0])
    right, left, both, _ = seats_of(world)
    assert signed_angle(right.at + right.half - (left.at - left.half)) == pytest.approx(0, abs=1e-3)
    assert signed_angle(both.at - both.middle) == pytest.approx(0, abs=1e-3)


@pytest.mark.parametrize("side", [-1, 1])
def test_return_is_aimed_by_where_the_ball_meets_the_paddle_and_is_faster(side):
    world = ring()
    own = seats_of(world)[0]
    ball = shoot(world, own.at + side * 0.8 * own.half)
    assert until(world, RingEvent.RETURN).seat == 0
    (seen,) = RING.view(world).balls
    assert 0.4 < side * math.cos(seen.heading) < 0.5 and math.sin(seen.heading) > 0
    assert seen.hitter == 0 and ball.speed > to_fixed(6)


def test_ball_that_passes_costs_a_life_and_counts_for_its_hitter_unless_that_is_an_own_goal():
    world = ring()
    for conceder in (1, 2):
        shoot(world, past_the_paddle(world, conceder), hitter=2)
        goal = until(world, RingEvent.GOAL)
        assert (goal.seat, goal.other_seat) == (2, conceder)
    assert [(seat.lives, seat.goals) for seat in seats_of(world)] == [
        (3, 0),
        (2, 0),
        (2, 1),
        (3, 0),
    ]


def test_arc_is_a_wall_for_a_second_after_a_goal():
    world = ring()
    angle = past_the_paddle(world, 1)
    shoot(world, angle)
    until(world, RingEvent.GOAL)
    shoot(world, angle)
    assert until(world, RingEvent.WALL).seat == 1 and seats_of(world)[1].lives == 2


@pytest.mark.parametrize("fallen", range(4))
def test_fallen_arc_is_shared_by_its_neighbours_and_the_far_one_stays_put(fallen):
    world = ring()
    far = seats_of(world)[(fallen + 2) % 4]
    knock_out(world, fallen)
    for _ in range(100):
        world.step([0] * 4)
    seats = seats_of(world)
    arcs = [seats[(fallen + step) % 4].arc / math.tau for step in range(4)]
    assert arcs == pytest.approx([0, 0.375, 0.25, 0.375], abs=1e-3)
    assert seats[(fallen + 2) % 4][:3] == far[:3]


def test_last_one_left_wins_and_the_rest_rank_by_how_long_they_lasted():
    world = ring(3)
    for seat in (2, 0):
        assert not world.over
        knock_out(world, seat)
    assert world.over and [placing.place for placing in RING.placings(world)] == [1, 0, 2]


def test_the_fallen_steer_a_bumper_at_once_which_turns_balls_and_never_owns_them():
    world = ring()
    knock_out(world, 1)
    before = seats_of(world)[1].at
    world.step([0, RingKey.RIGHT, 0, 0])
    at = seats_of(world)[1].at
    assert signed_angle(at - before) > 0
    shoot(world, at, hitter=0)
    assert until(world, RingEvent.BUMP).seat == 1
    (ball,) = RING.view(world).balls
    assert abs(signed_angle(ball.heading - at)) > 3 and ball.hitter == 0


def offer(world, power, hitter=0):
    item = world.state.items[0]
    item.pos.x, item.pos.y, item.power = 0, to_fixed(-80), power
    shoot(world, -math.pi / 2, hitter)


def test_item_is_for_the_hitter_and_a_served_ball_passes_it_by():
    world = ring()
    plain = seats_of(world)[2].half
    offer(world, Power.WIDE, hitter=None)
    until(world, RingEvent.RETURN)
    assert RING.view(world).items
    offer(world, Power.WIDE, hitter=2)
    assert until(world, RingEvent.POWER).seat == 2
    world.step([0] * 4)
    assert seats_of(world)[2].half == pytest.approx(1.6 * plain, rel=0.01)


def test_curve_bends_the_next_return():
    world = ring()
    offer(world, Power.CURVE)
    until(world, RingEvent.RETURN)
    before = RING.view(world).balls[0].heading
    for _ in range(30):
        world.step([0] * 4)
    bend = signed_angle(RING.view(world).balls[0].heading - before)
    assert abs(bend) == pytest.approx(math.radians(18), rel=0.02)
    assert seats_of(world)[0].curve_shots == 2


def test_split_adds_two_balls_that_end_at_the_rim():
    world = ring()
    offer(world, Power.SPLIT)
    until(world, RingEvent.POWER)
    assert [ball.spare for ball in RING.view(world).balls] == [False, True, True]
    for _ in range(250):
        world.step([0] * 4)
    assert [ball.spare for ball in RING.view(world).balls] == [False]


def test_balls_are_added_on_time_and_never_outnumber_the_players():
    world = RING.world(RING.config({"lives": 99}, [0] * 5, 1))
    events = [event for _ in range(to_ticks(130)) for event in world.step([0] * 5)]
    added = [(e.tick, e.value) for e in events if e.kind == RingEvent.NEW_BALL]
    assert added == [(to_ticks(3 + 20 * (n - 2)), n) for n in (3, 4, 5)]


def test_paddles_shrink_to_nothing_in_the_end():
    world = ring(lives=1)
    world.state.match.tick += to_ticks(60 + 90)
    shoot(world, seats_of(world)[0].at)
    assert until(world, RingEvent.GOAL).other_seat == 0


def test_angle_of_a_vector_is_within_two_steps():
    random = Random(1)
    for x, y in [
        (1, 0),
        (-1, 0),
        (0, 1),
        (0, -1),
        *((random.gauss(0, 99), random.gauss(0, 99)) for _ in range(500)),
    ]:
        found = lib.arena_angle_of({"x": to_fixed(x), "y": to_fixed(y)})
        assert abs(lib.arena_signed_angle(found - to_angle(math.degrees(math.atan2(y, x))))) <= 2


def test_random_keys_never_lose_or_trap_a_ball():
    assert soak(map(RingMatch, range(7)))["bump"] > 10


def test_golden_replays_have_every_power_and_event():
    events = golden_events("pong-ring")
    assert {event.kind for event in events} == set(RingEvent)
    assert {event.value for event in events if event.kind == RingEvent.POWER} == {1, 2, 3}
