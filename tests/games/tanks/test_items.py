from collections import Counter

from pytest import approx

from p2p_arena.games.tanks.view import Power, TanksEvent, TanksKey
from tests.rigs.tanks import PARKED, Yard

MIDDLE = (640, 320)


def middle_spot(yard):
    return yard.state.spots[yard.view.rules.spots.index(MIDDLE)]


def holding(power):
    yard = Yard((*MIDDLE, 0), PARKED)
    middle_spot(yard).power = power
    return yard.run(1)


def test_items_appear_at_the_spots_after_ten_seconds():
    yard = Yard((100, 100, 0), PARKED).run(599)
    assert not any(spot.power for spot in yard.view.spots)
    assert all(spot.power for spot in yard.run(1).view.spots)
    assert tuple((item.x, item.y) for item in yard.seen(TanksEvent.ITEM)) == yard.view.rules.spots


def test_every_kind_of_item_turns_up():
    yards = (Yard((100, 100, 0), PARKED, seed=seed).run(600) for seed in range(8))
    assert {spot.power for yard in yards for spot in yard.view.spots} == set(Power) - {Power.NONE}


def test_touching_an_item_takes_it_and_starts_the_timer_again():
    yard = Yard((600, 320, 0), PARKED).run(700)
    power = middle_spot(yard).power
    assert yard.run(3, TanksKey.FORWARD).tank().power == Power.NONE
    assert yard.run(1, TanksKey.FORWARD).tank().power == power
    yard.put(0, 100, 100)
    assert not middle_spot(yard.run(599)).power
    assert middle_spot(yard.run(1)).power


def test_speed_makes_a_tank_half_as_fast_again():
    assert holding(Power.SPEED).run(60, TanksKey.FORWARD).tank().x == approx(640 + 225)


def test_rapid_fire_shoots_and_reloads_sooner_with_its_own_kind_of_bullet():
    yard = holding(Power.RAPID_FIRE).run(60, TanksKey.FIRE)
    assert [shot.tick for shot in yard.seen(TanksEvent.SHOT)] == [2, 11, 20, 56]
    assert {(bullet.vx, bullet.radius) for bullet in yard.view.bullets} == {(9, 3)}


def test_shield_takes_exactly_one_hit():
    yard = holding(Power.SHIELD).shoot((1, 0))
    assert (yard.tank().lives, yard.tank().power) == (3, Power.NONE)
    assert len(yard.seen(TanksEvent.ABSORB)) == 1
    assert yard.shoot((1, 0)).tank().lives == 2


def test_two_hits_on_one_tick_get_through_a_shield():
    yard = holding(Power.SHIELD)
    yard.launch(1, 615, 320, 0)
    assert yard.shoot((1, 0)).tank().lives == 2


def test_new_item_replaces_the_power_up():
    yard = holding(Power.SHIELD)
    middle_spot(yard).power = Power.SPEED
    assert yard.run(1).tank().power == Power.SPEED


def test_death_removes_the_power_up():
    tank = holding(Power.SPEED).shoot((1, 0)).run(90).tank()
    assert (tank.on_field, tank.power) == (True, Power.NONE)


def test_item_that_two_tanks_touch_at_once_goes_to_either():
    takers = Counter()
    for seed in range(200):
        yard = Yard((615, 320, 0), (665, 320, 0), seed=seed)
        middle_spot(yard).power = Power.SPEED
        takers.update(tank.seat for tank in yard.run(1).view.tanks if tank.power)
    assert takers.total() == 200
    assert 77 <= takers[0] <= 123
