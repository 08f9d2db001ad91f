"""Strangers, and guests that break the protocol, change nothing and cost the others nothing."""

from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from p2p_arena.lockstep import messages
from p2p_arena.party.entries import Acted
from p2p_arena.party.lobby.requests import Say
from p2p_arena.party.match.requests import StandIn
from p2p_arena.party.refusals import Rule
from p2p_arena.party.roster.requests import Kick
from p2p_arena.peer.api import effects as wire
from p2p_arena.peer.api.events import Failure, RequestDenied
from p2p_arena.peer.credentials.keys import lobby_key
from p2p_arena.peer.handshake import messages as handshake
from p2p_arena.peer.handshake.messages import (
    Exchange,
    Knock,
    Prove,
    Rejected,
    Visitor,
    unwrap,
    wrap,
)
from tests.rigs.scenes import EIGHT_SEATS, gathered, playing, sealed, ticks_in


def ask(machine, data, source="stranger"):
    """The door's answer and the link that it offers, or None."""
    effects = machine.peer.receive(wire.Asked(source, data), machine.now)
    return next((effect for effect in effects if isinstance(effect, wire.Answer)), None)


def proof_with(lobby_id, machine):
    challenge = unwrap(ask(machine, wrap(Knock())).data)
    exchange = Exchange(lobby_key(lobby_id, challenge.card.salt), challenge.nonce, bytes(16))
    visitor = Visitor("0" * 12, (), wants_link=True)
    return wrap(Prove(exchange.door_nonce, exchange.nonce, visitor, exchange.proof_of(visitor)))


def test_wrong_ids_get_no_link_and_after_five_only_one_try_a_second():
    lan = gathered(1)
    (host,) = lan.machines
    answers = [ask(host, proof_with("000-000", host)) for _ in range(7)]
    assert [unwrap(a.data).cause for a in answers] == ["wrong_id"] * 5 + ["too_many_tries"] * 2
    assert not any(answer.link for answer in answers)
    assert ask(host, proof_with(lan.lobby_id, host)).link is None
    assert ask(host, proof_with(lan.lobby_id, host), source="elsewhere").link
    lan.run(1.1)
    assert ask(host, proof_with(lan.lobby_id, host)).link


def test_overheard_proof_cannot_be_used_again():
    lan = gathered(1)
    proof = proof_with(lan.lobby_id, lan.machines[0])
    assert ask(lan.machines[0], proof).link
    assert unwrap(ask(lan.machines[0], proof).data) == Rejected("stale")


def test_link_that_is_offered_and_never_used_is_closed():
    lan = gathered(1)
    (host,) = lan.machines
    assert ask(host, proof_with(lan.lobby_id, host)).link
    lan.run(2.1)
    assert list(host.peer.handler.guests) == [] and len(host.party.roster.members) == 1


def test_door_tells_another_version_only_its_own():
    (host,) = gathered(1).machines
    assert ask(host, handshake.MAGIC + b"\x63\x00 anything").data == handshake.GREETING


@given(st.lists(st.binary(max_size=40), max_size=5), st.randoms(use_true_random=False))
def test_garbage_at_a_door_gets_no_link(garbage, random):
    (host,) = gathered(1).machines
    real = bytearray(proof_with("000-000", host))
    real[random.randrange(len(real))] = random.randrange(256)
    for data in [*garbage, *(handshake.GREETING + data for data in garbage), bytes(real)]:
        answer = ask(host, data)
        assert answer is None or answer.link is None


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
