import math
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from p2p_arena.games.pong.game import Pong
from p2p_arena.games.pong.view import PongEvent, PongKey
from p2p_arena.sim.core import ONE, to_fixed

GAME = Pong()
UP, DOWN = PongKey.UP.value, PongKey.DOWN.value
IDLE = [0, 0]
FACE = 400 - 20 - 6 - 8
"""How far from the centre the ball's own centre is when it touches a paddle's face."""


def opened(seed=1, chosen=None, **changes):
    """Just after the countdown."""
    world = GAME.world(GAME.config(chosen or {}, [0, 1], seed) | changes)
    for _ in range(world.countdown_ticks):
        world.step(IDLE)
    return world


def in_play(x, y, vx, vy, paddles=(0, 0), **changes):
    world = opened(**changes)
    state = world.state
    state.serve_in_ticks = 0
    state.ball.pos, state.ball.vel = (to_fixed(x), to_fixed(y)), (to_fixed(vx), to_fixed(vy))
    state.ball.speed = to_fixed(math.hypot(vx, vy))
    state.paddles[0].y, state.paddles[1].y = map(to_fixed, paddles)
    return world


def until(world, kind, row=IDLE, within=2000):
    for _ in range(within):
        for event in world.step(row):
            if event.kind == kind:
                return event
    pytest.fail(f"no {kind!r} in {within} ticks")


def heading(world):
    ball = GAME.view(world).ball
    return math.degrees(math.atan2(ball.vy, abs(ball.vx)))


def test_match_opens_centred_with_equal_paddles_and_a_three_second_countdown():
    world = GAME.world(GAME.config({}, [0, 1], 1))
    assert world.countdown_ticks == 180
    for _ in range(180):
        world.step([UP, DOWN])
    view = GAME.view(world)
    left, right = view.paddles
    assert (view.half_width, view.half_height, view.round) == (400, 240, 1)
    assert (view.ball.x, view.ball.y, left.y, right.y) == (0, 0, 0, 0)
    assert left.x == -right.x < 0
    assert (left.half_length, left.speed) == (right.half_length, right.speed)


@pytest.mark.parametrize(("word", "moved"), [(UP, 5), (DOWN, -5), (UP | DOWN, 0), (0, 0), (~3, 0)])
@pytest.mark.parametrize("seat", [0, 1])
def test_paddle_moves_five_units_a_tick_while_one_key_is_held(seat, word, moved):
    world = opened()
    row = [word % 2**32 if other == seat else 0 for other in (0, 1)]
    for _ in range(3):
        world.step(row)
    paddles = GAME.view(world).paddles
    assert (paddles[seat].y, paddles[1 - seat].y) == (3 * moved, 0)


def test_paddles_stop_at_the_top_and_the_bottom():
    world = opened()
    for _ in range(55):
        world.step([UP, DOWN])
    left, right = GAME.view(world).paddles
    assert (left.y + left.half_length, right.y - right.half_length) == (240, -240)


@pytest.mark.parametrize("up", [1, -1])
def test_ball_bounces_off_the_top_and_bottom_at_the_mirror_angle(up):
    world = in_play(0, up * 230, 4, up * 5)
    assert [event.kind for event in world.step(IDLE)] == [PongEvent.WALL]
    ball = GAME.view(world).ball
    assert (ball.vx, ball.vy) == (4, -up * 5)
    assert (ball.x, ball.y) == pytest.approx((4, up * 229), abs=0.01)


@pytest.mark.parametrize("side", [-1, 1])
def test_paddle_sends_the_ball_back_once(side):
    world = in_play(side * (FACE - 3), 10, side * 6, 0)
    events = [event for _ in range(20) for event in world.step(IDLE)]
    assert [(event.kind, event.seat) for event in events] == [(PongEvent.RETURN, int(side > 0))]
    assert GAME.view(world).ball.vx * side < 0


def test_ball_pinched_between_paddle_and_wall_leaves_outward_after_one_bounce():
    world = in_play(-378, 231, -1, 1, paddles=(175, 0))
    events = [event for _ in range(40) for event in world.step([UP, 0])]
    ball = GAME.view(world).ball
    assert sum(event.kind == PongEvent.RETURN for event in events) == 1
    assert ball.vx > 0
    assert -300 < ball.x < 0 and abs(ball.y) <= 232


@pytest.mark.parametrize(("offset", "degrees"), [(24, 27.5), (-24, -27.5), (47.9, 55), (0.5, 4)])
def test_point_of_contact_sets_the_angle_and_none_is_flat(offset, degrees):
    world = in_play(300, offset, 6, 0)
    until(world, PongEvent.RETURN)
    assert heading(world) == pytest.approx(degrees, abs=0.2)


def keep_returning(world):
    """Perfect play on both sides, until a point. Gives the view after each return."""
    views = []
    for _ in range(20_000):
        for paddle in world.state.paddles:
            paddle.y = world.state.ball.pos.y
        world.state.ball.pos.y = max(-190 * ONE, min(190 * ONE, world.state.ball.pos.y))
        kinds = [event.kind for event in world.step(IDLE)]
        if PongEvent.POINT in kinds:
            return views
        if PongEvent.RETURN in kinds:
            views.append(GAME.view(world))
    pytest.fail("the rally never ended")


def test_each_hit_adds_six_percent_up_to_two_and_a_half_times():
    speeds = [math.hypot(view.ball.vx, view.ball.vy) for view in keep_returning(opened())]
    assert speeds[:25] == pytest.approx([min(15, 6 * 1.06 ** (n + 1)) for n in range(25)], 1e-3)
    assert speeds[25:] == pytest.approx([15] * 20, 1e-3)


def test_paddles_shrink_after_25_hits_until_even_perfect_play_ends_the_rally():
    world = opened()
    lengths = [view.paddles[0].half_length for view in keep_returning(world)]
    assert lengths == [40] * 25 + list(range(38, -1, -2))
    assert GAME.view(world).paddles[0].half_length == 40


@pytest.mark.parametrize(("side", "scorer"), [(-1, 1), (1, 0)])
def test_point_starts_a_new_round_served_after_a_second_toward_whoever_conceded(side, scorer):
    world = in_play(side * 380, 200, side * 6, 0, paddles=(-50, -70))
    point = until(world, PongEvent.POINT)
    view = GAME.view(world)
    assert (point.seat, abs(point.x)) == (scorer, pytest.approx(392, abs=0.01))
    assert [paddle.score for paddle in view.paddles] == [1 - scorer, scorer]
    assert (view.ball.x, view.ball.y, view.round) == (0, 0, 2)
    assert [paddle.y for paddle in view.paddles] == [-50, -70]
    assert until(world, PongEvent.SERVE).tick == point.tick + 60
    assert GAME.view(world).ball.vx * side > 0


@pytest.mark.parametrize(("chosen", "points"), [({}, 13), ({"points": 2}, 2)])
def test_first_to_the_points_wins(chosen, points):
    world = opened(chosen=chosen)
    for _ in range(points):
        assert not world.over
        world.state.serve_in_ticks = 0
        world.state.ball.pos, world.state.ball.vel = (390 * ONE, 200 * ONE), (6 * ONE, 0)
        world.step(IDLE)
    assert world.over
    assert [(p.place, p.score) for p in GAME.placings(world)] == [(0, points), (1, 0)]


def test_first_serve_goes_either_way():
    assert {until(opened(seed), PongEvent.SERVE).seat for seed in range(20)} == {0, 1}


@settings(max_examples=300)
@given(
    speed=st.floats(1, 100),
    degrees=st.floats(-55, 55),
    side=st.sampled_from([-1, 1]),
    paddle=st.integers(-140, 140),
    offset=st.floats(-40, 40),
    lead=st.floats(0.01, 1),
)
def test_ball_aimed_at_a_paddle_never_tunnels(speed, degrees, side, paddle, offset, lead):
    vx, vy = side * speed * math.cos(math.radians(degrees)), speed * math.sin(math.radians(degrees))
    x, y = side * FACE - vx * lead, paddle + offset - vy * lead
    y, vy = (y, vy) if abs(y) < 232 else (paddle + offset, 0)
    fastest = {"top_speed": 100 * ONE, "serve_speed": ONE}
    world = in_play(x, y, vx, vy, paddles=(paddle, paddle), **fastest)
    kinds = [event.kind for _ in range(2) for event in world.step(IDLE)]
    assert kinds.count(PongEvent.RETURN) == 1 and PongEvent.POINT not in kinds
    assert GAME.view(world).ball.vx * side < 0


@pytest.mark.slow
@settings(max_examples=40)
@given(speed=st.integers(ONE, 100 * ONE), seed=st.integers(0, 2**32 - 1))
def test_ball_stays_on_the_board_and_never_sticks(speed, seed):
    world = opened(
        seed, {"points": 99}, serve_speed=speed, top_speed=min(100 * ONE, speed * 5 // 2)
    )
    random, row = Random(seed), IDLE
    least_headway = speed / ONE * math.cos(math.radians(55)) - 0.01
    before = GAME.view(world)
    for _ in range(1500):
        if random.random() < 0.2:
            row = [random.choice([0, UP if before.ball.y > p.y else DOWN]) for p in before.paddles]
        kinds = {event.kind for event in world.step(row)}
        view = GAME.view(world)
        assert abs(view.ball.x) <= 392.01 and abs(view.ball.y) <= 232.01
        if not before.serve_in_ticks and kinds <= {PongEvent.WALL}:
            assert abs(view.ball.x - before.ball.x) >= least_headway
        before = view
