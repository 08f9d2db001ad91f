import pytest

from p2p_arena.games.artillery.orders import ArtilleryKey
from p2p_arena.games.pong.view import PongKey
from p2p_arena.games.tanks.view import TanksKey
from p2p_arena.party.match.requests import SetPaused
from p2p_arena.peer.api.commands import Hold
from tests.rigs.pads import PluggedPad
from tools.harness.posing import PosedMatch, posed_party, wait


@pytest.fixture
def ada(players):
    return players("ada")


def playing(ada, game, local=1):
    party = posed_party(game, ["Ada"], people=local)
    match = PosedMatch(ada.shell, party)
    wait(ada.shell, 3.2, match.step)
    return match


def words(match):
    return {c.slot: c.word for c in match.runner.commands if isinstance(c, Hold)}


def test_a_stick_near_its_edge_does_not_chatter_and_unplugging_lets_go(ada):
    gamepads = ada.shell.gamepads
    pad, match = PluggedPad(gamepads), playing(ada, "pong")
    match.runner.commands.clear()
    for lean in (-0.2, -0.55, -0.45, -0.55, -0.45):
        pad.move("lefty", lean)
    gamepads.on_disconnect(pad.controller)
    assert match.runner.commands == [Hold(0, PongKey.UP), Hold(0, 0)]
    assert ada.shell.gamepads.count == 0


def test_each_pad_drives_its_own_tank_and_start_pauses(ada):
    match, gamepads = playing(ada, "tanks", local=2), ada.shell.gamepads
    first, second = PluggedPad(gamepads), PluggedPad(gamepads)
    wait(ada.shell, 0.1)
    first.move("righttrigger", 1)
    first.move("leftx", -1)
    second.hold("a")
    assert words(match) == {0: TanksKey.FORWARD | TanksKey.LEFT, 1: TanksKey.FIRE}
    second.press("start")
    assert match.runner.commands[-1] == SetPaused(True)


def test_a_pad_aims_and_fires_a_cannon(ada):
    pad = PluggedPad(ada.shell.gamepads)
    match = playing(ada, "practice")
    scene, (mapper,) = ada.top.stage.scene, ada.top.stage.mappers
    before = mapper.aim(scene)
    pad.press("dpleft", "dpleft", "dpdown", "a")
    assert mapper.aim(scene) == before._replace(angle=before.angle + 2, power=before.power - 1)
    assert words(match)[0] & ArtilleryKey.FIRE


def test_an_xinput_pad_needs_no_mapping(ada):
    """pyglet makes it with a name and a GUID alone, and it sends its own events."""
    pad = PluggedPad(ada.shell.gamepads, known=False, guid="XINPUTCONTROLLER")
    match = playing(ada, "tanks")
    pad.controller.dispatch_event("on_button_press", pad.controller, "a")
    assert words(match) == {0: TanksKey.FIRE}
