"""A visitor at a virtual machine's door, which takes the handshake one step at a time."""

from p2p_arena.peer.api.effects import Answer, Asked
from p2p_arena.peer.credentials.keys import lobby_key
from p2p_arena.peer.credentials.sodium import KEY_BYTES, public_key_of
from p2p_arena.peer.handshake.messages import (
    Challenge,
    DoorMessage,
    Knock,
    OtherVersion,
    Proven,
    Visitor,
    unwrap,
    wrap,
)
from p2p_arena.peer.handshake.session import Exchange, Session
from tools.harness.virtual.lan import Machine

SECRET = bytes(range(KEY_BYTES))
WANTING_A_LINK = Visitor("0" * 12, (), wants_link=True)


def ask(machine: Machine, data: bytes, source: str = "stranger") -> Answer | None:
    effects = machine.peer.receive(Asked(source, data), machine.now)
    return next((effect for effect in effects if isinstance(effect, Answer)), None)


def reply_to(
    machine: Machine, question: DoorMessage, source: str = "stranger"
) -> DoorMessage | OtherVersion | None:
    answer = ask(machine, wrap(question), source)
    return unwrap(answer.data) if answer else None


def knock(machine: Machine, lobby_id: str, public_key: bytes = public_key_of(SECRET)) -> Exchange:
    challenge = reply_to(machine, Knock())
    assert isinstance(challenge, Challenge)
    key = lobby_key(lobby_id, challenge.card.salt)
    return Exchange(key, challenge.rules, challenge.nonce, public_key)


def session_with(machine: Machine) -> Session:
    exchange = knock(machine, machine.peer.context.lobby_id)
    proven = reply_to(machine, exchange.prove)
    assert isinstance(proven, Proven)
    session = exchange.finish(SECRET, proven)
    assert session
    return session
