import signal

import pytest
from PIL import ImageChops, ImageStat

from p2p_arena.ui.drawing.offscreen import render
from tests.rigs.paddles import BOTTOM, LEFT, LONG_MATCH, MIDDLE, RIGHT, TOP, see_paddle
from tools.harness.processes import wait_for

PONG_TILE, FIRST_SETTING, START_BUTTON = (750, 170), (1200, 464), (1154, 664)


def test_a_key_held_in_one_window_moves_that_paddle_in_the_other(windows):
    host, guest = windows("host"), windows("guest")
    host.take_name("Ada")
    host.press("Down", "Return")
    host.reach("Lobby")
    host.click(*PONG_TILE)
    # So many points that idling cannot end the match.
    host.click(*FIRST_SETTING)
    host.press(*["shift+Right"] * 8)

    guest.take_name("Sam")
    guest.press("Down", "Right", "Return")
    guest.reach("Join")
    guest.type(host.lobby_id().lower())
    guest.press("Return")
    guest.reach("Lobby")
    guest.press("Return")
    wait_for(lambda: host.click(*START_BUTTON) or host.screen == "Match", "the start")
    guest.reach("Match")

    see_paddle(host, RIGHT, MIDDLE)
    guest.hold("w")
    see_paddle(host, RIGHT, TOP)
    host.hold("Up")
    see_paddle(guest, LEFT, TOP)


@pytest.mark.slow
def test_two_players_at_one_keyboard_each_move_their_own_paddle(windows):
    window = windows("pair", "play", "pong", "--local", 2, *LONG_MATCH)
    window.reach("Match")
    window.hold("w")
    see_paddle(window, LEFT, TOP)
    see_paddle(window, RIGHT, MIDDLE)
    window.release("w")
    window.hold("s", "Up")
    see_paddle(window, LEFT, BOTTOM)
    see_paddle(window, RIGHT, TOP)


@pytest.mark.slow
def test_keys_are_released_when_the_window_loses_focus(windows):
    window = windows("ada", "play", "pong", *LONG_MATCH, size=(1400, 720))
    window.reach("Match")
    window.hold("w")
    see_paddle(window, LEFT, TOP)
    with window.unfocused():
        window.release("w")
    window.hold("s")
    see_paddle(window, LEFT, BOTTOM)
    window.release("s")
    window.hold("w")
    see_paddle(window, LEFT, TOP)


@pytest.mark.slow
def test_a_match_pauses_resumes_and_asks_before_it_is_left(windows):
    window = windows("ada", "play", "pong", *LONG_MATCH)
    window.reach("Match")
    window.press("Escape")
    window.reach("Paused")
    window.press("Return")
    window.reach("Match")
    window.hold("s")
    see_paddle(window, LEFT, BOTTOM)
    window.click(28, 28)
    window.reach("Paused")
    window.press("Down", "Down", "Down", "Return")
    window.reach("Leave the match?")
    window.press("Down", "Return")
    window.reach("Main menu")
    window.press("Escape", "Return")
    assert window.exit_status() == 0


def party_of_two(windows, *settings):
    host = windows("host", "host", "pong", "--players", 2, *settings)
    host.reach("Lobby")
    guest = windows("guest", "join", host.lobby_id())
    guest.reach("Lobby")
    host.press("Return")
    guest.press("Return")
    return host, guest


@pytest.mark.slow
def test_both_see_the_result_and_a_rematch_starts_when_both_ask(windows):
    host, guest = party_of_two(windows, "--ticks", 400)
    for window in (host, guest):
        window.reach("Result")
    guest.press("Return")
    host.press("Return")
    guest.reach("Match")
    guest.reach("Result")
    guest.press("Right", "Right", "Return")
    guest.reach("Lobby")


@pytest.mark.slow
def test_a_guest_cut_off_from_its_host_can_continue_alone(windows):
    host, guest = party_of_two(windows, *LONG_MATCH)
    guest.reach("Match")
    first_id = guest.lobby_id()
    host.process.send_signal(signal.SIGSTOP)
    guest.reach("Reconnecting")
    guest.press("Tab", "Return")
    guest.reach("Match")
    wait_for(lambda: guest.lobby_id() != first_id, "a new lobby ID")
    guest.hold("Up")
    see_paddle(guest, RIGHT, TOP)


@pytest.mark.slow
def test_clicks_land_on_their_controls_in_a_window_of_another_shape(windows):
    window = windows("ada", size=(1600, 600))
    window.reach("Name")
    window.fill_display()
    wait_for(lambda: window.click(770, 528) or window.screen == "Main menu", "Continue")


@pytest.mark.slow
def test_the_window_shows_what_is_drawn_off_screen(windows, players):
    ada = players("ada")
    ada.click("single")
    expected = render(ada.shell.draw)
    window = windows("sam")
    window.take_name("Sam")
    window.click(510, 368)
    window.reach("Single player")
    window.point(0, 0)

    def alike():
        return max(ImageStat.Stat(ImageChops.difference(window.screenshot(), expected)).mean) < 0.5

    wait_for(alike, "the same picture")


@pytest.mark.slow
def test_full_screen_is_still_on_after_a_restart(windows):
    def fills_display(window):
        return window.screenshot().getpixel((1590, 890)) != (0, 0, 0)

    window = windows("ada", size=(1600, 900))
    window.reach("Name")
    assert not fills_display(window)
    window.press("F11")
    wait_for(lambda: fills_display(window), "a full screen")
    window.close()
    again = windows("ada", size=(1600, 900))
    wait_for(lambda: fills_display(again), "a full screen after the restart")
