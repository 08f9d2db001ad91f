import math
from itertools import pairwise

import pytest

from p2p_arena.games.artillery.orders import Weapon
from p2p_arena.games.artillery.view import ArtilleryEvent, TurnStage, height_at
from p2p_arena.sim.core import to_fixed
from tests.rigs.artillery import BATTLE, HULL_Y, LEVEL, WEAPONS, Range


def landing(field, **aim):
    return field.finish_turn(field.fire(**aim)).tank().shot.shell


def test_shell_lands_where_gravity_takes_it():
    speed, muzzle = (2 + 13 * 0.5) / math.sqrt(2), 29 / math.sqrt(2)
    ticks = (speed + math.sqrt(speed**2 + 2 * 0.12 * (17 + muzzle))) / 0.12
    shell = landing(Range(100, 1200), angle=45, power=50)
    assert shell.x == pytest.approx(100 + muzzle + speed * ticks, abs=8)
    assert shell.y == pytest.approx(LEVEL, abs=0.01)


def test_shots_to_the_left_and_to_the_right_mirror_each_other():
    left, right = (landing(Range(640, 30), angle=a, power=35).x for a in (127, 53))
    assert 640 - left == right - 640


def test_bullet_feels_two_fifths_of_gravity():
    def lost_speed(weapon):
        field = Range(100, 1200)
        shot = field.run(21, field.fire(weapon=weapon)).tank().shot
        return shot.arc.vy - shot.shell.vy

    assert lost_speed(Weapon.BULLET) / lost_speed(Weapon.SHOT) == pytest.approx(0.4, abs=0.001)


def test_wind_is_off_by_default():
    field = Range(100, 900, turns="together")
    assert {field.skip_turn().view.wind for _ in range(5)} == {0}


def test_wind_holds_for_a_round_and_changes_with_the_next():
    field = Range(100, 900, wind=True, seed=3)
    first, second, third = field.view.wind, *(field.skip_turn().view.wind for _ in range(2))
    assert 0 != first == second != third


@pytest.mark.parametrize("way", [-1, 1])
def test_wind_carries_a_shell_its_way(way):
    field = Range(640, 30, wind=True)
    field.state.wind = to_fixed(0.01 * way)
    assert (landing(field, angle=90, power=60).x - 640) * way > 100


@pytest.mark.parametrize(
    ("weapon", "damage"),
    [(Weapon.SHOT, 10), (Weapon.NUKE, 100), (Weapon.FLOWER, 20), (Weapon.BULLET, 12)],
)
def test_direct_hit_does_the_tables_damage(weapon, damage):
    field = Range(100, 900, health=200).strike(0, 1, weapon).finish_turn()
    assert field.health == [200, 200 - damage]
    assert [(e.seat, e.value) for e in field.seen(ArtilleryEvent.HURT)] == [(1, damage)]


def test_damage_falls_off_with_distance_to_nothing():
    lost = [
        100 - Range(100, 900).launch(0, 900 - gap, 204, weapon=Weapon.NUKE).finish_turn().health[1]
        for gap in (30, 60, 90, 120, 160)
    ]
    assert 100 > lost[0] > lost[1] > lost[2] > lost[3] > lost[4] == 0


def test_flower_blooms_into_petals_that_total_twenty():
    field = Range(100, 900).launch(0, 900, 500, vy=-12, weapon=Weapon.FLOWER).finish_turn()
    assert len(field.seen(ArtilleryEvent.BLOOM)) == 1
    assert len({blast.x for blast in field.seen(ArtilleryEvent.BLAST)}) == 5
    assert (field.health, field.tank().hits) == ([100, 80], 1)


def test_flower_does_not_bloom_on_the_way_up():
    field = Range(100, 1200)
    field.until(lambda: field.seen(ArtilleryEvent.BLOOM), field.fire(weapon=Weapon.FLOWER))
    assert field.tank().shot.shell.vy < 0


def test_tank_can_hurt_itself_and_scores_nothing_for_it():
    field = Range(100, 900)
    landing(field, angle=90, power=20)
    assert (field.health, BATTLE.placings(field.world)[0].score) == ([90, 100], 0)


@pytest.mark.parametrize(("friendly_fire", "health"), [(False, 100), (True, 90)])
def test_team_is_hurt_only_with_friendly_fire(friendly_fire, health):
    field = Range(100, 900, 400, sides=[0, 1, 0], friendly_fire=friendly_fire)
    assert field.strike(0, 2).finish_turn().health == [100, 100, health]
    assert field.tank().damage == 0


def test_score_is_the_health_that_enemies_really_lost():
    field = Range(100, 900, health=35).strike(0, 1, Weapon.NUKE).finish_turn()
    placing = BATTLE.placings(field.world)[0]
    assert (placing.score, placing.figures["kills"]) == (35, 1)


@pytest.mark.parametrize("start", range(700, 764, 9))
def test_fastest_shell_tunnels_through_neither_a_tank_nor_a_thin_ridge(start):
    assert Range(100, 900).launch(0, start, HULL_Y + 19, 64, 0).finish_turn().health[1] == 90
    ridge = Range(100, 1200, hills=lambda x: 400 if x == 900 else LEVEL)
    shell = ridge.launch(0, start, 390, 64, 0).finish_turn().tank().shot.shell
    assert shell.x == pytest.approx(899.8, abs=0.1)


def test_barrel_in_a_wall_does_not_shoot_through_it():
    field = Range(100, 1200, hills=lambda x: 400 if x == 124 else LEVEL)
    assert landing(field, angle=0, power=100).x < 124


def test_shell_comes_back_from_above_the_screen_but_not_from_beyond_its_side():
    high = Range(640, 30)
    high.until(
        lambda: high.tank().shot and high.tank().shot.shell.y > 900, high.fire(angle=88, power=100)
    )
    assert len(high.finish_turn().seen(ArtilleryEvent.BLAST)) == 1
    wide = Range(100, 900)
    assert landing(wide, angle=135, power=80).x < 0
    assert not wide.seen(ArtilleryEvent.BLAST)


def test_trail_follows_the_shell_and_stays_until_the_same_players_next_shot():
    field = Range(100, 1200, wind=True, seed=3)
    shot = field.run(40, field.fire()).tank().shot
    assert shot.arc.at(shot.age_ticks) == pytest.approx(shot.shell[:2])
    trail = field.finish_turn().tank().shot
    assert field.finish_turn(0, field.fire(1)).skip_turn().skip_turn().tank().shot == trail
    assert field.run(1, field.fire(angle=70)).tank().shot.arc != trail.arc


def test_blast_digs_a_round_crater_and_a_nuke_by_far_the_biggest():
    def dug(weapon):
        ground = Range(100, 1200).launch(0, 640, 204, weapon=weapon).finish_turn().view.ground
        assert ground == pytest.approx(ground[::-1], abs=0.01)
        return LEVEL - height_at(ground, 640)

    assert [dug(weapon) for weapon in WEAPONS] == pytest.approx([22, 92, 9, 14], abs=0.01)


def test_tank_falls_onto_what_is_left_before_the_next_turn():
    field = Range(100, 900, health=500).strike(0, 1, Weapon.NUKE).run(10)
    assert field.view.stage is TurnStage.FLYING
    assert height_at(field.view.ground, 900) + 10 < field.tank(1).y < LEVEL
    field.finish_turn()
    assert field.tank(1).y == pytest.approx(height_at(field.view.ground, 900), abs=2)


def test_no_blast_digs_through_the_bedrock_or_leaves_a_sheer_wall():
    field = Range(100, 1200, sudden_death=99)
    for _ in range(4):
        field.launch(0, 640, 300, weapon=Weapon.NUKE).finish_turn()
    ground = field.view.ground
    assert min(ground) == 20
    assert max(abs(a - b) for a, b in pairwise(ground)) <= 6
