"""Links of 400 kbit/s or with a round trip of 400 ms, on the virtual network."""

from random import Random

import pytest
from msgspec import msgpack

from p2p_arena.games.lineup import MAX_ENTRANTS, Entrant, Picture
from p2p_arena.party.lobby.requests import Configure, Say
from p2p_arena.party.match.requests import Start
from p2p_arena.party.raffle.requests import SetEntrants, SetPicture
from p2p_arena.party.roster.requests import SetReady
from p2p_arena.peer.api.commands import CreateParty
from p2p_arena.peer.api.events import Entered, HostChanged, MatchEnded, Notice, SeatChanged
from tests.rigs.scenes import EIGHT_SEATS, gathered, playing, ticks_in
from tools.harness.virtual.lan import VirtualLan

RATE = 50_000
LOGO = Picture.of(256, 256, Random(1).randbytes(4 * 256 * 256))


def names(count):
    """They hardly deflate, so each crossing shows."""
    random = Random(count)
    return tuple(Entrant(random.randbytes(12).hex()) for _ in range(count))


def size_of(*values):
    return sum(len(msgpack.encode(value)) for value in values)


@pytest.mark.parametrize(
    ("rate", "round_trip", "more"), [(RATE, 0.002, 3), (RATE, 0.4, 6), (RATE / 4, 0.002, 3)]
)
def test_guest_joins_the_longest_list_with_a_logo_in_twice_the_time_of_its_bytes(
    rate, round_trip, more
):
    entrants = names(MAX_ENTRANTS)
    lan = VirtualLan(round_trip=round_trip)
    host = lan.host(found=CreateParty("roulette", entrants=entrants, picture=LOGO))
    guest = lan.join("Guest")
    guest.bytes_per_second = rate
    size = size_of(entrants, LOGO)
    lan.run_until(lambda: guest.reported(Entered), within=2 * size / rate + more, step=0.1)
    assert guest.party.raffle == host.party.raffle and guest.bytes_received < size


def test_link_that_slows_down_in_the_middle_of_a_logo_still_brings_it():
    lan = gathered(2, "roulette", round_trip=0.02)
    host, guest = lan.machines
    host.command(SetPicture(LOGO))
    lan.run(0.07)
    guest.bytes_per_second, (link,) = RATE, guest.links
    lan.run_until(lambda: guest.party.raffle.picture == LOGO, within=2 * size_of(LOGO) / RATE)
    assert list(guest.links) == [link]


def test_list_and_logo_cross_a_link_once_in_a_whole_raffle_and_a_reconnection():
    lan = gathered(2, "roulette", {"health": 1}, last_tick=30)
    host, guest = lan.machines
    for action in (SetEntrants(names(3000)), SetPicture(LOGO)):
        host.command(action)
    lan.run(0.5)
    before = guest.bytes_received
    host.command(Start())
    lan.run_until(lambda: guest.reported(MatchEnded))
    lan.reset_links(guest)
    lan.run(0.1)
    lan.run_until(lambda: lan.together and guest.party == host.party)
    # The names alone are 36,000 random bytes.
    assert guest.bytes_received - before < 36_000
    assert guest.reported(MatchEnded) == host.reported(MatchEnded)


def test_late_joiner_of_a_raffle_is_sent_its_list_and_logo_once():
    entrants = names(3000)
    lan = gathered(2, "roulette")
    for action in (SetEntrants(entrants), SetPicture(LOGO), Start()):
        lan.hosts[0].command(action)
    lan.run_until(lambda: lan.hosts[0].party.live_match)
    late = lan.join("Late")
    lan.run_until(lambda: late.reported(Entered))
    assert late.bytes_received < 1.1 * size_of(entrants, LOGO)


def test_raffle_waits_for_a_slow_guest_who_then_has_a_part_in_its_seed():
    lan = gathered(3, "roulette")
    host, slow, _ = lan.machines
    slow.bytes_per_second = RATE
    for action in (SetPicture(LOGO), Start(), Say("It is on its way")):
        host.command(action)
    lan.run(3)
    assert not host.party.playing and host.party.lobby.chat
    assert "Peer 2" in host.reported(Notice)[0].text
    lan.run_until(lambda: host.party.live_match)
    assert len(host.party.match.proof.contributions) == 3


def test_logo_that_is_still_on_its_way_holds_up_no_tick_of_the_next_match():
    lan = gathered(2)
    host, slow = lan.machines
    slow.bytes_per_second = RATE
    host.command(Configure(EIGHT_SEATS, {}, 0))
    lan.run(0.1)
    slow.command(SetReady(True))
    lan.run(0.1)
    for action in (SetReady(True), SetPicture(LOGO), Start()):
        host.command(action)
    lan.run_until(lambda: host.party.live_match)
    lan.run(0.2)
    assert ticks_in(lan, slow, 2) == pytest.approx(120, abs=2)


def test_match_is_played_and_survives_its_host_with_a_round_trip_of_400_ms():
    lan = playing(3, EIGHT_SEATS, {"lives": 99}, round_trip=0.4)
    host, *rest = lan.machines
    assert ticks_in(lan, rest[0], 4) == pytest.approx(240, abs=3)
    assert not any(m.reported((HostChanged, SeatChanged)) for m in lan.machines)
    host.kill()
    lan.run(0.5)
    lan.run_until(lambda: lan.together, within=10)


def test_live_host_is_not_taken_for_dead_because_its_door_is_400_ms_away():
    lan = gathered(2, round_trip=0.4)
    lan.run(3)
    host, guest = lan.machines
    lan.reset_links(guest)
    lan.run(1)
    lan.run_until(lambda: lan.together)
    assert lan.hosts == [host] and not guest.reported(HostChanged)
