"""No number that a peer sends can spoil a later election, request, match or join."""

import pytest
from msgspec import DecodeError, Struct, msgpack
from msgspec.structs import asdict, replace

from p2p_arena.lockstep import messages
from p2p_arena.lockstep.ceiling import FIRST_LIMIT, HEAD_START, STEP, Ceiling
from p2p_arena.lockstep.transfer import tail_parts
from p2p_arena.party.lobby.requests import Say
from p2p_arena.party.values import Term
from p2p_arena.peer.api.events import Failure
from tests.rigs.scenes import gathered
from tools.harness import wire_samples
from tools.harness.virtual.lan import VirtualLan

LARGEST = 2**53


def with_each_number(value, number):
    """Each copy of the value that has one of its integers replaced."""
    if type(value) is int:
        yield number
    elif isinstance(value, Struct):
        for name, field in asdict(value).items():
            yield from (replace(value, **{name: new}) for new in with_each_number(field, number))
    elif isinstance(value, tuple | list):
        for n, item in enumerate(value):
            yield from (
                (*value[:n], new, *value[n + 1 :]) for new in with_each_number(item, number)
            )
    elif isinstance(value, dict):
        for key, item in value.items():
            yield from (value | {key: new} for new in with_each_number(item, number))
            yield from (value | {new: item} for new in with_each_number(key, number))


def party_of(peers):
    lan = VirtualLan()
    lan.host("Peer 1")
    for number in range(2, peers + 1):
        lan.join(f"Peer {number}")
    lan.run_until(lambda: lan.together)
    lan.run(0.1)
    return lan


def goes_on(lan):
    """Its host can die, and a newcomer can still join and be heard."""
    lan.run(0.2)
    lan.run_until(lambda: lan.together, within=5)
    lan.hosts[0].kill()
    lan.run(0.1)
    lan.run_until(lambda: lan.together, within=5)
    lan.join("Late")
    lan.run_until(lambda: lan.together, within=5)
    for machine in lan.party_machines:
        machine.command(Say(machine.name))
    lan.run_until(lambda: all(len(m.party.lobby.chat) == 3 for m in lan.party_machines), within=5)
    assert not any(machine.reported(Failure) for machine in lan.machines)


@pytest.mark.parametrize("number", [FIRST_LIMIT + 1, LARGEST, 2**64 - 1, -(2**63)])
def test_no_number_anywhere_in_any_message_entry_or_tail_gets_past_the_ceiling(number):
    tail = wire_samples.log.Tail(wire_samples.SUMMARY, wire_samples.PARTY, 697, b"")
    tried = 0
    for sample in [*wire_samples.ON_A_LINK, *wire_samples.IN_THE_LOG, tail]:
        assert Ceiling().admits(sample)
        for changed in with_each_number(sample, number):
            assert not Ceiling().admits_encoded(changed, msgpack.encode(changed)), changed
            tried += 1
    assert tried > 200


def test_whatever_is_admitted_leaves_room_to_count_on():
    ceiling = Ceiling()
    for number in (FIRST_LIMIT, FIRST_LIMIT + 1, FIRST_LIMIT + STEP):
        assert ceiling.admits(messages.Echo(number))
    assert not ceiling.admits(messages.Echo(FIRST_LIMIT + 3 * STEP))
    assert ceiling.admits(messages.Echo(FIRST_LIMIT + 3 * STEP)), "trying again does not catch up"
    assert ceiling.admits(messages.Echo(HEAD_START), first_log=True)
    assert not Ceiling().admits(messages.Echo(LARGEST), first_log=True)


@pytest.mark.parametrize("number", [FIRST_LIMIT, LARGEST - 1, LARGEST])
def test_vote_for_a_huge_term_spoils_no_later_election(number):
    lan = gathered(3)
    guest = lan.machines[1]
    guest.send_raw(messages.encode(messages.Vote(Term(number, guest.identity.peer, 0))))
    goes_on(lan)


def link_messages(number):
    for sample in wire_samples.ON_A_LINK:
        # These are no numbers' fault: they put a peer out, or speak for it.
        if not isinstance(sample, messages.Split):
            yield from with_each_number(sample, number)


@pytest.mark.slow
@pytest.mark.parametrize("number", [FIRST_LIMIT, LARGEST])
@pytest.mark.parametrize("sender", [0, 1])
def test_party_goes_on_after_a_huge_number_in_any_field_of_any_message(sender, number):
    decode = [messages.decode_at_guest, messages.decode_at_host][sender]
    for message in link_messages(number):
        try:
            decode(data := messages.encode(message))
        except DecodeError:
            continue
        lan = party_of(3)
        lan.machines[sender].send_raw(data)
        if isinstance(message, messages.Request):
            # A serial is only its sender's own, which it learns from the log when it restarts.
            lan.run(0.1)
            lan.machines[sender].kill()
            lan.restart(lan.machines[sender])
        goes_on(lan)


@pytest.mark.parametrize("number", [FIRST_LIMIT, LARGEST])
@pytest.mark.parametrize("receiver", ["guest", "host"])
def test_party_goes_on_after_a_log_with_a_huge_index(receiver, number):
    lan = party_of(3)
    host, guest, _ = lan.machines
    if receiver == "guest":
        tail = host.log.tail_for(None)
        for part in tail_parts(replace(tail, summary=replace(tail.summary, head=number)), ()):
            host.send_raw(messages.encode(part))
    else:
        honest, guest.log.head = guest.log, number
        lan.reset_links(guest)
        lan.run(0.5)
        honest.head = min(honest.head, 1)
    goes_on(lan)
