import pytest

from p2p_arena.games.artillery.orders import Aim, Weapon
from p2p_arena.ui.games.artillery import layout
from tests.rigs.artillery import HULL_Y, Range
from tests.rigs.gunners import Gunners

PIVOT_X, PIVOT_Y = layout.place(400, HULL_Y)


@pytest.fixture
def alone():
    return Gunners(Range(400, 1200), 0)


def test_untouched_controller_says_nothing(alone):
    assert alone.tap("X", "LSHIFT").mouse("move", 500, 200).run(5).words == {0: 0}


@pytest.mark.parametrize(
    ("keys", "angle", "power"),
    [
        (("Q", "LEFT"), 51, 50),
        (("E", "RIGHT"), 49, 50),
        (("W", "UP"), 50, 51),
        (("S", "DOWN"), 50, 49),
    ],
)
@pytest.mark.parametrize("scheme", [0, 1])
def test_tap_changes_a_value_by_one_step(alone, scheme, keys, angle, power):
    alone.hold(keys[scheme]).run(8).release(keys[scheme]).run(30)
    assert alone.field.tank().aim[:2] == (angle, power)


def test_tap_between_two_frames_is_not_lost(alone):
    assert alone.hold("Q").release("Q").run().field.tank().aim.angle == 51


def test_holding_speeds_up_and_stops_at_the_limit(alone):
    alone.hold("Q")
    angles = [alone.run(40).field.tank().aim.angle for _ in range(5)]
    assert 0 < angles[0] - 50 < angles[1] - angles[0] < angles[2] - angles[1]
    assert angles[-1] == 180
    assert alone.release("Q").tap("E").field.tank().aim.angle == 179


@pytest.mark.parametrize(
    ("keys", "x"),
    [(["A"], 392), (["D"], 408), (["LSHIFT", "LEFT"], 392), (["RSHIFT", "RIGHT"], 408)],
)
def test_keys_drive(alone, keys, x):
    assert alone.hold(*keys).run(10).release(*keys).run(10).field.tank().x == pytest.approx(x, 1e-4)


def test_shift_and_an_arrow_never_turn_the_barrel_even_if_shift_goes_up_first(alone):
    x = alone.hold("LSHIFT", "LEFT").run(60).field.tank().x
    tank = alone.release("LSHIFT").run(60).field.tank()
    assert (tank.aim.angle, tank.x) == (50, x)


def test_shift_stops_an_arrow_that_was_turning_the_barrel(alone):
    tank = alone.hold("LEFT").run(2).hold("LSHIFT").run(60).field.tank()
    assert (tank.aim.angle, tank.x < 400) == (51, True)


def test_tab_and_digits_pick_only_loaded_weapons(alone):
    alone.field.state.tanks[0].ammo[Weapon.NUKE] = 0
    alone.run()
    picked = [alone.tap(key).field.tank().aim.weapon for key in ("TAB", "2", "4", "TAB")]
    assert picked == [Weapon.FLOWER, Weapon.FLOWER, Weapon.BULLET, Weapon.SHOT]


def test_space_fires_once_however_long_it_is_held():
    gunners = Gunners(Range(400, 1200, turns="together", turn_seconds=5), 0)
    assert gunners.hold("SPACE").run(1500).field.view.round > 2
    assert gunners.field.tank().shots == 1


def test_space_out_of_turn_is_not_saved_up():
    gunners = Gunners(Range(400, 1200, turn_seconds=5), 1)
    gunners.tap("SPACE").run(400)
    assert (gunners.field.up, gunners.field.tank(1).shots) == ([1], 0)


def test_new_controller_picks_its_aim_up_from_the_view():
    field = Range(400, 1200)
    field.run(1, field.word(angle=77, power=12, weapon=Weapon.BULLET))
    assert Gunners(field, 0).tap("W").field.tank().aim == Aim(77, 13, Weapon.BULLET)


@pytest.mark.parametrize(
    ("across", "up", "angle"),
    [(90, 90, 45), (0, 50, 90), (-90, 90, 135), (-90, -40, 180), (9, -40, 0)],
)
def test_dragging_points_the_barrel_at_the_mouse(alone, across, up, angle):
    alone.mouse("press", 640, 100).mouse("move", PIVOT_X + across, PIVOT_Y - up)
    assert alone.mouse("release", 0, 0).mouse("move", 9, 9).run().field.tank().aim.angle == angle


def test_click_on_the_field_leaves_the_aim_alone(alone):
    assert alone.mouse("press", 640, 100).mouse("move", 641, 100).words == {0: 0}


def test_buttons_set_the_power_drive_pick_and_fire(alone):
    for button in (*[layout.MORE_POWER] * 3, layout.LESS_POWER, layout.DRIVE_RIGHT):
        alone.click(button)
    tank = alone.run(30).click(layout.WEAPON_SLOTS[1]).click(layout.FIRE).field.tank()
    assert (tank.aim.power, round(tank.x), tank.shot.weapon) == (52, 406, Weapon.NUKE)


def test_held_button_repeats_until_it_is_let_go(alone):
    power = alone.mouse("press", *layout.MORE_POWER.centre).run(60).field.tank().aim.power
    assert 60 < power <= alone.mouse("release", 0, 0).run(60).field.tank().aim.power <= power + 1


def test_losing_the_focus_lets_go_of_everything(alone):
    alone.hold("D", "W").run(5).stage.mappers[0].release_all()
    before = alone.field.tank()
    assert alone.run(60).field.tank() == before


def test_scheme_is_swapped_by_key_by_button_or_by_using_another(alone):
    mapper = alone.stage.mappers[0]
    assert mapper.scheme.name == "qweasd"
    for swap, name in (
        (lambda: alone.tap("F2"), "arrows"),
        (lambda: alone.click(layout.SWAP), "manual"),
        (lambda: alone.tap("UP"), "arrows"),
    ):
        swap()
        assert mapper.scheme.name == name


@pytest.fixture
def pair():
    return Gunners(Range(400, 1200, turns="together"), 0, 1)


def test_two_at_a_keyboard_each_have_their_own_keys_for_the_weapon_and_for_fire(pair):
    pair.tap("W", "DOWN", "4", "9", "ENTER")
    assert pair.field.up == [0]
    pair.tap("ENTER", "BACKSPACE")
    assert pair.field.up == [0]
    pair.tap("SPACE")
    shots = [(tank.aim.power, tank.shot.weapon) for tank in pair.field.view.tanks]
    assert shots == [(51, Weapon.BULLET), (49, Weapon.FLOWER)]


def test_at_a_shared_keyboard_the_mouse_is_for_whoever_has_swapped_to_it(pair):
    pair.tap("SPACE", "F2")
    assert [c.aiming for c in pair.stage.mappers] == [(0, "own_keys"), (1, "mouse")]
    pair.click(layout.WEAPON_SLOTS[2]).click(layout.FIRE)
    assert pair.field.view.tanks[1].shot.weapon == Weapon.FLOWER
