from itertools import pairwise

import pytest
from pytest import approx

from p2p_arena.games.arsenal.weapons import DEALT
from p2p_arena.games.artillery.orders import Weapon
from p2p_arena.games.artillery.view import ArtilleryEvent, height_at
from tests.rigs.arsenal import Field
from tests.rigs.artillery import LEVEL
from tests.rigs.bench import golden_events


def valley(x):
    return LEVEL + max(0, min(200, abs(x - 800) - 20)) / 2


def blasts(field, weapon):
    return [event for event in field.seen(ArtilleryEvent.BLAST) if event.value == weapon]


def test_blast_throws_a_tank_away_from_it():
    field = Field(100, 800).drop(Weapon.SHOT, 770)
    assert field.tank(1).x > 830
    assert field.health[0] == 120 > field.health[1]


def test_blast_spares_a_team_mate():
    field = Field(100, 800, 1200, sides=[0, 0, 1]).drop(Weapon.SHOT, 730)
    assert (field.health, field.tank(1).x) == ([120] * 3, 800)


def test_fall_hurts_and_counts_for_whoever_threw_the_tank():
    def cliff(x):
        return LEVEL + max(0, min(200, 2 * (920 - x)))

    flat = Field(100, 800).drop(Weapon.SHOT, 775)
    steep = Field(100, 800, hills=cliff).drop(Weapon.SHOT, 775, y=460)
    assert steep.health[1] < flat.health[1] - 5
    assert steep.tank(0).damage == 120 - steep.health[1]


@pytest.mark.parametrize(("weapon", "least"), [(Weapon.ROLLER, 15), (Weapon.FIRE, 8)])
def test_roller_and_fire_run_downhill_to_a_tank_that_a_shot_misses(weapon, least):
    assert Field(100, 800, hills=valley).drop(Weapon.SHOT, 710, y=280).health[1] == 120
    assert Field(100, 800, hills=valley).drop(weapon, 710, y=280).health[1] <= 120 - least


def test_digger_goes_deeper_than_a_shot():
    shot, digger = (Field(100, 1200).drop(w, 640).view.ground for w in (Weapon.SHOT, Weapon.DIGGER))
    assert min(digger) < min(shot) - 30


def test_dirt_lifts_a_tank_and_never_buries_it():
    field = Field(100, 800).drop(Weapon.DIRT, 800)
    assert field.tank(1).y >= height_at(field.view.ground, 800) > LEVEL + 30


@pytest.mark.parametrize(
    ("weapon", "child", "count"),
    [
        (Weapon.FLOWER, Weapon.PETAL, 5),
        (Weapon.CLUSTER, Weapon.BOMBLET, 6),
        (Weapon.AIR_STRIKE, Weapon.BOMB, 5),
    ],
)
def test_weapon_breaks_up_and_covers_some_ground(weapon, child, count):
    places = [blast.x for blast in blasts(Field(100, 1200).drop(weapon, 640, y=400), child)]
    assert len(places) == count
    assert min(places) < 610 and max(places) > 670


def test_grenade_bounces_on_before_it_goes_off():
    field = Field(100, 1200).drop(Weapon.GRENADE, 400, vx=4)
    bounces, (blast,) = field.seen(ArtilleryEvent.BOUNCE), blasts(field, Weapon.GRENADE)
    assert len(bounces) > 1
    assert blast.x > bounces[0].x + 40


def test_teleport_moves_its_tank_to_where_it_lands():
    field = Field(100, 1200).drop(Weapon.TELEPORT, 640)
    assert (field.tank(0).x, field.health) == (approx(640), [120, 120])


@pytest.mark.parametrize(
    ("others", "x"), [((600, 660), 625), ((600, 643, 686, 729), 660), ((21, 70), 25)]
)
def test_tank_that_lands_on_others_slides_to_free_ground(others, x):
    field = Field(1200, *others).drop(Weapon.TELEPORT, x)
    places = [tank.x for tank in field.view.tanks]
    assert places[1:] == list(others)
    assert abs(places[0] - x) < 110
    assert min(b - a for a, b in pairwise(sorted(places))) >= 42
    assert field.world.tick < 180


def test_golden_replays_use_every_weapon():
    events = golden_events("artillery-arsenal")
    assert {event.value for event in events if event.kind == ArtilleryEvent.SHOT} == {
        *DEALT,
        Weapon.METEOR,
    }
