"""What is said at a door.

    Knock -> Challenge      anybody: the lobby's card, and a fresh nonce
    Prove -> Proven         each side signs both nonces and its own words with the key

Every message starts with a magic word and the protocol version. That much never changes, so that
any two versions can tell each other apart.
"""

from typing import Annotated, Literal, TypeAlias

from msgspec import Meta, Struct, msgpack

from p2p_arena.lockstep.messages import PROTOCOL_VERSION
from p2p_arena.party.decoding import UNDECODABLE
from p2p_arena.party.entries import Tagged
from p2p_arena.party.model import Count, Door, PeerId
from p2p_arena.peer.keys import LobbyKey
from p2p_arena.peer.wire import Card

MAGIC = b"P2PA"
GREETING = MAGIC + PROTOCOL_VERSION.to_bytes(2, "little")

Nonce: TypeAlias = Annotated[bytes, Meta(min_length=16, max_length=32)]


class Visitor(Struct, frozen=True, array_like=True):
    peer: PeerId
    door: Door
    wants_link: bool


class Status(Struct, frozen=True, array_like=True):
    peer: PeerId
    role: Literal["host", "orphan", "guest"]
    """Only a host seals. An orphan takes guests too, and is the host once they are a majority."""
    term_number: Count
    host_door: Door = ()
    """Where a guest's host is."""
    unfit: bool = False
    """Its build or its log has been found to be different, so anybody else is a better host."""


class Knock(Tagged, frozen=True, tag=1):
    pass


class Challenge(Tagged, frozen=True, tag=2):
    card: Card
    nonce: Nonce


class Prove(Tagged, frozen=True, tag=3):
    door_nonce: Nonce
    nonce: Nonce
    visitor: Visitor
    proof: bytes


class Proven(Tagged, frozen=True, tag=4):
    status: Status
    proof: bytes


class TurnedAway(Tagged, frozen=True, tag=5):
    cause: Literal["wrong_id", "too_many_tries", "stale"]


class OtherVersion(Struct, frozen=True):
    """Never sent: it is how any message of another version reads."""

    version: int


DoorMessage: TypeAlias = Knock | Challenge | Prove | Proven | TurnedAway

_decode = msgpack.Decoder(DoorMessage).decode


def wrap(message: DoorMessage) -> bytes:
    return GREETING + msgpack.encode(message)


def unwrap(data: bytes) -> DoorMessage | OtherVersion | None:
    """None for garbage."""
    if len(data) < len(GREETING) or not data.startswith(MAGIC):
        return None
    if not data.startswith(GREETING):
        return OtherVersion(int.from_bytes(data[len(MAGIC) : len(GREETING)], "little"))
    try:
        message: DoorMessage = _decode(data[len(GREETING) :])
    except UNDECODABLE:
        return None
    return message


class Exchange(Struct, frozen=True):
    """One visit's nonces, which make its proofs and its link's ticket useless in any other."""

    key: LobbyKey
    door_nonce: bytes
    nonce: bytes

    def proof_of(self, words: Visitor | Status) -> bytes:
        speaker = b"visitor" if isinstance(words, Visitor) else b"door"
        return self.key.sign(speaker, self.door_nonce, self.nonce, msgpack.encode(words))

    @property
    def ticket(self) -> bytes:
        return self.key.sign(b"link", self.door_nonce, self.nonce)
