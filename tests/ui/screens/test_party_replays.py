"""Replays and desyncs, from within a party."""

from pathlib import Path

import pytest

from p2p_arena.party.fold import fold, with_result
from p2p_arena.party.match.requests import Ended
from p2p_arena.party.match.types import Result
from p2p_arena.peer.api.commands import Hold, Leave
from p2p_arena.peer.api.events import Desynced
from p2p_arena.store.replays import selftest_path
from p2p_arena.ui.drawing.offscreen import render
from p2p_arena.ui.events import Dropped
from tools.harness.posed_replays import posed_case
from tools.harness.posing import PosedMatch, posed_party, posed_with, wait


@pytest.fixture
def ada(players):
    return players("Ada")


@pytest.fixture
def match(ada):
    posed = PosedMatch(ada.shell, posed_party("pong", ["Ada", "Sam"]))
    wait(ada.shell, 4, posed.step)
    return posed


def end(ada, match):
    result = Result(match.party.match.id, "pong", 0, 240, 0, ())
    match.runner.pose(party=with_result(fold(match.party, Ended(result))))
    wait(ada.shell, 2)


def test_desync_notice_has_the_whole_path_stays_a_while_and_takes_no_keys(ada, match):
    def foot():
        return render(ada.shell.draw, (320, 180)).crop((40, 174, 280, 180))

    match.runner.file = Path("/home", "deep" * 60, "match.desync")
    bare = foot()
    match.runner.events.append(Desynced(posed_case("pong", 300, "")))
    wait(ada.shell, 12)
    notice = ada.shell.screen.desync
    assert "".join(notice.path_lines) == str(match.runner.file) and "Sam" in notice.headline
    assert foot() != bare
    ada.press("W")
    assert any(isinstance(command, Hold) and command.word for command in match.runner.commands)
    wait(ada.shell, 4)
    assert foot() == bare


def test_unseated_player_is_told_why_once_and_lands_in_the_lobby(ada, match):
    match.pose(unseated=(match.runner.snapshot.me,))
    match.runner.pose(frame=None)
    wait(ada.shell, 0.1)
    ada.press("SPACE")
    assert "Your build of the game plays differently" in ada.top.message
    wait(ada.shell, 1)
    ada.press("ENTER")
    wait(ada.shell, 1)
    assert ada.top.title == "Lobby"


def test_void_match_says_so(ada, match):
    end(ada, match)
    assert ada.top.verdict == "The match is void"
    render(ada.shell.draw, (320, 180))


def test_watching_keeps_the_player_in_the_party_until_the_next_match_calls(ada, match):
    match.runner.file = selftest_path("pong")
    end(ada, match)
    ada.click("watch")
    ada.reach("Replay")
    assert not ada.controls["take over"].enabled
    ada.press("ESCAPE")
    assert ada.top.title == "Result"
    ada.click("watch")
    ada.reach("Replay")
    match.party = posed_with(match.party, result=None)
    match.pose(id="f" * 16)
    wait(ada.shell, 0.1)
    assert ada.top.title == "Match" and Leave() not in match.runner.commands


def test_replay_dropped_on_a_live_match_does_not_end_it(ada, match):
    ada.send(Dropped((selftest_path("pong"),)))
    assert ada.top.title == "Match" and "once this match is over" in ada.shell.toasts.shown[0][0]
