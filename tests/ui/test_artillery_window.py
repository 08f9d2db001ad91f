import math

import pytest

from p2p_arena.games.artillery.orders import Weapon
from p2p_arena.ui.games.artillery import layout
from tests.rigs.bench import played_back
from tools.harness.processes import wait_for

pytestmark = pytest.mark.slow


class Duel:
    """A window against a bot, followed through the replay that it writes."""

    def __init__(self, windows, path):
        self._path = path
        settings = ("--set=turns=together", "--set=turn_seconds=120", "--seed=1")
        self.window = windows("ada", "play", "artillery", "--record", path, *settings)
        self.window.reach("Match")
        wait_for(lambda: path.exists() and played_back(path)[0].playing, "the end of the countdown")
        self.start = self.tank

    @property
    def tank(self):
        return played_back(self._path)[0].tanks[0]

    def pick(self, weapon, how):
        """Again and again, as a window that lags may still be showing the countdown."""
        wait_for(lambda: how() or self.tank.aim.weapon is weapon, "the weapon")

    def see(self, condition):
        return wait_for(lambda: condition(tank := self.tank) and tank, "the tank to obey")


@pytest.fixture
def duel(windows, tmp_path):
    return Duel(windows, tmp_path / "duel.replay")


@pytest.mark.parametrize(
    ("left", "up", "drive"),
    [("q", "w", ["d"]), ("Left", "Up", ["Shift_L", "Right"])],
    ids=["qweasd", "arrows"],
)
def test_keys_play_a_turn(duel, left, up, drive):
    window, start = duel.window, duel.start
    duel.pick(Weapon.BULLET, lambda: window.press("4"))
    window.press(left, up, "3")
    aimed = duel.see(lambda tank: tank.aim.weapon is Weapon.FLOWER)
    assert aimed.aim.angle > start.aim.angle
    assert aimed.aim.power > start.aim.power
    window.hold(*drive)
    duel.see(lambda tank: tank.x > start.x + 10)
    window.release(*drive)
    window.press("space")
    fired = duel.see(lambda tank: tank.shots)
    assert (fired.aim[:2], fired.shot.weapon) == (aimed.aim[:2], Weapon.FLOWER)


def test_mouse_alone_plays_a_turn(duel):
    window, start = duel.window, duel.start
    duel.pick(Weapon.BULLET, lambda: window.click(*layout.WEAPON_SLOTS[Weapon.BULLET].centre))
    for _ in range(2):
        window.click(*layout.SWAP.centre)
    x, y = layout.place(start.x, start.y + 17)
    window.point(x, y - 100)
    window.display.xdotool("mousedown", 1)
    window.point(x + 200 * math.cos(math.radians(80)), y - 200 * math.sin(math.radians(80)))
    window.display.xdotool("mouseup", 1)
    for button in (layout.LESS_POWER, layout.DRIVE_LEFT, layout.WEAPON_SLOTS[Weapon.FLOWER]):
        window.click(*button.centre)
    duel.see(lambda tank: tank.x < start.x and tank.aim.weapon is Weapon.FLOWER)
    window.click(*layout.FIRE.centre)
    fired = duel.see(lambda tank: tank.shots)
    assert (fired.aim.angle, fired.shot.weapon) == (80, Weapon.FLOWER)
    assert fired.aim.power < start.aim.power
