import json

from p2p_arena.games.tanks.view import TanksKey
from p2p_arena.peer.api.commands import Hold
from p2p_arena.store.gamepads import GamepadFile
from p2p_arena.ui.events import KeyDown
from p2p_arena.ui.screens.settings.pad_setup import STEPS
from tests.rigs.pads import PluggedPad
from tools.harness.posing import PosedMatch, posed_party, wait


def set_up(ada, pad):
    """The stick, a hat, three buttons, and a trigger that rests at one end of its axis."""
    ada.click("Settings")
    ada.click("gamepad")
    moves = [("lefty", -1, 0), ("lefty", 1, 0), ("leftx", -1, 0), ("leftx", 1, 0)]
    moves += [("hat", 0, 8), ("hat", 4, 8), ("hat", 6, 8), ("hat", 2, 8)]
    moves += [("x", True, False), ("x", True, False), ("a", True, False), *[None] * 5]
    moves += [("righttrigger", 0.1, 0.5, 1, 1, 0.5, 0), None, ("start", True, False)]
    assert len(moves) == len(STEPS) + 1
    for move in moves:
        for value in move[1:] if move else ():
            pad.move(move[0], value)
            wait(ada.shell, 0.3 if value == 1 else 0.02)
        if not move:
            ada.send(KeyDown("ENTER"))
        wait(ada.shell, 0.3)


def test_an_unknown_pad_is_announced_mapped_and_remembered(players):
    ada = players("ada")
    pad = PluggedPad(ada.shell.gamepads, known=False)
    assert (ada.shell.gamepads.count, ada.shell.gamepads.unmapped) == (0, 1)
    assert "Set it up in Settings" in ada.shell.toasts.shown[0][0]
    set_up(ada, pad)
    assert ada.shell.gamepads.count == 1 and not ada.top.reads_buttons

    again = players("ada")
    pad = PluggedPad(again.shell.gamepads, known=False)
    match = PosedMatch(again.shell, posed_party("tanks", ["Ada"]))
    wait(again.shell, 3.2, match.step)
    pad.move("righttrigger", 1)
    pad.move("hat", 6)
    pad.hold("x")
    assert match.runner.commands[-1] == Hold(0, TanksKey.FORWARD | TanksKey.LEFT | TanksKey.FIRE)
    again.shell.gamepads.on_disconnect(pad.controller)
    assert match.runner.commands[-1] == Hold(0, 0)


def test_a_known_pad_follows_its_new_mapping_alone(players):
    ada = players("ada")
    pad = PluggedPad(ada.shell.gamepads)
    set_up(ada, pad)
    assert ada.top.title == "Settings"
    pad.press("a")
    assert ada.top.title == "Main menu"


def test_a_newer_or_damaged_file_is_never_overwritten(tmp_path):
    path, newer = tmp_path / "gamepads.json", json.dumps({"version": 2, "pads": []})
    path.write_text(newer)
    file = GamepadFile(tmp_path)
    file.keep("0300abcd", {"0": "A"})
    assert path.read_text() == newer and "newer version" in file.warnings[0] and file.mappings
    path.write_text("{")
    assert "damaged" in GamepadFile(tmp_path).warnings[0]
    assert (tmp_path / "gamepads.json.damaged-1").read_text() == "{"
