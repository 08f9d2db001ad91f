from dataclasses import replace

import pytest

from p2p_arena.party.lobby.requests import Say
from p2p_arena.party.lobby.seating import players_of
from p2p_arena.party.lobby.types import Plan
from p2p_arena.party.refusals import Rule
from p2p_arena.party.roster.requests import (
    AnswerApplicant,
    Arrive,
    Depart,
    Kick,
    KickPerson,
    SetLocked,
)
from p2p_arena.party.roster.types import Person
from p2p_arena.peer.api.commands import CreateParty, JoinParty, Leave
from p2p_arena.peer.api.events import Failure, RequestDenied
from tests.rigs.scenes import gathered
from tools.harness.virtual.lan import VirtualLan

CY = Person("c" * 16, "Cy", slot=1)


@pytest.fixture
def lan():
    lan = gathered(3)
    lan.machines[0].command(SetLocked(True))
    lan.run(0.2)
    return lan


def answer(lan, yes):
    (host,) = lan.hosts
    (applicant,) = host.party.roster.applicants
    host.command(AnswerApplicant(applicant.peer, applicant.name, yes))
    lan.run(2)


def names(lan):
    return [player.name for player in players_of(lan.hosts[0].party)]


def failures(machine):
    return [failure.code for failure in machine.reported(Failure)]


def test_stranger_who_was_let_in_as_the_host_died_can_be_the_one_whom_all_reach(lan):
    host, first, second = lan.machines
    stranger = lan.join("Eve")
    lan.run_until(lambda: host.party.roster.applicants and stranger.snapshot.status == "applying")
    host.command(AnswerApplicant(stranger.identity.peer, "Eve", True))
    lan.run_until(lambda: all(m.party.roster.applicants[0].answer for m in (first, second)))
    host.kill()
    lan.isolate(stranger)
    stranger.browse()
    lan.run_until(lambda: lan.together and stranger.hosting, within=10, step=0.1)
    assert names(lan)[-1] == "Eve" and stranger.party.roster.locked


@pytest.mark.parametrize("yes", [True, False])
def test_stranger_waits_with_nothing_of_the_log_for_as_long_as_the_host_takes(lan, yes):
    lan.machines[1].command(Say("a secret"))
    stranger = lan.join("Eve")
    lan.run(40)
    assert stranger.snapshot.status == "applying" and not stranger.has_log
    assert [each.name for each in lan.machines[2].party.roster.applicants] == ["Eve"]
    answer(lan, yes)
    assert ("Eve" in names(lan), failures(stranger)) == (yes, [] if yes else ["locked"])
    lan.run(5)
    assert lan.hosts[0].party.roster.applicants == () and lan.hosts[0].party.roster.locked


def test_kick_locks_the_lobby_so_a_fresh_home_folder_does_not_get_back_in():
    lan = gathered(3)
    host, guest, _ = lan.machines
    host.command(Kick(guest.identity.peer))
    lan.run(2)
    again = lan.join("Peer 2")
    lan.run(10)
    assert failures(guest) == ["kicked"] and not again.has_log
    host.command(SetLocked(False))
    lan.run(2)
    assert again.snapshot.status == "live"


def test_member_comes_back_to_a_locked_lobby_but_brings_nobody_new(lan):
    guest = lan.machines[1]
    guest.command(Leave())
    lan.run(2)
    guest.identity = replace(guest.identity, local=2)
    lan.restart(guest)
    lan.run(2)
    assert names(lan) == ["Peer 1", "Peer 2", "Peer 3"] and lan.together


def test_lock_and_the_wait_outlast_the_host(lan):
    stranger = lan.join("Eve")
    lan.run(2)
    lan.machines[0].kill()
    lan.run(8)
    assert not stranger.has_log and failures(stranger) == []
    answer(lan, True)
    assert "Eve" in names(lan)


def test_stranger_who_gives_up_is_taken_off_the_list(lan):
    stranger = lan.join("Eve")
    lan.run(2)
    stranger.kill()
    lan.run(5)
    assert lan.hosts[0].party.roster.applicants == ()


@pytest.mark.parametrize("yes", [True, False])
def test_somebody_else_needs_the_hosts_yes_and_one_who_was_there_does_not(lan, yes):
    guest = lan.machines[1]
    (first,) = guest.identity.people
    guest.command(Arrive(CY, replacing=first.id))
    lan.run(1)
    assert "Cy" not in names(lan)
    answer(lan, yes)
    assert names(lan)[1] == ("Cy" if yes else "Peer 2")
    guest.command(Depart(CY.id if yes else first.id))
    guest.command(Arrive(first))
    lan.run(1)
    assert names(lan)[1] == "Peer 2"


def test_kicked_person_cannot_come_back_as_somebody_else_at_a_friends_computer():
    lan = gathered(2)
    host, guest = lan.machines
    guest.command(Arrive(CY))
    lan.run(0.5)
    host.command(KickPerson(CY.id))
    lan.run(0.5)
    guest.command(Arrive(Person("d" * 16, "Not Cy", slot=1)))
    lan.run(1)
    assert names(lan) == ["Peer 1", "Peer 2"]


def test_yes_is_only_for_the_request_that_the_host_saw_and_only_the_host_gives_it(lan):
    host, guest, _ = lan.machines
    for person in (CY, Person("d" * 16, "Di", slot=1)):
        guest.command(Arrive(person))
    lan.run(0.5)
    host.command(AnswerApplicant(guest.identity.peer, "Cy", True))
    guest.command(AnswerApplicant(guest.identity.peer, "Di", True))
    guest.command(SetLocked(False))
    lan.run(0.5)
    assert host.reported(RequestDenied) == [RequestDenied(Rule.NOT_APPLYING)]
    assert guest.reported(RequestDenied) == [RequestDenied(Rule.HOST_ONLY)] * 2
    assert len(names(lan)) == 3


@pytest.mark.parametrize("game", ["pong", "roulette"])
def test_planned_lock_comes_with_the_first_start_and_a_headless_host_says_no(game):
    lan = VirtualLan()
    host = lan.host("Ada", CreateParty(game, plan=Plan(2, lock=True)), unattended=True)
    guest = lan.join("Bob", unattended=True)
    lan.run_until(lambda: host.party.playing)
    stranger = lan.join("Eve")
    guest.command(Arrive(CY))
    lan.run(1)
    assert failures(stranger) == ["locked"] and guest.running
    assert host.party.roster.applicants == () and "Cy" not in names(lan)


def test_unlocking_lets_in_the_person_who_was_waiting(lan):
    lan.machines[1].command(Arrive(CY))
    lan.run(0.5)
    lan.machines[0].command(SetLocked(False))
    lan.run(0.5)
    assert "Cy" in names(lan)


def knows_the_secret(machine):
    return "a secret" in [line.text for line in machine.log.party.lobby.chat]


def with_one_cut_off(peers, seed):
    """The last has the lowest ID, so the others would choose it as their next host."""
    lan = VirtualLan(seed)
    lan.host()
    guests = [lan.add(f"Guest {number}") for number in range(peers - 1)]
    guests[-1].identity = replace(guests[-1].identity, peer="0" * 12)
    for guest in guests:
        guest.start(JoinParty(lan.lobby_id))
    lan.run(2)
    lan.partition(guests[-1:])
    lan.run(3)
    return lan


@pytest.mark.parametrize("seed", range(3))
def test_stranger_whom_a_cut_off_guest_took_in_gets_no_further(seed):
    lan = with_one_cut_off(3, seed)
    host, guest, stale = lan.machines
    host.command(SetLocked(True))
    guest.command(Say("a secret"))
    lan.run(1)
    stranger = lan.join("Eve")
    lan.blocked.clear()
    lan.partition([stale, stranger])
    lan.run(3)
    assert stranger.has_log
    host.kill()
    lan.blocked.clear()
    lan.run(10)
    assert "Eve" not in names(lan) and not knows_the_secret(stranger) and knows_the_secret(stale)


@pytest.mark.parametrize("seed", range(3))
def test_computer_that_was_kicked_while_cut_off_gets_no_later_log_and_is_told(seed):
    lan = with_one_cut_off(4, seed)
    host, guest, _, kicked = lan.machines
    host.command(Kick(kicked.identity.peer))
    lan.run(1)
    guest.command(Say("a secret"))
    lan.run(1)
    host.kill(silently=True)
    lan.blocked.clear()
    lan.run(10)
    assert failures(kicked) == ["kicked"] and not knows_the_secret(kicked) and lan.together
