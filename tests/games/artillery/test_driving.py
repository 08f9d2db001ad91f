import pytest

from p2p_arena.games.artillery.orders import ArtilleryKey
from tests.rigs.artillery import LEVEL, Range

LEFT, RIGHT = ArtilleryKey.LEFT, ArtilleryKey.RIGHT


def drive(field, keys, ticks=300):
    return field.run(ticks, field.word(0, keys)).tank()


@pytest.mark.parametrize(("keys", "x"), [(LEFT, 340), (RIGHT, 460), (LEFT | RIGHT, 400)])
def test_tank_drives_while_its_fuel_lasts(keys, x):
    tank = drive(Range(400, 900, fuel=60), keys)
    assert (tank.x, tank.fuel) == (x, 60 - abs(x - 400))


def test_fuel_refills_each_turn():
    field = Range(400, 900)
    assert drive(field, RIGHT).fuel == 0
    assert field.skip_turn().skip_turn().tank().fuel == 100


@pytest.mark.parametrize(
    ("field", "keys"),
    [
        (lambda: Range(50, 900), LEFT),
        (lambda: Range(1230, 900), RIGHT),
        (lambda: Range(400, 470), RIGHT),
        (lambda: Range(400, 900, hills=lambda x: LEVEL + min(200, max(0, x - 440) * 4)), RIGHT),
    ],
    ids=["left edge", "right edge", "tank", "cliff"],
)
def test_blocked_tank_spends_fuel_only_on_the_way_there(field, keys):
    field = field()
    start = field.tank().x
    tank = drive(field, keys)
    assert 20 < abs(tank.x - start) < 30
    assert tank.fuel == pytest.approx(100 - abs(tank.x - start))
    assert drive(field, keys ^ LEFT ^ RIGHT, 10).x != tank.x


@pytest.mark.parametrize(("keys", "y"), [(LEFT, 250), (RIGHT, 350)])
def test_tank_follows_the_ground_up_and_down(keys, y):
    assert drive(Range(400, 900, hills=lambda x: min(600, 100 + x / 2)), keys).y == y


def test_wreck_blocks_nobody():
    field = Range(400, 450, 900)
    field.state.tanks[1].health = 0
    assert drive(field, RIGHT).x == 500
