import pytest

from p2p_arena.games.artillery.orders import Weapon
from tests.rigs.artillery import BATTLE, WEAPONS, Range
from tools.trials.artillery import fill_rates


def loadouts(seed, **settings):
    world = BATTLE.world(BATTLE.config(settings, [0] * 8, seed))
    return {tank.ammo for tank in BATTLE.view(world).tanks}


def test_each_slot_is_filled_with_its_weapons_likelihood():
    assert list(fill_rates(2000).values()) == pytest.approx([0.9, 0.25, 0.75, 0.8], abs=0.02)


def test_unluckiest_roll_still_has_a_shot_a_flower_and_a_bullet():
    config = BATTLE.config({}, [0, 0], 0)
    for weapon in config["weapons"]:
        weapon["percent"] = 0
    assert BATTLE.view(BATTLE.world(config)).tanks[0].ammo == (1, 0, 1, 1)


def test_everyone_has_the_same_roll_unless_that_is_turned_off():
    assert len(loadouts(1)) == 1
    assert len(loadouts(1, same_loadout=False)) > 1


@pytest.mark.parametrize("weapon", WEAPONS)
def test_each_use_lowers_the_count_by_one(weapon):
    field = Range(100, 1200)
    expected = [10, 1, 4, 6]
    expected[weapon] -= 1
    assert list(field.finish_turn(field.fire(weapon=weapon)).tank().ammo) == expected


def test_empty_weapon_cannot_be_picked():
    field = Range(100, 1200)
    field.state.tanks[0].ammo[Weapon.NUKE] = 0
    assert field.run(1, field.fire(weapon=Weapon.NUKE)).tank().shot.weapon is Weapon.SHOT


def test_running_out_never_selects_the_nuke_while_there_is_anything_else():
    field = Range(100, 1200)
    field.state.tanks[0].ammo = [1, 1, 1, 0]
    assert field.finish_turn(field.fire()).tank().aim.weapon is Weapon.FLOWER


def test_player_with_nothing_left_gets_one_shot_a_turn():
    field = Range(100, 1200)
    field.state.tanks[0].ammo = [0, 0, 0, 1]
    field.finish_turn(field.fire(weapon=Weapon.BULLET)).skip_turn()
    for _ in range(2):
        assert (field.tank().ammo, field.tank().aim.weapon) == ((1, 0, 0, 0), Weapon.SHOT)
        field.finish_turn(field.fire()).skip_turn()
    assert field.skip_turn().skip_turn().tank().ammo == (1, 0, 0, 0)
