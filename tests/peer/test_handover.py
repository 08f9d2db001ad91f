"""A host that everybody can reach, Make host, and going on together without a majority."""

import pytest

from p2p_arena.party.refusals import CannotReach, Rule
from p2p_arena.party.roster.requests import Kick, SetLocked
from p2p_arena.peer.api.commands import ContinueAlone, JoinParty, MakeHost
from p2p_arena.peer.api.events import (
    Entered,
    HostChanged,
    MatchEnded,
    Notice,
    RequestDenied,
    SeatChanged,
)
from tests.rigs.scenes import EIGHT_SEATS, gathered, playing, ticks_in


def tanks(peers, **how):
    return playing(peers, EIGHT_SEATS, {"lives": 99}, **how)


def by_id(machines):
    return sorted(machines, key=lambda machine: machine.identity.peer)


def gathers_round(lan, hub):
    """And stays so."""
    lan.run_until(lambda: lan.together and hub.hosting, within=10, step=0.1)
    term = hub.party.term
    lan.run(5)
    assert lan.together and hub.party.term == term


@pytest.mark.parametrize("peers", [3, 4, 5])
@pytest.mark.parametrize("seed", [0, 1, 2])
def test_guests_who_can_reach_only_the_host_are_all_back_after_its_wifi_drops(peers, seed):
    lan = gathered(peers, seed=seed)
    hub = lan.hosts[0]
    lan.isolate(hub)
    lan.partition([hub])
    lan.run(4)
    lan.heal()
    gathers_round(lan, hub)


def test_host_hands_over_in_a_match_to_the_guest_that_everybody_reaches_and_loses_no_tick():
    lan = tanks(4)
    host, hub, near, far = lan.machines
    lan.isolate(hub)
    lan.barred -= {(near, host), (host, near)}
    for end in [*near.links.values(), *host.links.values()]:
        end.deaf = far in (end.machine, end.other.machine)
    gathers_round(lan, hub)
    assert not lan.guarantees.rewinds and ticks_in(lan, far, 1) == pytest.approx(60, abs=1)


def test_host_behind_a_firewall_hands_over_to_a_peer_that_can_call_nobody():
    lan = gathered(3)
    host, other, hub = lan.machines
    host.firewalled = other.firewalled = True
    for end in hub.links.values():
        end.deaf = end.other.deaf = True
    lan.run(2.5)
    gathers_round(lan, hub)


def test_host_behind_a_firewall_finds_its_way_back_after_its_wifi_drops():
    lan = gathered(2)
    host, _ = lan.machines
    host.firewalled = True
    lan.partition([host])
    lan.run(4)
    lan.heal()
    lan.run_until(lambda: lan.together, within=5)


def test_survivors_who_cannot_reach_each_other_gather_round_a_newcomer_whom_both_can():
    lan = gathered(3)
    host, *survivors = lan.machines
    host.kill()
    lan.barred |= {(survivors[0], survivors[1]), (survivors[1], survivors[0])}
    lan.run(2)
    hub = lan.join("Late")
    lan.barred |= {(hub, survivors[1])}
    gathers_round(lan, hub)


def test_stranded_member_finds_a_guest_who_joined_after_it_was_cut_off():
    lan = gathered(2)
    host, stranded = lan.machines
    lan.barred |= {(host, stranded), (stranded, host)}
    for end in stranded.links.values():
        end.deaf = end.other.deaf = True
    gathers_round(lan, lan.join("Late"))
    assert [machine.name for machine in lan.machines if machine.card] == ["Late"]


def test_newcomer_who_can_reach_only_a_guest_gets_in_by_its_address():
    lan = gathered(2)
    _, hub = lan.machines
    lan.join("Late", (hub.address,))
    lan.isolate(hub)
    gathers_round(lan, hub)


def test_newcomer_who_finds_a_guest_at_the_last_moment_waits_for_the_handover():
    lan = gathered(2)
    _, hub = lan.machines
    late = lan.join("Late", (hub.address,))
    lan.partition([late])
    lan.run(5)
    lan.heal()
    lan.isolate(hub)
    gathers_round(lan, hub)
    assert late.reported(Entered)


@pytest.mark.parametrize("bar", ["kick", "lock"])
def test_somebody_who_is_not_welcome_moves_no_host(bar):
    lan = gathered(3)
    host, hub, outsider = lan.machines
    host.command(Kick(outsider.identity.peer) if bar == "kick" else SetLocked(True))
    lan.run(2)
    if bar == "lock":
        outsider = lan.add("Stranger")
    lan.barred.add((outsider, host))
    outsider.start(JoinParty(lan.lobby_id, (hub.address,)))
    lan.run(6)
    assert lan.hosts == [host] and not hub.reported(HostChanged)


def test_host_stays_when_a_handover_would_shut_somebody_else_out():
    lan = gathered(4)
    host, hub, near, far = lan.machines
    lan.barred |= {(near, hub), (near, far), (far, near), (far, host), (host, far)}
    for end in far.links.values():
        end.deaf = end.other.deaf = True
    lan.run(12)
    assert lan.hosts == [host] and near.peer.live and not near.reported(HostChanged)


@pytest.mark.sampled
@pytest.mark.parametrize(("peers", "round_trip"), [(2, 0.002), (5, 0.002), (3, 0.1), (3, 0.4)])
def test_make_host_loses_no_tick_and_no_seat(peers, round_trip):
    lan = tanks(peers, round_trip=round_trip)
    host, heir = lan.machines[0], by_id(lan.machines[1:])[-1]
    host.command(MakeHost(heir.identity.peer))
    gathers_round(lan, heir)
    assert not lan.guarantees.rewinds
    assert all(m.reported(HostChanged) == [HostChanged(heir.name)] for m in lan.machines)
    assert round_trip > 0.1 or not heir.reported(SeatChanged)


@pytest.mark.parametrize("ticks_before_the_end", range(0, 16, 3))
def test_make_host_at_the_end_of_a_match_loses_no_result(ticks_before_the_end):
    lan = playing(3, EIGHT_SEATS, last_tick=260, round_trip=0.03)
    host, heir, _ = lan.machines
    lan.run_until(lambda: host.log.tape.ticks >= 260 - ticks_before_the_end, step=0.005)
    host.command(MakeHost(heir.identity.peer))
    lan.run(3)
    (ended,) = host.reported(MatchEnded)
    assert heir.hosting and all(m.reported(MatchEnded) == [ended] for m in lan.machines)


def test_party_elects_again_when_the_heir_dies_in_the_handover():
    lan = tanks(3)
    host, heir, _ = lan.machines
    host.command(MakeHost(heir.identity.peer))
    lan.run_until(lambda: not host.hosting, step=0.0005)
    heir.kill(silently=True)
    lan.run_until(lambda: lan.together, within=3)
    assert not lan.guarantees.rewinds


def test_make_host_is_refused_with_the_reason():
    lan = gathered(3)
    host, guest, other = lan.machines
    lan.barred.add((other, guest))
    guest.command(MakeHost(guest.identity.peer))
    for peer in (host.identity.peer, "0" * 12, guest.identity.peer):
        host.command(MakeHost(peer))
    lan.run(3)
    other.peer.context.replica.distrust()
    host.command(MakeHost(other.identity.peer))
    lan.run(1)
    assert guest.reported(RequestDenied) == [RequestDenied(Rule.HOST_ONLY)]
    assert [denied.reason for denied in host.reported(RequestDenied)] == [
        Rule.NOT_A_GUEST,
        Rule.NOT_A_GUEST,
        CannotReach("Peer 2", ("Peer 3",)),
        Rule.UNFIT_TO_HOST,
    ]
    assert lan.hosts == [host]


def three_of_seven_left(**how):
    lan = tanks(7, **how)
    for machine in lan.machines[:4]:
        machine.kill(silently=True)
    return lan, by_id(lan.machines[4:])


def go_on_together(lan, survivors):
    old_id = lan.lobby_id
    lan.run(6)
    (lan.lobby_id,) = {machine.reported(Entered)[-1].lobby_id for machine in survivors}
    assert lan.lobby_id != old_id and lan.together and len(lan.party_machines) == len(survivors)
    party = lan.hosts[0].party
    assert {member.name for member in party.roster.present} == {m.name for m in survivors}
    assert party.match.stand_ins == (0, 1, 2, 3) and not lan.guarantees.rewinds


@pytest.mark.sampled
@pytest.mark.parametrize("choosers", [[0], [2], [0, 2], [1, 2]])
def test_continuing_without_them_takes_the_other_survivors_along(choosers):
    lan, survivors = three_of_seven_left()
    lan.run(4)
    lan.tapping = True
    for number in choosers:
        survivors[number].command(ContinueAlone())
    go_on_together(lan, survivors)
    founder = survivors[choosers[0]]
    for machine in {*survivors} - {founder}:
        (notice,) = machine.reported(Notice)
        assert founder.name in notice.text and lan.lobby_id in notice.text
    frames = [frame for m in survivors for end in m.links.values() for frame in end.sent]
    assert frames and lan.lobby_id.encode() not in b"".join([*frames, *lan.door_talk])


@pytest.mark.parametrize("chooser", [0, 1, 2])
def test_continuing_takes_along_a_survivor_who_can_reach_only_one_other(chooser):
    lan, survivors = three_of_seven_left()
    lan.isolate(survivors[2])
    lan.run(3)
    survivors[chooser].command(ContinueAlone())
    lan.run(3)
    go_on_together(lan, survivors)
