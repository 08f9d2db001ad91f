"""What an evening brings beside plain faults: sleep, new addresses, other flags, lost pausers."""

from dataclasses import replace

import pytest

from p2p_arena.party.lobby.requests import Say
from p2p_arena.party.lobby.types import Plan
from p2p_arena.party.match.requests import SetPaused
from p2p_arena.party.roster.requests import SetReady
from p2p_arena.peer.api.commands import CreateParty, Leave
from p2p_arena.peer.api.events import Failure, MatchEnded, SeatChanged
from tests.rigs.scenes import gathered, playing, start_match, ticks_in
from tools.harness.virtual.lan import VirtualLan


def test_heir_that_was_a_full_preview_ahead_plays_on_at_once():
    lan = playing(2)
    host, guest = lan.machines
    host.frozen = True
    lan.run(0.5)
    host.frozen = False
    host.command(Leave())
    lan.run_until(lambda: guest.hosting, within=1)
    assert ticks_in(lan, guest, 1) == pytest.approx(60, abs=2)
    assert guest.reported(SeatChanged) == [SeatChanged("Peer 1", bot=True)]


def test_nobody_waits_for_a_player_who_came_back_as_a_spectator():
    lan = playing(2)
    host, guest = lan.machines
    guest.kill()
    guest.identity = replace(guest.identity, local=0)
    lan.restart(guest)
    lan.run_until(lambda: lan.together)
    lan.run(0.5)
    assert host.party.match.stand_ins == (1,)
    assert ticks_in(lan, host, 1) == pytest.approx(60, abs=2)


def test_nobody_waits_after_a_pause_for_a_player_who_went_away_during_it():
    lan = playing(2)
    host, guest = lan.machines
    host.command(SetPaused(True))
    guest.kill(silently=True)
    lan.run(60)
    host.command(SetPaused(False))
    lan.run(3.5)
    assert ticks_in(lan, host, 1) == pytest.approx(60, abs=2)


def test_host_of_two_whose_address_changed_is_found_where_it_asks_from():
    lan = playing(2)
    host, guest = lan.machines
    lan.multicast = False
    lan.move(host)
    lan.run(3)
    lan.run_until(lambda: lan.together, within=3)
    assert lan.hosts == [host] and ticks_in(lan, guest, 1) > 50


def test_unattended_peer_that_slept_for_minutes_goes_back_to_its_party():
    lan = gathered(2)
    sleeper = lan.join("Sleeper", unattended=True)
    lan.run(1)
    sleeper.frozen = True
    lan.run(120)
    sleeper.thaw()
    lan.run(3)
    assert sleeper.reported(Failure) == [] and sleeper.running and lan.together


@pytest.mark.parametrize("goes", [lambda m: m.kill(), lambda m: m.command(Leave())])
def test_unattended_host_resumes_once_whoever_paused_has_gone(goes):
    lan = VirtualLan()
    host = lan.host(
        found=CreateParty("pong", plan=Plan(last_tick=600, start_with=2)), unattended=True
    )
    guest = lan.join("Guest")
    guest.command(SetReady(True))
    lan.run_until(lambda: host.party.live_match)
    lan.run(1)
    guest.command(SetPaused(True))
    lan.run(1)
    assert ticks_in(lan, host, 15) == 0
    goes(guest)
    lan.run_until(lambda: host.reported(MatchEnded))


def test_newcomer_to_a_party_with_no_majority_is_told_so():
    lan = gathered(3)
    for machine in lan.machines[:2]:
        machine.kill(silently=True)
    lan.run(3)
    late = lan.join("Late")
    lan.run_until(lambda: not late.running, within=35)
    (failure,) = late.reported(Failure)
    assert failure.code == "lost" and "Continue without them" in failure.message


@pytest.mark.parametrize("clock_runs", [True, False])
def test_guest_that_wakes_before_its_network_does_not_outrank_the_party(clock_runs):
    lan = gathered(2)
    host, sleeper = lan.machines
    sleeper.frozen = True
    lan.run(60)
    lan.join("Late").command(Say("the whole evening"))
    lan.run(2)
    if not clock_runs:
        sleeper.stop_clock_for(62)
    lan.partition([sleeper], one_way=True)
    sleeper.thaw()
    lan.run(5)
    assert lan.hosts == [host]
    lan.heal()
    lan.run_until(lambda: lan.together, within=3)
    assert [line.text for line in sleeper.party.lobby.chat] == ["the whole evening"]


def test_match_after_a_sleep_has_the_right_date():
    lan = gathered(1)
    (host,) = lan.machines
    began = host.now
    host.frozen = True
    lan.run(3600)
    host.stop_clock_for(3600)
    host.thaw()
    assert start_match(lan).hosts[0].party.match.date == pytest.approx(began + 3600, abs=2)


def test_guest_whose_clock_stood_still_is_back_at_once_on_waking():
    lan = gathered(2)
    host, sleeper = lan.machines
    sleeper.frozen = next(iter(sleeper.links.values())).deaf = True
    lan.run(60)
    sleeper.stop_clock_for(60)
    sleeper.thaw()
    lan.run_until(lambda: len(host.party.roster.present) == 2, within=0.5)
