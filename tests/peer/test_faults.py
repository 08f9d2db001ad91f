"""One fault at a time, on the virtual network, with the guarantees checked at every step."""

import pytest

from p2p_arena.games.registry import GAMES
from p2p_arena.party.lobby.requests import Say
from p2p_arena.party.lobby.types import Plan
from p2p_arena.party.match.requests import SetPaused
from p2p_arena.peer.api.commands import ContinueAlone, CreateParty, Hold, JoinParty, Leave
from p2p_arena.peer.api.events import Entered, Failure, HostChanged, MatchEnded, SecondSealed
from p2p_arena.replay.replay import read_replay, verify
from tests.rigs.scenes import EIGHT_SEATS, gathered, playing, sealed, start_match, ticks_in
from tools.harness.virtual.lan import VirtualLan


def stand_ins(lan):
    return lan.hosts[0].party.match.stand_ins


def test_wait_names_the_late_player_to_all_and_a_bot_takes_the_seat_after_ten_seconds():
    lan = playing(3)
    host, late, spectator = lan.machines
    late.frozen = True
    lan.run(0.5)
    assert host.snapshot.awaited == spectator.snapshot.awaited == ("Peer 2",)
    assert ticks_in(lan, host, 9) == 0
    lan.run(1)
    assert stand_ins(lan) == (1,) and host.snapshot.awaited == ()
    assert ticks_in(lan, spectator, 1) == pytest.approx(60, abs=1)


def test_carry_on_costs_the_others_no_tick_and_a_frozen_player_gets_the_seat_back():
    lan = playing(3, EIGHT_SEATS)
    host, frozen, other = lan.machines
    frozen.frozen = True
    assert ticks_in(lan, other, 1.9) == pytest.approx(114, abs=1)
    assert stand_ins(lan) == ()
    lan.run(0.3)
    assert stand_ins(lan) == (1,)
    assert ticks_in(lan, other, 10) == pytest.approx(600, abs=1)
    frozen.thaw()
    lan.run_until(lambda: stand_ins(lan) == () and lan.together, within=2)
    assert sealed(frozen) >= sealed(host) - 1


def test_clean_quit_hands_the_seat_to_a_bot_at_once_and_it_can_be_reclaimed():
    lan = playing(2)
    host, guest = lan.machines
    guest.command(Leave())
    assert ticks_in(lan, host, 1) == pytest.approx(60, abs=1)
    assert stand_ins(lan) == (1,) and not guest.running
    assert read_replay(*guest.replays.values()).result is None
    lan.restart(guest)
    lan.run_until(lambda: stand_ins(lan) == (), within=2)


@pytest.mark.sampled
@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("peers", [2, 3, 8])
def test_killed_host_is_replaced_within_a_second_and_the_match_ends_agreed(peers, game):
    lan = start_match(gathered(peers, game, {"on_lag": "carry_on"}, last_tick=300))
    lan.run(1)
    old, *rest = lan.machines
    old.kill(losing_unsent=True)
    lan.run_until(lambda: lan.together, within=1)
    late = lan.join("Late")
    lan.run_until(lambda: all(machine.reported(MatchEnded) for machine in [*rest, late]))
    result = lan.hosts[0].party.result
    for machine in rest:
        assert machine.reported(HostChanged) == [HostChanged(lan.hosts[0].name)]
    for machine in [*rest, late]:
        assert verify(read_replay(machine.replays[result.match_id])).hash() == result.hash
    assert not any(by_majority for *_, by_majority in lan.guarantees.rewinds)


@pytest.mark.parametrize("leaves", [lambda m: m.kill(), lambda m: m.command(Leave())])
def test_lobby_outlives_its_host(leaves):
    lan = gathered(3)
    leaves(lan.machines[0])
    lan.run_until(lambda: not lan.machines[0].running and lan.together, within=1)
    lan.run(0.7)
    assert [member.name for member in lan.hosts[0].party.roster.present] == ["Peer 2", "Peer 3"]
    assert start_match(lan).hosts[0].party.match.names == ["Peer 2", "Peer 3"]


def test_match_survives_every_host_but_the_last_being_killed():
    lan = playing(5, EIGHT_SEATS, last_tick=900)
    for _ in range(4):
        lan.hosts[0].kill()
        lan.run_until(lambda: lan.together, within=1)
        lan.run(0.1)
    (survivor,) = lan.hosts
    lan.run_until(lambda: survivor.party.result)
    assert verify(read_replay(*survivor.replays.values())).tick == 900


def test_unplugged_host_is_replaced_loses_two_seconds_and_gets_its_seat_back():
    lan = playing(3, EIGHT_SEATS)
    old, *rest = lan.machines
    lan.partition([old])
    lan.run(1)
    assert rest[0].snapshot.awaited == ("Peer 1",)
    lan.run_until(lambda: any(machine.hosting for machine in rest), within=2)
    lan.run(12)
    assert (old.snapshot.status, old.snapshot.awaited) == ("reconnecting", ("Peer 2", "Peer 3"))
    assert stand_ins(lan) == (0,)
    lan.heal()
    lan.run_until(lambda: lan.together and stand_ins(lan) == (), within=3)
    ((rewound, ticks, by_majority),) = lan.guarantees.rewinds
    assert rewound is old and 100 < ticks < 130 and not by_majority
    lan.run(2)
    replay = read_replay(*old.replays.values())
    assert (
        verify(replay).hash()
        == rest[0].peer.context.replica.session.simulation.hashes[replay.tape.ticks]
    )


@pytest.mark.parametrize("seconds", [3, 15])
def test_of_two_peers_cut_apart_the_host_keeps_the_role_and_the_guest_holds(seconds):
    lan = playing(2)
    host, guest = lan.machines
    lan.partition([guest])
    lan.run(seconds)
    assert lan.hosts == [host] and guest.snapshot.status == "reconnecting"
    lan.heal()
    lan.run_until(lambda: lan.together and stand_ins(lan) == (), within=3)
    assert lan.hosts == [host] and not guest.reported(HostChanged)


def test_survivor_of_three_holds_and_can_continue_without_them_under_a_new_id():
    lan = playing(3, EIGHT_SEATS)
    *lost, survivor = lan.machines
    for machine in lost:
        machine.kill()
    lan.run(0.1)
    assert ticks_in(lan, survivor, 5) == 0
    assert (survivor.snapshot.status, survivor.snapshot.awaited) == ("reconnecting", ("Peer 2",))
    survivor.command(ContinueAlone())
    assert ticks_in(lan, survivor, 1) == pytest.approx(60, abs=2)
    old_id, new_id = (report.lobby_id for report in survivor.reported(Entered))
    assert old_id == lan.lobby_id != new_id and stand_ins(lan) == (0, 1)
    lost[0].start(JoinParty(new_id))
    lan.run_until(lambda: stand_ins(lan) == (1,), within=2)


def test_unattended_peer_with_no_majority_gives_up_after_thirty_seconds():
    lan = VirtualLan()
    host = lan.host(found=CreateParty("pong", plan=Plan(start_with=2)), unattended=True)
    guest = lan.join("Guest", unattended=True)
    lan.run(3)
    host.kill(silently=True)
    assert 31 < lan.run_until(lambda: not guest.running, within=40) < 33
    assert [failure.code for failure in guest.reported(Failure)] == ["lost"]


def test_orphan_behind_a_firewall_leaves_itself_out():
    lan = playing(3)
    old, *rest = lan.machines
    best, other = sorted(rest, key=lambda machine: machine.identity.peer)
    best.firewalled = True
    old.kill()
    lan.run_until(lambda: lan.together, within=2)
    assert lan.hosts == [other]


def test_new_host_takes_the_newer_log_of_a_guest():
    lan = playing(3, EIGHT_SEATS)
    old, *rest = lan.machines
    heir, ahead = sorted(rest, key=lambda machine: machine.identity.peer)
    lan.blocked.add((old, heir))
    lan.run(0.5)
    assert sealed(ahead) > sealed(heir) + 20
    old.kill()
    lan.run_until(lambda: lan.together, within=3)
    assert lan.hosts == [heir] and lan.guarantees.rewinds == []


def test_request_whose_answer_was_lost_takes_effect_once():
    lan = gathered(2, round_trip=0.1)
    host, guest = lan.machines
    guest.command(Say("heard"))
    lan.run(0.07)
    guest.command(Say("lost"))
    lan.run(0.01)
    assert [[line.text for line in m.party.lobby.chat] for m in lan.machines] == [["heard"], []]
    lan.reset_links(guest)
    lan.run(3)
    assert [line.text for line in host.party.lobby.chat] == ["heard", "lost"]


def test_pause_survives_a_host_migration():
    lan = playing(3)
    lan.machines[0].command(SetPaused(True))
    lan.run(0.1)
    lan.machines[0].kill()
    lan.run_until(lambda: lan.together, within=1)
    assert ticks_in(lan, lan.machines[1], 12) == 0


@pytest.mark.slow
def test_late_spectator_catches_up_and_reports_only_live_seconds():
    lan = playing(2, settings={"points": 99})
    lan.machines[0].command(Hold(0, 1))
    lan.run(120)
    late = lan.join("Late", local=0)
    lan.run(3)
    assert late.snapshot.frame.sealed.tick >= sealed(lan.machines[0]) - 1
    assert 0 < len(late.reported(SecondSealed)) <= 3
    assert late.reported(SecondSealed)[0] in lan.machines[0].reported(SecondSealed)


def test_peer_that_missed_the_end_of_a_match_still_gets_its_result():
    lan = playing(3, last_tick=900)
    host, _, absent = lan.machines
    lan.partition([absent])
    lan.run_until(lambda: host.party.result and len(host.party.roster.present) == 2)
    result = host.party.result
    start_match(lan).heal()
    lan.run_until(lambda: lan.together, within=3)
    assert absent.reported(MatchEnded) == [MatchEnded(result)]
    assert absent.party.lobby.standings == host.party.lobby.standings


@pytest.mark.slow
def test_every_peer_knows_how_much_of_a_score_was_made_by_a_stand_in():
    lan = playing(3, "tanks", {"lives": 99, "map": "empty", "bot_skill": "hard"}, last_tick=3000)
    host, absent, _ = lan.machines

    def kills():
        return GAMES["tanks"].placings(host.snapshot.frame.sealed)[1].score

    absent.kill()
    lan.run_until(lambda: kills() >= 2, within=40)
    lan.restart(absent)
    lan.run_until(lambda: stand_ins(lan) == (), step=0.005)
    by_the_bot = kills()
    lan.run_until(lambda: all(machine.reported(MatchEnded) for machine in lan.machines), within=60)
    for machine in lan.machines:
        (ended,) = machine.reported(MatchEnded)
        assert ended.by_stand_ins == {absent.person: by_the_bot}
