from array import array
from random import Random

import pytest

from p2p_arena.games.settings import SettingError
from p2p_arena.games.tanks.view import TanksKey
from p2p_arena.sim.core import to_vector
from p2p_arena.sim.world import ConfigError
from tests.rigs.tanks import GAME


@pytest.mark.parametrize(
    ("setting", "message"),
    [
        ({"lives": 0}, "lives must be a whole number from 1 to 99"),
        ({"lives": 100}, "lives must be a whole number from 1 to 99"),
        ({"magazine": 10}, "magazine must be a whole number from 1 to 9"),
        ({"minutes": -1}, "minutes must be a whole number from 0 to 60"),
        ({"map": "moon"}, "map must be one of outpost, .*empty, maze"),
    ],
)
def test_setting_out_of_range_is_refused_with_its_name_and_range(setting, message):
    with pytest.raises(SettingError, match=message):
        GAME.config(setting, [0, 1], 0)


def test_teams_need_somebody_on_each_side():
    with pytest.raises(SettingError, match="Everybody is on one team"):
        GAME.config({"teams": True}, [1, 1, 1], 0)


@pytest.mark.parametrize("seats", [1, 9])
def test_match_takes_two_to_eight_tanks(seats):
    with pytest.raises(ConfigError):
        GAME.world(GAME.config({}, [0] * seats, 0))


@pytest.mark.parametrize(
    ("change", "field"),
    [
        ({"hull_radius": 1 << 30}, "hull_radius"),
        ({"power_count": 9}, "power_count"),
        ({"power_count": 5}, "powers.turn_rate"),
        ({"bullet_kind_count": 1}, "powers.bullet_kind"),
        ({"bullet_kinds": [{"speed": 17 << 16}]}, "bullet_kinds.speed"),
        ({"seats": [{"side": 8}, {"first_spawn": 1}]}, "seats.side"),
        ({"seats": [{"side": 0}, {"side": 1}]}, "seats.first_spawn"),
        ({"cells": [[3]]}, "cells"),
        ({"spots": [to_vector(-1, 0)]}, "spots"),
        ({"spawns": [{"pos": to_vector(640, 320)}] * 8}, "spawns.pos"),
        ({"spot_count": 0, "cells": [[1] * 40] * 20}, "spawns.pos"),
    ],
)
def test_core_names_the_field_of_a_config_that_it_cannot_run(change, field):
    with pytest.raises(ConfigError, match=f"config's {field} is out"):
        GAME.world(GAME.config({}, [0, 1], 0) | change)


def test_nothing_moves_in_the_countdown():
    world = GAME.world(GAME.config({}, [0, 1], 0))
    before = GAME.view(world).tanks
    world.run(array("I", [TanksKey.FORWARD | TanksKey.FIRE] * 360), 180)
    assert GAME.view(world).tanks == before


def test_world_of_random_words_can_be_viewed_played_ranked_and_stepped():
    random = Random(1)
    world = GAME.world(GAME.config({"ricochet": True}, [0] * 8, 0))
    bots = [GAME.bot(seat, "hard", random) for seat in range(8)]
    for _ in range(100):
        world.restore(random.randbytes(len(world.save())))
        world.state.match.tick, world.state.match.over = 1000, 0
        for seat in range(0, 8, 2):
            world.state.tanks[seat].died_at = 0
        for _ in range(6):
            view = GAME.view(world)
            world.step([bot.play(view) for bot in bots])
        assert len(GAME.placings(world)) == 8
        assert all(0 <= tank.x < 1280 and 0 <= tank.y < 640 for tank in GAME.view(world).tanks)


def test_input_word_is_described_by_its_keys():
    assert GAME.describe_input(TanksKey.BACK | TanksKey.LEFT | TanksKey.FIRE, 1) == "back left fire"
