from itertools import product
from random import Random

import pytest

from p2p_arena.games.lineup import Entrant
from p2p_arena.games.roulette.view import RouletteEvent
from p2p_arena.games.settings import SettingError
from p2p_arena.sim.core import ONE, to_fixed
from p2p_arena.sim.world import ConfigError
from tests.rigs.roulette import GAME, Raffle, picture

BORDER = 4000 * ONE
SQUARE = picture(8, 8)
SHAPES = [None, SQUARE, picture(256, 1), picture(1, 256), picture(90, 256)]


def kinds(events):
    return [RouletteEvent(event.kind).name for event in events]


def test_area_is_three_by_two():
    view = Raffle().view
    assert (2 * view.half_width, 2 * view.half_height) == (1200, 800)


@pytest.mark.parametrize("names", [2, 3, 7, 200])
def test_every_name_starts_with_an_even_fraction_of_the_border(names):
    raffle = Raffle(names)
    assert sorted(raffle.view.owners) == list(range(names))
    assert sum(raffle.lengths) == BORDER and max(raffle.lengths) - min(raffle.lengths) <= 1


@pytest.mark.parametrize("names", [0, 1, 10_001])
def test_core_refuses_a_list_that_is_too_short_or_too_long(names):
    with pytest.raises(ConfigError):
        Raffle(names)


@pytest.mark.parametrize("setting", [{"variance": 46}, {"variance": -1}, {"health": 0}])
def test_settings_out_of_range_are_refused(setting):
    with pytest.raises(SettingError):
        Raffle(**setting)


def test_health_is_everyones_unless_a_name_has_its_own():
    assert Raffle(2).view.health == [3, 3]
    view = Raffle((Entrant("Ada"), Entrant("Grace", 7), Entrant("Alan")), health=2).view
    assert view.health == [2, 7, 2]


@pytest.mark.parametrize(
    ("shape", "size"), [((1, 1), (160, 160)), ((256, 64), (160, 40)), ((50, 200), (40, 160))]
)
def test_logo_keeps_its_shape_and_reaches_the_maximum_one_way(shape, size):
    logo = Raffle(logo=picture(*shape)).view.logo
    assert (2 * logo.half_width, 2 * logo.half_height) == size


def test_each_seed_shuffles_the_seats_and_sets_its_own_offset():
    views = [Raffle(3, seed).view for seed in range(60)]
    assert len({tuple(view.owners) for view in views}) == 6
    assert {int(view.bounds[0] // 1000) for view in views} == {0, 1, 2, 3}


def test_logo_waits_at_the_centre_and_then_leaves_in_a_random_direction():
    quarters = set()
    for seed in range(30):
        raffle = Raffle(seed=seed)
        assert raffle.run(180) == [] and raffle.view.logo[:2] == (0, 0)
        assert kinds(raffle.run(5)) == ["LAUNCH"]
        quarters.add((raffle.view.logo.x > 0, raffle.view.logo.y > 0))
    assert len(quarters) == 4


def test_sections_go_round_counter_clockwise_in_twenty_seconds():
    raffle = Raffle(health=99).skip_countdown()
    start = raffle.view.bounds[0]
    raffle.run(300)
    assert (raffle.view.bounds[0] - start) % 4000 == pytest.approx(1000, abs=0.1)


@pytest.mark.parametrize(
    ("throw", "point", "owner"),
    [
        ((0, 0, 180), (-600, 0), 0),
        ((0, 0, 270), (0, -400), 1),
        ((0, 0, 0), (600, 0), 2),
        ((0, 0, 90), (0, 400), 3),
        # The logo's side covers both sections here, which meet at x = -400.
        ((-401, 0, 270), (-401, -400), 0),
        ((-399, 0, 270), (-399, -400), 1),
    ],
)
def test_owner_at_the_middle_of_the_touching_side_loses_one(throw, point, owner):
    raffle = Raffle().seat_in_order()
    (hit,) = raffle.throw(*throw)
    assert (hit.kind, hit.seat, hit.value, (hit.x, hit.y)) == (RouletteEvent.HIT, owner, 2, point)
    assert raffle.view.health == [3 - (name == owner) for name in range(4)]


@pytest.mark.parametrize(
    ("x", "y", "degrees"), [(1, 1, 45), (-1, 1, 135), (-1, -1, 225), (1, -1, 315)]
)
@pytest.mark.parametrize("variance", [0, 45])
def test_exact_corner_costs_one_and_the_logo_leaves_both_walls(x, y, degrees, variance):
    raffle = Raffle(logo=SQUARE, variance=variance).seat_in_order()
    (hit,) = raffle.throw(420 * x, 220 * y, degrees)
    assert (hit.x, hit.y) == (600 * x, 400 * y)
    assert raffle.run(10) == [] and sum(raffle.view.health) == 11
    assert abs(raffle.view.logo.x) < 520 and abs(raffle.view.logo.y) < 320


@pytest.mark.parametrize(("thrown", "mirror"), [(20, 160), (70, 290), (200, 340), (260, 100)])
def test_without_variance_the_logo_bounces_at_the_mirror_angle(thrown, mirror):
    raffle = Raffle(variance=0).seat_in_order()
    raffle.throw(0, 0, thrown)
    assert raffle.heading == pytest.approx(mirror, abs=0.02)


@pytest.mark.parametrize("variance", [10, 45])
def test_random_turn_fills_the_variance_and_stays_within_it(variance):
    turns = []
    for seed in range(100):
        raffle = Raffle(seed=seed, variance=variance).seat_in_order()
        raffle.throw(500, 0, 10)
        turns.append(raffle.heading - 170)
    assert -variance - 0.02 <= min(turns) < -0.8 * variance
    assert 0.8 * variance < max(turns) <= variance + 0.02


def test_logo_leaves_a_wall_that_it_only_grazed():
    for seed in range(50):
        raffle = Raffle(seed=seed, logo=SQUARE, variance=45).seat_in_order()
        raffle.throw(-300, 319, 1)
        assert 313.9 < raffle.heading < 359.1
        assert raffle.run(5) == [] and raffle.view.logo.y < 320


@pytest.mark.parametrize(
    ("degrees", "bounds"),
    [
        (180, [500, 2000, 3000, 4500]),
        (270, [0, 1500, 3000, 4000]),
        (90, [3500, 5000, 6000, 7500]),
    ],
)
def test_fallen_section_is_split_between_its_two_neighbours(degrees, bounds):
    raffle = Raffle(health=1).seat_in_order()
    hit, out = raffle.throw(0, 0, degrees)
    assert (out.kind, out.seat) == (RouletteEvent.OUT, hit.seat)
    assert raffle.view.owners == [name for name in range(4) if name != hit.seat]
    assert raffle.view.bounds == pytest.approx(bounds, abs=0.5)


def test_last_name_left_wins_and_the_others_place_as_they_fell():
    raffle = Raffle(8)
    events = raffle.finish()
    fallen = [event.seat for event in events if event.kind == RouletteEvent.OUT]
    assert kinds(events[-1:]) == ["WIN"] and events[-1].seat == raffle.view.winner
    places = [placing.place for placing in GAME.placings(raffle.world)]
    assert [places[name] for name in [*fallen, raffle.view.winner]] == [7, 6, 5, 4, 3, 2, 1, 0]


def test_raffle_that_is_cut_short_has_nobody_in_first_place():
    raffle = Raffle(health=1).seat_in_order()
    raffle.throw(0, 0, 180)
    assert [placing.place for placing in GAME.placings(raffle.world)] == [3, 1, 1, 1]


def test_logo_is_fast_while_many_hits_remain_and_slows_for_the_last():
    raffle = Raffle(20).skip_countdown()
    raffle.run(120)
    early = raffle.view.logo.speed
    raffle.finish()
    assert early > 6 * raffle.view.logo.speed


def check_every_tick(variance, logo, names, seed):
    raffle = Raffle(names, seed, logo, variance=variance).skip_countdown()
    half, pos = raffle.world.config.half_logo, raffle.state.logo.pos
    while not raffle.world.over:
        raffle.run(1)
        assert sum(raffle.lengths) == BORDER
        assert abs(pos.x) + half.x <= to_fixed(600) and abs(pos.y) + half.y <= to_fixed(400)
    assert raffle.view.winner is not None


@pytest.mark.parametrize("variance", [0, 10, 45])
def test_sections_fill_the_border_and_the_logo_stays_inside_on_every_tick(variance):
    for seed, logo in enumerate(SHAPES):
        check_every_tick(variance, logo, 30, seed)


@pytest.mark.slow
def test_sections_and_logo_hold_at_every_variance_and_logo_shape():
    for seed, (variance, logo) in enumerate(product(range(46), SHAPES)):
        check_every_tick(variance, logo, (2, 7, 30, 200)[seed % 4], seed)


def test_any_state_can_be_stepped_and_viewed():
    random, raffle = Random(1), Raffle(30)
    for _ in range(200):
        raffle.world.restore(random.randbytes(len(raffle.world.save())))
        raffle.state.match.tick, raffle.state.match.over = 200, 0
        assert {raffle.view.entries[name] for name in raffle.view.owners} <= set(range(30))
        raffle.run(30)
        assert abs(raffle.view.logo.x) <= 520 and abs(raffle.view.logo.y) <= 350
