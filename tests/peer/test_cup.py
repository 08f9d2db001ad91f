"""A cup, a latecomer's seat and reactions, between whole peers on the virtual network."""

import pytest

from p2p_arena.party.cup.requests import CastVote
from p2p_arena.party.cup.scoring import ranking
from p2p_arena.party.lobby.seating import players_of
from p2p_arena.party.lobby.types import Plan
from p2p_arena.party.match.requests import React, Reset, SetPaused, Start, TakeSeat
from p2p_arena.party.refusals import Rule
from p2p_arena.party.roster.requests import Arrive, EditPerson, SetReady, SetTv
from p2p_arena.party.roster.types import Person
from p2p_arena.peer.api.commands import CreateParty, Hold
from p2p_arena.peer.api.events import CupEnded, MatchEnded, MatchStarted, RequestDenied, SeatChanged
from p2p_arena.replay.replay import read_replay, verify
from p2p_arena.sim.core import TICK_SECONDS
from tools.harness.virtual.lan import VirtualLan


def started(game, guests=2, ticks=200, bots=0, **settings):
    lan = VirtualLan(1, round_trip=0.03)
    host = lan.host("Ann", CreateParty(game, settings, bots, Plan(last_tick=ticks)))
    others = [lan.join(f"Guest {n}") for n in range(guests)]
    lan.run_until(lambda: lan.together)
    for guest in others:
        guest.command(SetReady(True))
    lan.run(0.2)
    host.command(Start())
    lan.run_until(lambda: all(machine.party.live_match for machine in lan.machines))
    return lan, host, others


def seconds_between_matches(lan, watcher, meanwhile=lambda: None):
    lan.run_until(lambda: watcher.peer.context.replica.session.simulation.world.over)
    ended_at = lan.now
    lan.run_until(lambda: watcher.reported(MatchEnded))
    meanwhile()
    lan.run_until(lambda: len(watcher.reported(MatchStarted)) == 2, within=30)
    return lan.now - ended_at


def test_next_match_starts_within_twenty_seconds_with_nobody_touching_anything():
    lan, _, guests = started("cup")
    assert 17 <= seconds_between_matches(lan, guests[0]) < 17.5


def test_interval_is_no_longer_for_a_host_that_dies_in_it():
    lan, host, guests = started("cup")

    def kill():
        lan.run(12)
        host.kill(silently=True)

    assert seconds_between_matches(lan, guests[0], kill) < 17.5


def test_interval_is_short_when_everybody_presses_on():
    lan, host, guests = started("cup")
    wanted = []

    def vote():
        lan.run(0.2)
        wanted.append(host.party.cup.offer[1])
        host.command(CastVote(host.person, wanted[0]))
        for guest in guests:
            guest.command(CastVote(guest.person))

    assert seconds_between_matches(lan, guests[0], vote) < 2.5
    assert [host.party.match.game] == wanted


def test_interval_is_whole_for_a_tv_although_everybody_has_voted():
    lan, host, guests = started("cup")
    guests[0].command(SetTv(True))

    def vote():
        lan.run(0.2)
        for peer in (host, *guests):
            peer.command(CastVote(peer.person))

    assert 16.5 < seconds_between_matches(lan, guests[0], vote) < 17.5


def test_headless_peers_stay_for_the_whole_cup_and_name_the_same_champion():
    lan = VirtualLan(2)
    create = CreateParty("cup", {"matches": 2}, plan=Plan(3, last_tick=200))
    host = lan.host("Ann", create, unattended=True)
    guests = [lan.join(name, unattended=True) for name in ("Bob", "Cy")]
    lan.run_until(lambda: host.reported(MatchEnded))
    host.kill()
    lan.run_until(lambda: not any(guest.running for guest in guests), within=40)
    (first,), (second,) = (guest.reported(CupEnded) for guest in guests)
    assert first == second and first.cup.champions
    assert {score.player.name for score in ranking(first.cup)} == {"Ann", "Bob", "Cy"}
    for guest in guests:
        assert guest.peer.failure is None and guest.events.index(first) > max(
            map(guest.events.index, guest.reported(MatchEnded))
        )
        assert {read_replay(data).match.cup for data in guest.replays.values()} == {first.cup.id}


def test_latecomer_takes_a_bots_seat_and_only_their_own_play_is_theirs():
    lan, host, _ = started("tanks-frenzy", guests=0, ticks=3000, bots=3, bot_skill="hard")
    lan.run(2900 * TICK_SECONDS)
    late = lan.join("Eve")
    late.command(EditPerson(Person(late.person, "Eve", 3, 2)))
    lan.run_until(lambda: lan.together)
    late.command(TakeSeat(late.person))
    lan.run_until(lambda: late.reported(SeatChanged))
    late.command(Hold(0, 3))
    lan.run_until(lambda: late.reported(MatchEnded))
    (seat,) = host.party.match.seats_of(late.identity.peer)
    (ended,) = late.reported(MatchEnded)
    own = ended.result.finishers[seat]
    assert host.reported(SeatChanged) == [SeatChanged("Eve", bot=False)]
    assert (own.name, host.log.tape.row(3000)[seat]) == ("Eve", 3)
    seats = host.party.match.seats
    assert len({each.colour for each in seats}) == len({each.emblem for each in seats}) == 4
    assert "Eve" in read_replay(host.replays[ended.result.match_id]).match.names
    assert ended.by_stand_ins[own.key] == own.placing.score > 0
    assert all(verify(read_replay(m.replays[ended.result.match_id])).over for m in (host, late))


@pytest.mark.parametrize(("bots", "cause"), [(0, Rule.NO_BOT_SEAT), (1, Rule.CANNOT_TAKE_A_SEAT)])
def test_seat_is_refused_with_the_reason(bots, cause):
    lan, _, (guest,) = started("tanks", guests=1, bots=bots)
    guest.command(TakeSeat(guest.person))
    lan.run(0.2)
    assert guest.reported(RequestDenied) == [RequestDenied(cause)]


def test_everybody_sees_a_spectators_reactions_and_their_rate_is_limited():
    lan, host, guests = started("pong", ticks=600)
    for machine in (guests[0], *[guests[1]] * 5):
        machine.command(React(2))
    lan.run(2.2)
    guests[1].command(React(1))
    lan.run(0.2)
    for machine in (host, *guests):
        seen = [(each.name, each.kind) for each in machine.party.play.reactions]
        assert seen == [("Guest 1", 2)] * 3 + [("Guest 1", 1)]
    assert guests[0].reported(RequestDenied) == [RequestDenied(Rule.ONLY_WATCHERS_REACT)]


def test_host_ends_a_paused_match_at_once_and_nobody_scores():
    lan, host, guests = started("tanks", ticks=6000)
    guests[0].command(SetPaused(True))
    guests[0].command(Reset())
    lan.run(0.3)
    assert host.party.live_match and guests[0].reported(RequestDenied)[0].reason is Rule.HOST_ONLY
    host.command(Reset())
    lan.run(0.3)
    assert all(not machine.party.live_match for machine in lan.machines)
    assert host.party.result.finishers == () and not host.party.lobby.standings


def test_people_keep_their_names_and_looks_through_a_change_of_host_and_a_restart():
    lan, host, (guest, other) = started("tanks", ticks=6000)
    guest.command(EditPerson(Person(guest.person, "Bob", 0, 7)))
    guest.command(Arrive(Person("c" * 16, "Cy", 9, 9, slot=3)))
    lan.run(0.2)

    def own():
        players = players_of(other.party)
        return [(p.name, p.colour, p.emblem) for p in players if p.owner == guest.identity.peer]

    assert own() == [("Bob", 1, 7), ("Cy", 9, 9)]
    host.kill()
    lan.run_until(lambda: lan.together)
    lan.run(1)
    assert own() == [("Bob", 1, 7), ("Cy", 9, 9)]
    guest.kill()
    lan.restart(guest)
    lan.run(4)
    assert own() == [("Guest 0", 1, 7)]


def test_turn_at_the_controller_outlasts_a_change_of_host_and_its_keys_reach_the_right_seat():
    lan, host, (guest, other) = started("cup", ticks=400)
    guest.command(Arrive(Person("c" * 16, "Cy")))
    lan.run_until(lambda: "Cy" in other.party.match.names, within=80, step=0.5)
    host.kill()
    lan.run_until(lambda: lan.together)
    guest.command(Hold(0, 1))
    lan.run(2)
    match, people = other.party.match, other.party.roster.member(guest.identity.peer).people
    assert [(each.name, each.slot) for each in people] == [("Guest 0", None), ("Cy", 0)]
    seat = match.names.index("Cy")
    assert seat not in match.stand_ins and other.log.tape.row(other.log.tape.ticks)[seat] == 1
