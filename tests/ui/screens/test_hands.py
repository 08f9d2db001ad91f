"""Everything can be done with the keyboard alone, the mouse alone, or a gamepad alone."""

import pytest

from p2p_arena.games.registry import GAMES
from p2p_arena.ui.games.registry import PRESENTATIONS
from p2p_arena.ui.replays.timeline import Timeline
from p2p_arena.ui.widgets.button import Button
from p2p_arena.ui.widgets.field import Field
from p2p_arena.ui.widgets.scroll import ScrollBar
from p2p_arena.ui.widgets.stepper import Stepper
from tests.rigs.pads import PluggedPad
from tests.rigs.screens import Player
from tools.debug.screenshots import tours
from tools.debug.screenshots.cups import cups
from tools.debug.screenshots.people import people
from tools.harness.posing import wait


class Keyboard:
    NEXT, PRESS, DOWN, PAUSE = "TAB", "ENTER", "DOWN", "ESCAPE"

    def __init__(self, player):
        self.player = player
        self.press = player.press

    def go_to(self, name):
        for _ in range(len(self.player.controls) + 1):
            if self.player.top.form.focus == name:
                return
            self.press(self.NEXT)
        pytest.fail(f"the focus never comes to {name!r}")

    def use(self, name):
        if name == "pause":
            self.press(self.PAUSE)
        else:
            self.go_to(name)
            self.press(self.PRESS)

    def scroll(self, name):
        self.go_to(name)
        self.press(self.DOWN)


class Gamepad(Keyboard):
    NEXT, PRESS, DOWN, PAUSE = "rightshoulder", "a", "dpdown", "start"

    def __init__(self, player):
        self.player = player
        self.press = PluggedPad(player.shell.gamepads).press


class Mouse:
    def __init__(self, player):
        self.use = player.click
        self.scroll = lambda name: player.click(name, down=0.99)


class PlayerAtTheFront(Player):
    @property
    def top(self):
        """The viewer keeps its dialog to itself."""
        return getattr(super().top, "dialog", None) or super().top


@pytest.fixture(params=[Keyboard, Mouse, Gamepad])
def hand(request):
    return request.param


def every_screen(shell):
    yield from tours.menus(shell)
    yield from tours.replays(shell)
    yield from tours.desyncs(shell)
    for game in PRESENTATIONS:
        yield from tours.lobbies(shell, game)
        if GAMES[game].seatless:
            yield from tours.raffles(shell, game, counts=(30,))
    yield from tours.matches(shell, "pong")
    yield from tours.lobbies(shell, "cup")
    yield from cups(shell, "two", ["Ada", "Sam"])
    yield from people(shell, "long", tours.LONG_NAMES)


@pytest.mark.slow
def test_every_control_of_every_screen_can_be_worked(players, hand, monkeypatch):
    ada, worked, seen = PlayerAtTheFront(players("ada").shell), [], set()
    hand = hand(ada)
    for screen in every_screen(ada.shell):
        wait(ada.shell, 1)
        if ada.top.reads_buttons or ada.shell.onscreen:
            continue
        focus = ada.top.form.focus
        with monkeypatch.context() as patch:
            # Noted and not carried out, so that the screen stays for the next control.
            for kind, method in ((Button, "activate"), (Stepper, "_step"), (Field, "activate")):
                patch.setattr(kind, method, lambda control, *_: worked.append(control.id))
            patch.setattr(Field, "click", Field.activate)
            for method in ("activate", "drag"):
                patch.setattr(Timeline, method, Field.activate)
            for name in [name for name, control in ada.controls.items() if control.enabled]:
                if isinstance(bar := ada.controls[name], ScrollBar):
                    first, bar.rows.first = bar.rows.first, 0
                    hand.scroll(name)
                    assert bar.rows.first > 0, (screen, name)
                    bar.rows.first = first
                else:
                    worked.clear()
                    hand.use(name)
                    if ada.shell.onscreen:
                        hand.press("start")
                    assert worked == [name], screen
                seen.add(ada.top.title)
        ada.top.form.focus = focus
    assert seen >= {"Name", "Main menu", "Join", "Lobby", "Paused", "Result", "High scores"}


def test_the_way_from_the_main_menu_into_a_match_and_back(players, hand):
    ada = players("ada")
    hand = hand(ada)
    for name, screen in [
        ("Change name", "Name"),
        ("continue", "Main menu"),
        ("High scores", "High scores"),
        ("back", "Main menu"),
        ("join", "Join"),
        ("back", "Main menu"),
        ("single", "Single player"),
        ("tanks", "Lobby"),
        ("own settings", "Settings"),
        ("back", "Lobby"),
        ("start", "Match"),
        ("pause", "Paused"),
        ("Controls", "Controls"),
        ("Back", "Paused"),
        ("Leave", "Leave the match?"),
        ("Leave", "Main menu"),
    ]:
        hand.use(name)
        ada.reach(screen)
    hand.use("Quit")
    assert ada.shell.quitting
