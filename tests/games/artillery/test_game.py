from array import array
from itertools import pairwise
from random import Random

import pytest

from p2p_arena.games.artillery.orders import Aim, ArtilleryKey, Weapon, input_layout
from p2p_arena.games.settings import SettingError, options_of
from p2p_arena.sim.world import ConfigError
from tests.rigs.artillery import BATTLE, PRACTICE

RANGES = [
    (game, option)
    for game in (BATTLE, PRACTICE)
    for option in options_of(game.settings).values()
    if isinstance(option.choices, range)
]


def opening_view(seats, seed, **settings):
    return BATTLE.view(BATTLE.world(BATTLE.config(settings, [n % 2 for n in range(seats)], seed)))


@pytest.mark.parametrize(("game", "option"), RANGES, ids=lambda each: each.name)
def test_setting_runs_at_its_limits_and_is_refused_beyond_with_its_name_and_range(game, option):
    low, high = option.choices[0], option.choices[-1]
    for value in (low, high):
        assert game.world(game.config({option.name: value}, [0, 1], 0)).tick == 0
    for value in (low - 1, high + 1):
        with pytest.raises(SettingError, match=f"{option.name} must be .* from {low} to {high}"):
            game.config({option.name: value}, [0, 1], 0)


def test_teams_need_somebody_on_each():
    with pytest.raises(SettingError, match="one team"):
        BATTLE.config({"teams": True}, [1, 1, 1], 0)


@pytest.mark.parametrize(
    "fault", [{"gravity": 0}, {"ground": [-1]}, {"barrel_length": 1}, {"targets": {"radius": 9}}]
)
def test_core_refuses_a_config_that_it_cannot_run(fault):
    with pytest.raises(ConfigError, match=next(iter(fault))):
        BATTLE.world(BATTLE.config({}, [0, 1], 0) | fault)


def test_hills_follow_the_seed():
    assert opening_view(2, 1).ground == opening_view(2, 1).ground != opening_view(2, 2).ground


@pytest.mark.parametrize("seats", range(2, 9))
def test_tanks_start_apart_with_each_team_on_its_own_side(seats):
    views = [opening_view(seats, seed, teams=True) for seed in range(12)]
    for view in views:
        tanks = sorted(view.tanks, key=lambda tank: tank.x)
        assert all(right.x - left.x > 100 for left, right in pairwise(tanks))
        assert sum(left.side != right.side for left, right in pairwise(tanks)) == 1
        assert max(abs(left - right) for left, right in pairwise(view.ground)) < 4
    assert {view.tanks[0].has_turn for view in views} == {False, True}


def test_input_is_described_in_words():
    word = input_layout(1).order(3, Aim(45, 80, Weapon.NUKE), ArtilleryKey.FIRE)
    assert [BATTLE.describe_input(w, 1) for w in (word, 0)] == ["45° 80% nuke fire", ""]


@pytest.mark.parametrize("game", [BATTLE, PRACTICE], ids=lambda game: game.name)
def test_any_state_can_be_stepped_and_viewed(game):
    random = Random(0)
    world = game.world(game.config({"wind": True}, [0] * 8, 0))
    for _ in range(100):
        world.restore(random.randbytes(len(world.save())))
        world.state.match = {"tick": 1000, "over": 0}
        world.state.phase %= 3
        world.run(array("I", random.randbytes(4 * 8 * 20)), 20)
        assert (game.view(world).tick, len(game.placings(world))) == (1020, 8)
