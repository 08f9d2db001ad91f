"""Real windows, under the layouts that people have."""

import pytest

from p2p_arena.ui.system.positions import MAC_KEY_CODES, SCAN_CODES
from tests.rigs.keys import NAMES, at, layout
from tests.rigs.paddles import BOTTOM, LEFT, LONG_MATCH, RIGHT, TOP, see_paddle
from tools.harness.processes import wait_for


def typed_name(window, places):
    window.press(*at(places), "Return")
    window.reach("Main menu")
    return window.stored_name()


def test_each_system_has_a_code_for_the_same_keys():
    assert sorted(MAC_KEY_CODES.values()) == sorted(SCAN_CODES.values())


@pytest.mark.slow
@pytest.mark.parametrize("name", NAMES)
def test_a_name_is_typed_an_id_is_pasted_and_the_keys_play(name, windows, party):
    party.host("pong", "--players", 2, *LONG_MATCH).wait("lobby")
    window = windows("guest", prepare=layout(name))
    window.reach("Name")
    window.point(640, 100)
    assert typed_name(window, NAMES[name][0]) == NAMES[name][1]
    window.press("Down", "Right", "Return")
    window.reach("Join")
    window.display.run("xclip", "-selection", "clipboard", given=party.id)
    window.press(*at("CTRL+V"), "Return")
    window.reach("Lobby")
    window.press("Return")
    window.reach("Match")
    window.hold(*at("W"))
    see_paddle(window, RIGHT, TOP)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["ara", "es"])
@pytest.mark.parametrize("full_screen", [False, True])
def test_text_is_composed_with_the_pointer_outside_and_in_full_screen(name, full_screen, windows):
    window = windows("ada", size=(1400, 720), prepare=layout(name))
    window.reach("Name")
    window.display.xdotool("mousemove", 1399, 0)
    if full_screen:
        window.press("F11")
        wait_for(lambda: window.screenshot().getpixel((1390, 710)) != (0, 0, 0), "a full screen")
        window.find_again()
    assert typed_name(window, NAMES[name][0]) == NAMES[name][1]


@pytest.mark.slow
def test_a_key_comes_up_though_the_layout_and_shift_change_while_it_is_down(windows):
    window = windows("ada", "play", "pong", *LONG_MATCH)
    window.reach("Match")
    window.hold(*at("W SHIFT"))
    see_paddle(window, LEFT, TOP)
    window.display.run("setxkbmap", "ru")
    window.release(*at("W SHIFT"))
    window.hold(*at("S"))
    see_paddle(window, LEFT, BOTTOM)


@pytest.mark.slow
@pytest.mark.parametrize(("name", "place"), [("fr", "W"), ("us", "Z"), ("de", "Y"), ("ru", "W")])
def test_saved_azerty_still_goes_up_with_the_key_that_says_z(name, place, windows, tmp_path):
    (tmp_path / "ada").mkdir()
    (tmp_path / "ada" / "preferences.ini").write_text("first_keys = azerty\n")
    window = windows("ada", "play", "pong", *LONG_MATCH, prepare=layout(name))
    window.reach("Match")
    window.hold(*at(place))
    see_paddle(window, LEFT, TOP)
