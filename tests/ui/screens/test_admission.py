import pytest

from p2p_arena.party.lobby.requests import SetOpen
from p2p_arena.party.roster.requests import AnswerApplicant, SetLocked
from p2p_arena.party.roster.types import Applicant, Person
from p2p_arena.peer.api.commands import MakeHost
from tools.harness.posing import PosedMatch, posed_party, posed_with, visit, wait

PARTY = posed_with(posed_party("pong", ["Ada", "Sam"]), locked=True)
SAM = PARTY.roster.members[1].id
EVE = Applicant("e" * 12, "Eve")


@pytest.fixture
def ada(players):
    return players("Ada")


def toasts(player, monkeypatch):
    told = []
    monkeypatch.setattr(player.shell, "toast", told.append)
    return told


def test_host_locks_opens_and_unlocks_with_one_control(ada):
    runner = visit(ada.shell, posed_party("pong", ["Ada"]))
    wait(ada.shell, 0.1)
    ada.click("open", across=0.05)
    ada.click("open", across=0.95)
    runner.pose(party=PARTY)
    wait(ada.shell, 0.1)
    ada.click("open", across=0.95)
    assert runner.commands == [SetLocked(True), SetOpen(True), SetLocked(False)]


def test_host_is_asked_and_a_stray_enter_does_not_answer(ada):
    runner = visit(ada.shell, posed_with(PARTY, applicants=(EVE,)))
    wait(ada.shell, 0.1)
    assert ada.top.message == "Eve wants to join."
    ada.press("ENTER", "SPACE")
    ada.click("Let them in")
    assert runner.commands == [AnswerApplicant(EVE.peer, "Eve", True)]


def test_host_in_a_match_is_told_and_plays_on(ada, monkeypatch):
    match = PosedMatch(ada.shell, PARTY)
    wait(ada.shell, 0.1)
    told = toasts(ada, monkeypatch)
    match.party = posed_with(match.party, applicants=(EVE,))
    match.pose()
    wait(ada.shell, 0.1)
    assert ada.top.title == "Match" and told == ["Eve wants to join. You can answer in a pause."]


def test_guest_is_told_that_the_host_is_asked_and_has_said_no(ada, monkeypatch):
    runner, told = visit(ada.shell, PARTY, 1), toasts(ada, monkeypatch)
    asked = posed_with(PARTY, applicants=(Applicant(SAM, "Cy", Person("c" * 16, "Cy")),))
    for party in (PARTY, asked, PARTY):
        runner.pose(party=party)
        wait(ada.shell, 0.1)
        assert ada.top.title == "Lobby"
    assert told == ["The host is asked to let Cy in", "The host has not let Cy in"]


def test_stranger_sees_why_they_wait(ada):
    visit(ada.shell, None).pose(status="applying")
    wait(ada.shell, 0.1)
    assert "locked" in ada.top.message and "Cancel" in ada.controls


def test_host_makes_a_guest_host_from_their_tile(ada):
    runner = visit(ada.shell, PARTY)
    wait(ada.shell, 0.1)
    ada.click(f"kick {SAM}")
    ada.click("Make host")
    assert runner.commands == [MakeHost(SAM)] and ada.top.title == "Lobby"
