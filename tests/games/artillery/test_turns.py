import pytest

from p2p_arena.games.artillery.orders import Aim, ArtilleryKey, Weapon, input_layout
from p2p_arena.games.artillery.view import ArtilleryEvent, TurnStage
from tests.rigs.artillery import Range

TEAMS = {"sides": [0, 1, 0, 1]}
FOUR = (100, 1100, 300, 900)
SAFE = {"angle": 60, "power": 30}


def test_word_sets_angle_power_and_weapon():
    field = Range(100, 900)
    field.run(1, field.word(angle=133, power=7, weapon=Weapon.BULLET))
    assert field.tank().aim == Aim(133, 7, Weapon.BULLET)


def test_angle_and_power_beyond_their_limits_are_held_to_them():
    field = Range(100, 900)
    field.run(1, field.word() | 0x7FFF)
    assert field.tank().aim[:2] == (180, 100)


def test_word_of_zero_changes_nothing():
    field = Range(100, 900)
    field.run(1, field.word(angle=70, power=20, weapon=Weapon.FLOWER))
    before = field.tank()
    assert field.run(30, 0).tank() == before


def test_angle_and_power_carry_over_to_the_next_turn():
    field = Range(100, 900)
    field.finish_turn(field.fire(angle=71, power=33)).skip_turn()
    assert (field.up, field.tank().aim[:2]) == ([0], (71, 33))


@pytest.mark.parametrize("turns", ["alternate", "together"])
def test_stale_word_never_fires_twice(turns):
    field = Range(100, 900, turns=turns, turn_seconds=5)
    field.run(3000, field.fire(**SAFE))
    assert field.view.round > 3
    assert field.tank().shots == 1


def test_word_for_a_later_turn_is_ignored():
    field = Range(100, 900)
    field.run(
        5, input_layout(1).order(field.view.turn + 1, Aim(10, 10, Weapon.SHOT), ArtilleryKey.FIRE)
    )
    assert (field.up, field.tank().aim.angle) == ([0], 50)


def test_current_aim_fires_at_the_time_out():
    field = Range(100, 900, turn_seconds=5)
    field.run(1, field.word(**SAFE)).run(298)
    assert (field.view.ticks_left, field.tank().shots) == (1, 0)
    assert field.run(1).tank().shots == 1


def test_turn_passes_if_the_player_touched_nothing():
    field = Range(100, 900, turn_seconds=5)
    ammo = field.tank().ammo
    field.finish_turn()
    assert [(event.seat, event.tick) for event in field.seen(ArtilleryEvent.PASS)] == [(0, 300)]
    assert (field.up, field.tank().ammo, field.tank().shot) == ([1], ammo, None)


def test_volley_waits_for_the_whole_team_and_leaves_on_one_tick():
    field = Range(*FOUR, **TEAMS)
    first = field.fire(0, **SAFE)
    field.run(40, first)
    assert (field.up, field.seen(ArtilleryEvent.SHOT)) == ([2], [])
    field.run(1, first, 0, field.fire(2, **SAFE))
    assert [(e.seat, e.tick) for e in field.seen(ArtilleryEvent.SHOT)] == [(0, 41), (2, 41)]


def test_locked_tank_can_neither_aim_nor_drive():
    field = Range(*FOUR, **TEAMS)
    before = field.run(1, field.fire()).tank()
    assert field.run(9, field.word(0, ArtilleryKey.RIGHT, angle=3)).tank() == before


def test_waiting_tank_can_aim_but_neither_drive_nor_fire():
    field = Range(100, 900)
    field.run(9, 0, field.word(1, ArtilleryKey.LEFT, angle=99)).run(9, 0, field.fire(1))
    tank = field.tank(1)
    assert (tank.aim.angle, tank.x, tank.locked, tank.shots) == (99, 900, False, 0)


def test_dead_team_mate_holds_nobody_up():
    field = Range(*FOUR, **TEAMS)
    field.strike(1, 2, Weapon.NUKE).finish_turn().skip_turn()
    assert field.up == [0]
    assert field.run(1, field.fire()).view.stage is TurnStage.FLYING


def order_of_play(field, turns):
    seen = []
    for _ in range(turns):
        seen.append((field.view.round, field.up))
        field.skip_turn()
    return seen


def test_teams_alternate():
    assert order_of_play(Range(*FOUR, **TEAMS), 3) == [(1, [0, 2]), (1, [1, 3]), (2, [0, 2])]


def test_each_tank_of_a_free_for_all_is_its_own_team():
    assert order_of_play(Range(100, 600, 1100), 4) == [(1, [0]), (1, [1]), (1, [2]), (2, [0])]


def test_rounds_go_on_when_the_first_side_is_dead():
    field = Range(100, 600, 1100).strike(1, 0, Weapon.NUKE).finish_turn()
    assert order_of_play(field, 4) == [(1, [1]), (1, [2]), (2, [1]), (2, [2])]


def test_everyone_aims_at_once_when_turns_are_together():
    assert order_of_play(Range(100, 900, turns="together"), 2) == [(1, [0, 1]), (2, [0, 1])]


def test_free_for_all_of_four_plays_together_unless_told_otherwise():
    assert Range(*FOUR).up == [0, 1, 2, 3]
    assert Range(*FOUR, turns="alternate").up == [0]


def test_last_team_alive_wins_and_its_dead_share_the_place():
    field = Range(*FOUR, **TEAMS)
    field.strike(1, 2, Weapon.NUKE).strike(0, 1, Weapon.NUKE).finish_turn()
    assert not field.world.over
    field.strike(0, 3, Weapon.NUKE).finish_turn()
    assert (field.world.over, field.places) == (True, [0, 1, 0, 1])


def test_dead_tanks_shell_flies_on_and_can_tie_the_match():
    field = Range(100, 900, turns="together")
    field.strike(0, 1, Weapon.NUKE).launch(1, 100, 700, weapon=Weapon.NUKE).run(20)
    assert (field.health, field.world.over) == ([100, 0], False)
    field.finish_turn()
    assert (field.health, field.world.over, field.places) == ([0, 0], True, [0, 0])


def test_whoever_held_out_longer_places_higher():
    field = Range(100, 600, 1100).strike(0, 2, Weapon.NUKE).finish_turn()
    assert field.strike(0, 1, Weapon.NUKE).finish_turn().places == [0, 1, 2]


def test_everyone_loses_health_each_round_from_sudden_death():
    field = Range(100, 900, turns="together", sudden_death=3)
    assert [field.skip_turn().health for _ in range(3)] == [[100, 100], [90, 90], [80, 80]]


def test_sudden_death_ends_a_match_in_which_nobody_plays():
    field = Range(100, 900, turn_seconds=5, sudden_death=2).strike(0, 1)
    field.until(lambda: field.world.over)
    assert (field.health, field.places) == ([10, 0], [0, 1])
