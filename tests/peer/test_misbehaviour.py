"""Strangers, and guests that break the protocol, change nothing and cost the others nothing."""

from random import Random

import pytest

from p2p_arena.lockstep import messages
from p2p_arena.party.entries import Acted
from p2p_arena.party.lobby.requests import Say
from p2p_arena.party.match.requests import StandIn
from p2p_arena.party.refusals import Rule
from p2p_arena.party.roster.requests import Kick
from p2p_arena.peer.api import effects as wire
from p2p_arena.peer.api.events import Failure, RequestDenied
from tests.rigs.scenes import EIGHT_SEATS, gathered, playing, sealed, ticks_in


def test_garbage_on_a_link_either_way_does_not_disturb_the_match():
    lan = playing(2)
    random = Random(1)
    for machine in lan.machines:
        for data in [
            b"",
            b"\x91" * 60_000,
            b"\x92\x03\xa1\xff",
            *(random.randbytes(n) for n in range(99)),
        ]:
            machine.send_raw(data)
    assert ticks_in(lan, lan.machines[1], 2) == pytest.approx(120, abs=1)


def test_guest_cannot_send_host_messages_or_another_seats_input():
    lan = playing(2)
    host, guest = lan.machines
    party, head, tick = host.party, host.log.head, sealed(host)
    forged = [
        messages.Sealed(head + 1, b"\x00\x01", 0),
        messages.Logged(head + 1, StandIn(0, bot=True)),
        messages.Logged(head + 1, Acted(host.identity.peer, 99, Say("forged"))),
        messages.Refused("kicked"),
        messages.Part(b"\x92\x00\x90", last=True),
        messages.Input(1, 1, tick + 3, (1, 1), 0, 0),
        messages.Request(50, Kick(host.identity.peer)),
    ]
    for message in forged:
        guest.send_raw(messages.encode(message))
    assert ticks_in(lan, guest, 1) == pytest.approx(60, abs=1)
    assert host.party == party and not any(host.log.tape.rows(0, sealed(host)))
    assert guest.reported(RequestDenied) == [RequestDenied(Rule.HOST_ONLY)]


def test_requests_past_twenty_a_second_are_denied_by_that_limit():
    lan = gathered(2)
    host, guest = lan.machines
    for number in range(25):
        guest.command(Say(str(number)))
    lan.run(0.5)
    assert len(host.party.lobby.chat) == 20
    assert guest.reported(RequestDenied) == [RequestDenied(Rule.ASKING_TOO_FAST)] * 5


def test_flood_gets_its_sender_dropped_and_costs_the_others_nothing():
    lan = playing(3, EIGHT_SEATS)
    _, flooder, other = lan.machines
    for _ in range(5000):
        flooder.send_raw(messages.encode(messages.Echo(0)))
    assert ticks_in(lan, other, 3) == pytest.approx(180, abs=1)
    assert [failure.code for failure in flooder.reported(Failure)] == ["flood"]
    lan.restart(flooder)
    lan.run(2)
    assert len(flooder.reported(Failure)) == 2


def test_garbage_and_repeats_on_a_stream_are_a_flood_only_by_the_thousand():
    lan = playing(2)
    host, guest = lan.machines
    (link,) = host.links
    for count, failures in [(1500, []), (5000, ["flood"])]:
        for _ in range(count):
            host.receive(wire.Received(link, bytes(5) + b"said before"))
        lan.run(1)
        assert [failure.code for failure in guest.reported(Failure)] == failures
