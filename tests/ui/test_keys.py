import pytest
from pyglet.window import key

from p2p_arena.games.tanks.view import TanksKey
from p2p_arena.peer.api.commands import Hold
from p2p_arena.ui.controllers.keyboard import Keys
from p2p_arena.ui.controllers.schemes import cap_word
from p2p_arena.ui.events import KeyDown, KeyUp, Typed
from p2p_arena.ui.games.registry import PRESENTATIONS
from p2p_arena.ui.keyboard import Keyboard
from p2p_arena.ui.screens.menu import name_screen
from tests.rigs.controls import at_keyboard
from tools.harness.posing import PosedMatch, posed_party, wait

FRENCH = dict(zip("QWEASDZV1", "azeqsdwv&", strict=True))
RUSSIAN = dict(zip("QWEASDZV1", "йцуфывям1", strict=True))  # noqa: RUF001


@pytest.mark.parametrize(
    ("printed", "title", "forward"),
    [({}, "WASD", "W"), (FRENCH, "ZQSD", "Z"), (RUSSIAN, "Ц Ф Ы В", "Ц")],  # noqa: RUF001
)
def test_the_help_shows_the_letter_that_is_on_the_key(printed, title, forward):
    keys = Keys(printed=printed)
    drive = PRESENTATIONS["tanks"].schemes_for(at_keyboard([0, 1], lambda: keys)[0])[0].bindings[0]
    assert (drive.keys, cap_word(drive.caps[0]), keys.title("wasd")) == (("W",), forward, title)
    assert keys.label("1") == "1"


@pytest.mark.parametrize(
    ("printed", "place", "shortcut"),
    [(FRENCH, "Q", "A"), (RUSSIAN, "V", "V"), ({"PERIOD": "v"}, "PERIOD", "V")],
)
def test_a_shortcut_is_where_its_letter_is_and_comes_up_as_it_went_down(printed, place, shortcut):
    events = []
    keyboard = Keyboard(events.append)
    keyboard.printed = printed
    for _ in range(3):
        keyboard.press(7, place, key.MOD_ACCEL)
    keyboard.printed = {}
    keyboard.release(7)
    keyboard.release(7)
    assert events == [KeyDown(shortcut, command=True), KeyUp(shortcut)]


def test_a_text_event_is_taken_whole(players):
    ada = players("ada")
    ada.shell.go(name_screen(ada.shell))
    ada.send(*map(Typed, ["لا", " 山田 ", "🙂", "\u3000", "x"]))
    ada.press("ENTER")
    assert ada.shell.options.name == "لا 山田 🙂 x"


def test_a_change_of_layout_in_a_match_leaves_a_held_key_down(players):
    ada = players("ada")
    match = PosedMatch(ada.shell, posed_party("tanks", ["Ada"]))
    wait(ada.shell, 3.2, match.step)
    ada.send(KeyDown("W"))
    ada.shell.printed = RUSSIAN
    wait(ada.shell, 0.1, match.step)
    assert match.runner.commands[-1] == Hold(0, TanksKey.FORWARD)
