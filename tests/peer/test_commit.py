"""What has been shown is never taken back, on the virtual network."""

import pytest

from p2p_arena.party.match.requests import Start
from p2p_arena.party.roster.requests import Kick
from p2p_arena.party.values import Term
from p2p_arena.peer.api.commands import ContinueAlone, Leave
from p2p_arena.peer.api.effects import LinkClosed
from p2p_arena.peer.api.events import Entered, Failure, MatchEnded, Notice
from p2p_arena.replay.replay import read_replay
from tests.rigs.scenes import EIGHT_SEATS, gathered, playing, sealed, start_match


def results(machine):
    return [event.result for event in machine.reported(MatchEnded)]


def play_a_match(lan, host):
    played = len(results(host))
    lan.run(11)
    host.command(Start(force=True))
    lan.run_until(lambda: len(results(host)) > played)


def two_lids_close():
    lan = gathered(3, EIGHT_SEATS, last_tick=30)
    host, *sleepers = lan.machines
    for sleeper, seconds in zip(sleepers, [9, 5], strict=True):
        sleeper.frozen = True
        lan.run(seconds)
    return lan, host, sleepers


def test_host_holds_when_the_peer_whose_vote_logged_another_away_never_got_that_entry():
    lan, host, sleepers = two_lids_close()
    assert (host.snapshot.status, host.snapshot.awaited) == ("reconnecting", ("Peer 2", "Peer 3"))
    newcomers = [lan.join(f"New {number}") for number in range(3)]
    lan.run(5)
    assert lan.hosts == [] and not any(machine.reported(Entered) for machine in newcomers)
    for sleeper in sleepers:
        sleeper.thaw()
    lan.run_until(lambda: lan.together and len(host.party.roster.present) == 6, within=3)


def test_matches_after_continuing_without_the_sleepers_outlast_their_waking():
    lan, host, sleepers = two_lids_close()
    host.command(ContinueAlone())
    play_a_match(lan, host)
    host.frozen = True
    for sleeper in sleepers:
        sleeper.thaw()
    lan.run(0.3)
    host.thaw()
    lan.run(5)
    assert host.snapshot.party.result == results(host)[0] and host.hosting


def test_host_that_is_cut_off_just_before_the_end_announces_only_the_partys_result():
    lan = playing(3, EIGHT_SEATS, last_tick=445)
    host, *others = lan.machines
    lan.run_until(lambda: sealed(host) >= 420, step=0.005)
    lan.partition([host])
    lan.run(1.9)
    assert host.party.play.pending_result and host.snapshot.party.result is None
    assert results(host) == [] and read_replay(*host.replays.values()).result is None
    lan.run(0.7)
    lan.heal()
    lan.run(5)
    assert results(host) == results(others[0]) == results(others[1]) != []
    assert read_replay(*host.replays.values()).result == results(host)[0]


def test_result_stays_on_the_screen_while_a_new_host_commits_it_again():
    lan = playing(5, EIGHT_SEATS, last_tick=300, round_trip=0.1)
    host, *others = lan.machines
    lan.run_until(lambda: host.party.play.pending_result, step=0.005)
    lan.run(0.06)
    lan.blocked |= {(host, other) for other in others}
    lan.run_until(lambda: results(host))
    lan.partition([host])
    lan.run_until(lambda: any(other.hosting for other in others), step=0.005)
    lan.heal()
    for _ in range(300):
        lan.run(0.01)
        assert host.snapshot.party.result == results(host)[0]
    assert all(results(machine) == results(host) for machine in others)


@pytest.mark.sampled
@pytest.mark.parametrize("round_trip", [0.002, 0.1])
@pytest.mark.parametrize("moment", [0, 0.03, 0.2])
@pytest.mark.parametrize("stays", [0, 1, 7])
def test_last_of_eight_plays_on_when_seven_quit_at_once(stays, moment, round_trip):
    lan = start_match(gathered(8, EIGHT_SEATS, round_trip=round_trip))
    last = lan.machines[stays]
    for machine in lan.machines:
        if machine is not last:
            machine.command(Leave())
            lan.run(moment)
    lan.run(2)
    assert [machine for machine in lan.machines if machine.running] == [last]
    assert last.snapshot.status == "live" and len(last.party.roster.present) == 1


def test_host_that_quits_first_logs_a_silent_guest_away():
    lan = gathered(3)
    host, silent, last = lan.machines
    silent.kill(silently=True)
    lan.run(2.5)
    host.command(Leave())
    lan.run_until(lambda: last.hosting, within=1)


def test_restarted_peer_does_not_help_a_stale_one_to_outrank_the_result_that_it_forgot():
    lan = playing(3, EIGHT_SEATS, last_tick=420)
    host, witness, stale = lan.machines
    lan.partition([stale])
    lan.run_until(lambda: results(host))
    witness.kill()
    lan.heal()
    lan.partition([host])
    lan.restart(witness)
    lan.run(4)
    assert lan.hosts == []
    lan.heal()
    lan.run_until(lambda: lan.together and results(stale) == results(host), within=3)


def test_guest_that_has_voted_acknowledges_nothing_until_its_host_has_a_higher_term():
    lan = gathered(2)
    host, guest = lan.machines
    vote = guest.peer.context.promise(Term(7, "f" * 12, 0))
    lan.reset_links(guest)
    lan.run(1)
    assert lan.together and lan.hosts == [host] and host.party.term > vote


@pytest.mark.parametrize("larger", ["first", "second"])
def test_logs_that_parted_over_a_result_stay_two_parties_and_the_smaller_gets_a_new_id(larger):
    lan = playing(2, last_tick=300)
    first, second = lan.machines
    lan.partition([second])
    # As a firewall's reset would. The second then takes the first for gone.
    second.receive(LinkClosed(*second.links))
    lan.run_until(lambda: results(first) and results(second))
    sides = {"first": [first], "second": [second]}
    for name, side in sides.items():
        for number in range(1 + (name == larger)):
            side.append(lan.join(f"{name} {number}", addresses=(side[0].address,)))
            lan.partition(sides["second"])
    lan.run(2)
    lan.heal()
    lan.run(5)
    for name, side in sides.items():
        (lobby_id,) = {machine.snapshot.lobby_id for machine in side}
        assert (lobby_id == lan.lobby_id) == (name == larger)
        for machine in side:
            assert machine.snapshot.status == "live"
            assert machine.snapshot.party.result == results(side[0])[0]
            assert "split in two" in machine.reported(Notice)[-1].text


def test_kick_is_committed_by_the_kicked_peer_if_nobody_else_can():
    lan = gathered(3)
    host, dead, kicked = lan.machines
    dead.kill(silently=True)
    lan.partition([kicked])
    host.command(Kick(kicked.identity.peer))
    lan.run(2.5)
    lan.heal()
    lan.run(3)
    assert host.hosting and host.party.committed
    assert [failure.code for failure in kicked.reported(Failure)] == ["kicked"]


def test_host_plays_on_when_one_of_the_two_guests_that_it_saw_crash_is_back():
    lan = playing(3, EIGHT_SEATS)
    host, *guests = lan.machines
    for guest in guests:
        guest.kill()
    lan.run(5)
    lan.restart(guests[0])
    lan.run_until(lambda: lan.together, within=2)
    assert guests[0].party.match.id == host.party.match.id


@pytest.mark.parametrize("seed", range(2))
def test_new_host_does_not_count_a_joiner_that_died_while_it_waited(seed):
    lan = gathered(4, seed=seed)
    host, guest, *dead = lan.machines
    for machine in dead:
        machine.kill(silently=True)
    lan.partition([guest])
    lan.run(3)
    for orphan in (host, guest):
        lan.multicast = False
        joiner = lan.join("Joiner", addresses=(orphan.address,))
        lan.blocked |= {(joiner, other) for other in (host, guest) if other is not orphan}
        lan.run_until(lambda joiner=joiner: joiner.has_log)
        joiner.kill(silently=True)
    lan.run(3)
    lan.heal()
    lan.run(3)
    assert lan.together and len(host.party.roster.members) == 4
