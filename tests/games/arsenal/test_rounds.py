from collections import Counter

import pytest
from pytest import approx

from p2p_arena.games.arsenal.landscapes import LANDSCAPES
from p2p_arena.games.arsenal.view import CrateKind, meteor_angle
from p2p_arena.games.arsenal.weapons import DEALT
from p2p_arena.games.artillery.orders import Aim, ArtilleryKey, Weapon
from p2p_arena.games.artillery.view import ArtilleryEvent, TurnStage
from p2p_arena.sim.core import to_fixed, to_ticks, to_vector
from tests.rigs.arsenal import ARSENAL, Field
from tests.rigs.artillery import LEVEL
from tools.trials.soak.artillery import ArsenalMatch
from tools.trials.soak.loop import soak


def with_crate(field, kind, x):
    field.state.crates[0] = {"pos": to_vector(x, LEVEL + 15), "kind": kind}
    return field


def test_everybody_aims_at_once_for_fifteen_seconds():
    field = Field(200, 1000)
    field.run(to_ticks(15) - 1, field.fire(0))
    assert field.view.stage is TurnStage.AIMING
    assert [event.seat for event in field.run(1).seen(ArtilleryEvent.SHOT)] == [0]


def test_volley_goes_as_soon_as_everybody_has_fired():
    field = Field(200, 1000)
    assert len(field.run(1, field.fire(0), field.fire(1)).view.missiles) == 2


def fired_by_a_crowd():
    field = Field(*range(100, 1200, 70))
    return field.run(1, *(field.fire(seat) for seat in range(16)))


def test_crowds_shells_leave_one_after_another_from_the_left():
    field = fired_by_a_crowd()
    assert len(field.view.missiles) == 1
    shots = field.run(to_ticks(2)).seen(ArtilleryEvent.SHOT)
    assert [shot.seat for shot in shots][-15:] == [*range(1, 16)]
    assert len({shot.tick for shot in shots}) == len(shots)


def test_shell_that_is_buried_while_it_waits_for_its_turn_still_flies():
    field = fired_by_a_crowd()
    for point in range(len(field.state.ground) - 40, len(field.state.ground)):
        field.state.ground[point] = to_fixed(LEVEL + 60)
    field.run(to_ticks(2))
    assert [shell.y > LEVEL + 60 for shell in field.view.missiles if shell.x > 1140] == [True]


def test_wind_changes_each_round():
    field = Field(200, 1000, tune={"strongest_wind": to_fixed(0.02)})
    assert len({field.skip_round().view.wind for _ in range(5)}) == 5


def test_hand_has_four_of_the_twelve_weapons_and_the_one_that_is_fired_is_replaced():
    field = Field(200, 1000)
    before = field.view.hands
    after = field.finish_round(field.fire(0, 60, 30), field.fire(1, 120, 30)).view.hands
    assert len(DEALT) == 12
    assert before[0] == before[1]
    assert [hand[1:] for hand in after] == [hand[1:] for hand in before]
    assert [hand[0] for hand in after] != [hand[0] for hand in before]
    assert all(len(set(hand) & set(DEALT)) == 4 for hand in after)


def test_weapon_that_is_not_in_the_hand_cannot_be_fired():
    field = Field(200, 1000)
    in_hand = field.tank(0).aim.weapon
    lacking = next(weapon for weapon in DEALT if weapon not in field.view.hands[0])
    field.run(1, field.view.order(Aim(60, 30, lacking), ArtilleryKey.FIRE), field.fire(1))
    assert [missile.weapon for missile in field.view.missiles] == [in_hand] * 2


def test_health_crate_is_taken_by_driving_to_it():
    field = with_crate(Field(200, 1000), CrateKind.HEALTH, 280)
    field.state.tanks[0].health = 50
    field.run(200, field.view.order(field.tank(0).aim, ArtilleryKey.RIGHT))
    assert (field.health, field.view.crates) == ([80, 120], ())


def test_shield_crate_is_taken_by_hitting_it_and_absorbs_damage():
    field = with_crate(Field(200, 1000), CrateKind.SHIELD, 640).drop(Weapon.SHOT, 660)
    assert field.view.shields == (25, 0)
    assert field.drop(Weapon.SHOT, 240).health[0] == 120
    assert field.view.shields[0] < 25


def test_weapon_crate_deals_a_rare_one():
    rare = {Weapon.NUKE, Weapon.CLUSTER, Weapon.AIR_STRIKE}
    field = with_crate(Field(200, 1000), CrateKind.RARE_WEAPON, 200)
    (before, _), (after, _) = field.view.hands, field.run(1).view.hands
    assert set() < set(after) - set(before) <= rare


def test_crates_fall_more_often_near_whoever_is_behind():
    near = Counter()
    for seed in range(60):
        field = Field(200, 1000, seed=seed, tune={"crate_percent": 100})
        field.state.tanks[1].health = 40
        near[field.skip_round().view.crates[0].x > 640] += 1
    assert near[True] > 3 * near[False] > 0


def test_water_rises_in_sudden_death_and_drowns_the_lowest_first():
    field = Field(200, 1000, hills=lambda x: 100 + x / 20, sudden_death=2)
    level = field.view.water
    assert field.skip_round().view.water == level
    assert field.skip_round().view.water == approx(level + 28)
    for _ in range(5):
        field.skip_round()
    assert (field.world.over, field.health, field.places) == (True, [0, 120], [1, 0])


def test_the_dead_aim_a_weak_meteor_and_cannot_win():
    field = Field(200, 640, 1000)
    field.state.tanks[0].health = 0
    field.run(1, field.fire(0, meteor_angle(640))).skip_round()
    assert [event.value for event in field.seen(ArtilleryEvent.SHOT)] == [Weapon.METEOR]
    assert 110 <= field.health[1] < 120
    assert field.places[0] == 2


@pytest.mark.parametrize("name", LANDSCAPES)
def test_everybody_starts_on_dry_land(name):
    for seed in range(21):
        config = ARSENAL.config({"landscape": name}, [0] * (2 + seed % 7), seed)
        view = ARSENAL.view(ARSENAL.world(config))
        assert min(tank.y for tank in view.tanks) > view.water + 10


def test_shot_flies_as_far_on_the_moon_but_for_longer():
    def blast(landscape):
        field = Field(200, 1200, landscape=landscape)
        return field.run(1, field.fire(0, 45, 35)).skip_round().seen(ArtilleryEvent.BLAST)[0]

    desert, moon = blast("desert"), blast("moon")
    assert moon.x == approx(desert.x, abs=10)
    assert moon.tick > 1.3 * desert.tick


@pytest.mark.slow
def test_nothing_tunnels_wedges_or_is_buried():
    seen = soak(map(ArsenalMatch, [0, 3, 40, 44, 110]))
    assert seen["round"] > 20
