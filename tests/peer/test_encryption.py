"""What a stranger on the cable can read and change: nothing but the card."""

from itertools import product
from random import Random

import pytest
from nacl import bindings

from p2p_arena.party.lobby.requests import Say
from p2p_arena.peer.api.commands import ContinueAlone
from p2p_arena.peer.credentials import sodium
from p2p_arena.peer.credentials.connections import StreamKeys
from p2p_arena.peer.credentials.sodium import Cipher, derive_key, public_key_of, shared_secret
from p2p_arena.peer.handshake import session as sessions
from p2p_arena.peer.handshake.messages import Prove, Proven, Rejected, Status, StatusAnswer, unwrap
from p2p_arena.peer.handshake.session import Exchange
from tests.rigs.scenes import gathered, playing, ticks_in
from tools.harness.virtual.lan import VirtualLan
from tools.harness.visitors import SECRET, WANTING_A_LINK, knock, reply_to, session_with

TICKET = bytes(range(32))


def on_the_cable(connection, frame, *, sent=True):
    taken = []
    connection.send(frame, lambda data: taken.append(data) or sent)
    return taken[0]


@pytest.mark.parametrize("size", [0, 1, 20, 70_000])
def test_direct_calls_give_what_pynacls_own_wrappers_do(size):
    key, other, plain = map(Random(size).randbytes, (32, 32, size))
    nonce = (2**40 + 5).to_bytes(12, "little")
    encrypted = bindings.crypto_aead_chacha20poly1305_ietf_encrypt(plain, None, nonce, key)
    assert Cipher(key).encrypt(2**40 + 5, plain) == encrypted
    assert Cipher(key).decrypt(2**40 + 5, encrypted) == plain
    assert public_key_of(key) == bindings.crypto_scalarmult_base(key)
    assert shared_secret(key, other) == bindings.crypto_scalarmult(key, other)
    assert derive_key(key, plain) == bindings.crypto_generichash_blake2b_salt_personal(
        plain, key=key
    )


def test_short_key_never_reaches_libsodium():
    for use in (Cipher, public_key_of, lambda key: derive_key(key, b"")):
        with pytest.raises(ValueError, match="32 bytes, not 31"):
            use(bytes(31))


def test_every_connection_of_every_stream_and_link_has_its_own_key_each_way():
    seen = []
    for ticket, stream in product([TICKET, bytes(32)], range(4)):
        guest, host = StreamKeys(ticket, stream), StreamKeys(ticket, stream)
        for _ in range(3):
            proof, dialled = guest.dial()
            for end in (dialled, host.accept(proof)):
                seen += [on_the_cable(end, bytes(16))[:16] for _ in range(2)]
            assert host.accept(proof) is None
    assert len(set(seen)) == len(seen) == 2 * 4 * 3 * 2 * 2


def test_frame_that_could_not_be_sent_leaves_no_gap():
    proof, guest = StreamKeys(TICKET, 0).dial()
    host = StreamKeys(TICKET, 0).accept(proof)
    on_the_cable(guest, b"dropped by a full queue", sent=False)
    assert host.decrypt(on_the_cable(guest, b"next")) == b"next"


def test_simulated_cable_shows_no_name_peer_or_chat(monkeypatch):
    monkeypatch.setattr("p2p_arena.lockstep.transfer.DEFLATE_LEVEL", 0)
    lan = VirtualLan()
    lan.tapping = True
    host, guest = lan.host(), lan.join("Gwendolyn")
    lan.run_until(lambda: lan.together)
    guest.command(Say("the cake"))
    lan.run(1)
    private = [b"Gwendolyn", b"the cake", guest.address.encode()]
    private += [machine.identity.peer.encode() for machine in (host, guest)]
    plain = b"".join(frame for end in host.links.values() for frame in end.sent)
    cable = b"".join([*lan.door_talk, *lan.cable])
    assert [data in plain for data in private] == [True] * 5
    assert [data for data in private if data in cable] == []


def take(stream, lan):
    """The next frame on that stream, which is taken off the cable."""
    lan.run_until(lambda: stream.queue, within=1, step=0.001)
    return stream.queue.popleft()[1]


@pytest.mark.sampled
@pytest.mark.parametrize("sender", ["host", "guest"])
@pytest.mark.parametrize(
    "fault", ["altered", "cut", "emptied", "repeated", "dropped", "reflected", "another guest's"]
)
def test_frame_that_was_tampered_with_is_refused_and_the_party_plays_on(fault, sender):
    lan = playing(3, "tanks", round_trip=0.01)
    host, guest, third = lan.machines
    ends = [next(iter(machine.links.values())) for machine in (guest, third)]
    end, elsewhere = ends if sender == "guest" else [each.other for each in ends]
    stream = end.streams[0]
    lan.run_until(lambda: elsewhere.streams[0].queue, within=1, step=0.001)
    foreign = elsewhere.streams[0].queue[0][1]
    frame = take(stream, lan)
    if fault == "reflected":
        end.other.streams[0].transmit(frame)
        stream.transmit(frame)
    for data in {
        "altered": [frame[:6] + bytes([frame[6] ^ 1]) + frame[7:]],
        "cut": [frame[:-1]],
        "emptied": [b""],
        "repeated": [frame, frame],
        "another guest's": [foreign],
    }.get(fault, []):
        stream.transmit(data)
    assert ticks_in(lan, guest, 2) == pytest.approx(120, abs=2)
    assert lan.refused_frames == 1 and lan.together and host.party == guest.party
    assert end.is_open
    # Only the stream that was dialled again is left to carry the match.
    for other in [*end.streams[1:], *end.other.streams[1:]]:
        other.last_due = lan.now + 60
    assert ticks_in(lan, guest, 3) == pytest.approx(180, abs=2) and lan.refused_frames == 1


@pytest.fixture
def curve_work(monkeypatch):
    """Every call of X25519, at the library itself."""
    calls, lib = [], sodium.lib

    class Watched:
        def __getattr__(self, name):
            calls.extend([name] * ("scalarmult" in name))
            return getattr(lib, name)

    monkeypatch.setattr(sodium, "lib", Watched())
    return calls


def test_door_does_no_curve_work_until_the_visitors_proof_is_checked(curve_work):
    lan = gathered(1)
    (host,) = lan.machines
    good = knock(host, lan.lobby_id).prove
    for bad, cause in [
        (knock(host, "000-000").prove, "wrong_id"),
        (Prove(good.door_nonce, bytes([9]) * 32, good.proof), "wrong_id"),
        (Prove(bytes(24), good.public_key, good.proof), "stale"),
    ]:
        assert reply_to(host, bad) == Rejected(cause)
    assert curve_work == []
    assert isinstance(reply_to(host, good), Proven) and len(curve_work) == 2
    assert reply_to(host, good) == Rejected("stale") and len(curve_work) == 2


def test_joiner_that_keeps_asking_a_door_does_the_curve_work_once(curve_work, monkeypatch):
    lan = gathered(1)
    monkeypatch.setattr(lan.machines[0].peer.handler.guests, "open", lambda _: None)
    lan.tapping = True
    lan.join("Guest")
    lan.run(3)
    answers = [data for data in lan.door_talk if isinstance(unwrap(data), StatusAnswer)]
    assert len(answers) > 10 and len(curve_work) == 4


def test_public_key_that_would_fix_the_shared_secret_is_refused():
    lan = gathered(1)
    (host,) = lan.machines
    assert reply_to(host, knock(host, lan.lobby_id, bytes(32)).prove) == Rejected("wrong_id")


def test_visitor_believes_no_door_whose_public_key_was_swapped():
    lan = gathered(1)
    (host,) = lan.machines
    exchange = knock(host, lan.lobby_id)
    proven = reply_to(host, exchange.prove)
    assert exchange.finish(SECRET, proven)
    assert exchange.finish(SECRET, Proven(public_key_of(bytes(32)), proven.proof)) is None


def test_session_ends_when_it_is_idle_and_when_the_door_takes_another_id():
    lan = gathered(3)
    host = lan.machines[0]
    idle, busy = session_with(host), session_with(host)
    for machine in lan.machines[1:]:
        machine.kill(silently=True)
    for _ in range(6):
        lan.run(1)
        answer = reply_to(host, busy.request(WANTING_A_LINK))
        assert isinstance(busy.read_answer(answer), Status)
    assert reply_to(host, idle.request(WANTING_A_LINK)) == Rejected("stale")
    host.command(ContinueAlone())
    assert host.peer.context.lobby_id != lan.lobby_id
    assert reply_to(host, busy.request(WANTING_A_LINK)) == Rejected("stale")


def test_recording_and_the_id_read_nothing_without_a_secret_that_was_never_sent(monkeypatch):
    """The listener runs the product's own code, and tries all that it has as either secret."""
    secrets = []
    monkeypatch.setattr(
        sessions, "public_key_of", lambda secret: secrets.append(secret) or public_key_of(secret)
    )
    lan = VirtualLan()
    lan.tapping = True
    host, _ = lan.host(), lan.join("Gwendolyn")
    lan.run_until(lambda: lan.together)
    key, doors_secret = host.peer.context.key, secrets[0]
    _, challenge, prove, proven, *later = map(unwrap, lan.door_talk[:8])
    exchange = Exchange(key, challenge.rules, prove.door_nonce, prove.public_key)
    assert exchange.prove == prove, "the ID does check out against the recording"

    def read_with(shared):
        session, found = exchange._session(shared, proven), []
        for request, answer in (later[:2], later[2:]):
            found += [session.read_request(request), session.read_answer(answer)]
        session.number = later[2].number
        proof, _ = StreamKeys(session.ticket, 0).dial()
        found.append(StreamKeys(session.ticket, 0).accept(proof).decrypt(lan.cable[0]))
        return [each for each in found if each]

    *details, attach = read_with(shared_secret(doors_secret, prove.public_key))
    assert len(details) == 4 and b"Gwendolyn" in attach
    recording = b"".join([key.key, bytes(32), *lan.door_talk[:8]])
    pieces = {recording[at : at + 32] for at in range(len(recording) - 31)}
    publics = prove.public_key, proven.public_key
    guesses = pieces | {shared_secret(piece, public) for piece in pieces for public in publics}
    assert len(guesses) > 1000 and not any(map(read_with, guesses))


def test_every_handshake_has_fresh_keys_on_both_sides():
    lan = VirtualLan()
    lan.tapping = True
    _, guest = lan.host(), lan.join("Guest")
    for _ in range(3):
        lan.run(1)
        lan.reset_links(guest)
    said = map(unwrap, lan.door_talk)
    keys = [each.public_key for each in said if isinstance(each, Prove | Proven)]
    assert len(set(keys)) == len(keys) >= 6
