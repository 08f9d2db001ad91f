from itertools import combinations

import pytest
from msgspec.structs import replace

from p2p_arena.games.pong.view import PongKey
from p2p_arena.party.lobby.requests import Configure, Say
from p2p_arena.party.match.requests import SetPaused, Start
from p2p_arena.party.roster.requests import SetReady
from p2p_arena.peer.api.commands import ContinueAlone, Hold, Leave
from p2p_arena.ui.drawing.offscreen import render
from p2p_arena.ui.events import FocusLost, KeyDown
from p2p_arena.ui.games.registry import PRESENTATIONS
from p2p_arena.ui.games.stage import Stage
from p2p_arena.ui.geometry import SCREEN
from tools.debug.screenshots import tours
from tools.debug.screenshots.cups import cups
from tools.debug.screenshots.people import people
from tools.harness.posing import PosedMatch, posed_party, posed_with, visit, wait

PARTY = posed_party("pong", ["Ada", "Sam", "Kim"])


@pytest.fixture
def ada(players):
    return players("ada")


def test_a_guest_gets_ready_and_chats_but_changes_no_setting(ada):
    runner = visit(ada.shell, PARTY, me=2)
    for name in ("ready", "setting points", "chat"):
        ada.click(name)
    ada.type("hi all")
    ada.press("ENTER", "ENTER")
    assert runner.commands == [SetReady(True), Say("hi all")]
    assert not any(name.startswith(("kick", "start")) for name in ada.controls)


def test_two_quick_clicks_on_a_setting_both_count(ada):
    runner = visit(ada.shell, PARTY)
    ada.click("setting points", across=0.9)
    ada.click("setting points", across=0.9)
    assert runner.commands[-1] == Configure("pong", {"points": 15}, 0)


def test_no_start_can_be_forced_during_a_join_timer_and_the_button_says_why(ada):
    members = (*PARTY.roster.members[:2], replace(PARTY.roster.members[2], newcomer=True))
    runner = visit(ada.shell, posed_with(PARTY, members=members))
    ada.click("start")
    assert not runner.commands and "Kim" in ada.controls["start"].hint
    runner.pose(party=PARTY)
    wait(ada.shell, 0.1)
    ada.click("start")
    assert runner.commands == [Start(force=True)]


def test_keys_are_released_by_lost_focus_and_by_a_pause(ada):
    match = PosedMatch(ada.shell, PARTY)
    wait(ada.shell, 0.1)
    ada.send(KeyDown("W"), FocusLost(), KeyDown("S"))
    match.pose(paused_by="Sam")
    wait(ada.shell, 0.1)
    assert match.runner.commands == [Hold(0, word) for word in (0, PongKey.UP, 0, PongKey.DOWN, 0)]
    assert "Sam" in ada.top.message


@pytest.mark.parametrize("pauser", ["Sam", "Ada"])
def test_fire_does_not_undo_a_pause_until_it_has_been_left_alone(ada, pauser):
    match = PosedMatch(ada.shell, PARTY)
    wait(ada.shell, 0.1)
    ada.press("SPACE")
    match.pose(paused_by=pauser)
    for _ in range(10):
        wait(ada.shell, 0.5)
        ada.press("SPACE")
    assert SetPaused(False) not in match.runner.commands
    wait(ada.shell, 1)
    ada.press("SPACE")
    assert match.runner.commands[-1] == SetPaused(False)


def test_a_spectator_opens_a_menu_without_pausing_the_others(ada):
    match = PosedMatch(ada.shell, PARTY, me=2)
    wait(ada.shell, 0.1)
    ada.press("W", "ESCAPE")
    assert "Leave" in ada.controls and not match.runner.commands


def test_closing_the_window_in_a_match_asks_first(ada):
    match = PosedMatch(ada.shell, PARTY)
    wait(ada.shell, 0.1)
    ada.shell.screen.ask_to_quit()
    assert not ada.shell.quitting
    ada.click("Leave")
    ada.shell.close()
    assert ada.shell.quitting and match.runner.commands[-1] == Leave()


def test_reconnecting_names_who_is_missing_and_a_fire_key_does_not_split_the_party(ada):
    runner = visit(ada.shell, PARTY)
    runner.pose(status="reconnecting", awaited=("Sam", "Kim"))
    wait(ada.shell, 1)
    ada.press("SPACE", "UP", "ENTER", "DOWN", "LEFT", "SPACE")
    assert "Sam and Kim" in ada.top.message and not runner.commands
    ada.press("TAB", "ENTER")
    assert runner.commands == [ContinueAlone()]


def test_a_change_of_host_in_a_pause_leaves_it_resumable(ada):
    match = PosedMatch(ada.shell, PARTY, me=2)
    match.pose(paused_by="Sam")
    wait(ada.shell, 0.1)
    assert "Resume" not in ada.controls
    match.party = posed_with(match.party, term=replace(PARTY.term, host=PARTY.roster.members[2].id))
    match.pose()
    wait(ada.shell, 0.1)
    ada.click("Resume")
    assert match.runner.commands == [SetPaused(False)]


def every_screen(shell):
    yield from tours.menus(shell)
    for game in PRESENTATIONS:
        yield from tours.lobbies(shell, game)
    yield from tours.matches(shell, "pong")
    yield from cups(shell, "sixteen", tours.LONG_NAMES)
    yield from people(shell, "long", tours.LONG_NAMES)


def test_controls_never_overlap_or_leave_the_canvas(ada):
    for name in every_screen(ada.shell):
        wait(ada.shell, 0.02)
        controls = ada.top.controls()
        assert len(ada.controls) == len(controls), name
        assert all(c.rect.overlap(SCREEN) == pytest.approx(c.rect) for c in controls), name
        for one, other in combinations(controls, 2):
            shared = one.rect.overlap(other.rect)
            assert not shared.width * shared.height, (name, one.id, other.id)


@pytest.mark.slow
def test_every_screen_renders_to_a_picture_of_its_own():
    pictures = dict(tours.screenshots((640, 360)))
    assert {"name", "menu", "join", "pong-result"} <= pictures.keys()
    assert len({picture.tobytes() for picture in pictures.values()}) > 0.9 * len(pictures)
    assert all(picture.getcolors(100) is None for picture in pictures.values())


def test_a_paused_match_is_drawn_once_behind_its_dialog(ada, monkeypatch):
    match, drawn = PosedMatch(ada.shell, PARTY), []
    monkeypatch.setattr(Stage, "draw", lambda stage, canvas: drawn.append(stage))
    match.pose(paused_by="Sam")
    for _ in range(3):
        wait(ada.shell, 0.1)
        render(ada.shell.draw, (160, 90))
    assert len(drawn) == 1


def test_the_main_menu_is_one_question_away_from_a_result(ada):
    match = PosedMatch(ada.shell, posed_with(PARTY, settings={"points": 1}))
    wait(ada.shell, 0.1)
    match.finish()
    wait(ada.shell, 2)
    ada.click("home")
    ada.click("Leave")
    assert ada.top.title == "Main menu" and match.runner.commands[-1] == Leave()


def test_settings_give_way_when_another_player_resumes(ada):
    match = PosedMatch(ada.shell, PARTY)
    match.pose(paused_by="Sam")
    wait(ada.shell, 0.1)
    ada.click("Controls")
    ada.click("Settings")
    match.pose(paused_by=None)
    wait(ada.shell, 0.1)
    assert ada.top.title == "Match"


def test_a_fire_key_does_not_skip_the_result(ada):
    match = PosedMatch(ada.shell, posed_with(PARTY, settings={"points": 1}))
    wait(ada.shell, 0.1)
    match.finish()
    wait(ada.shell, 1.7, lambda: ada.press("SPACE"))
    assert ada.top.title == "Result" and SetReady(True) not in match.runner.commands


def test_practice_alone_ends_on_its_score(ada):
    match = PosedMatch(ada.shell, posed_party("practice", ["Ada"]))
    wait(ada.shell, 0.1)
    match.finish()
    wait(ada.shell, 1.7)
    hits = match.party.result.finishers[0].placing.score
    assert ada.top.verdict == ("1 hit" if hits == 1 else f"{hits} hits")


def test_a_long_notice_gives_way_once_it_has_been_read(ada):
    ada.shell.toast("A long story. " * 20)
    for seconds, left in ((1, 1), (3, 0)):
        wait(ada.shell, seconds)
        ada.press("ESCAPE")
        assert len(ada.shell.toasts.shown) == left
