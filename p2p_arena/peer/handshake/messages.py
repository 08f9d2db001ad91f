"""What is said at a door.

    Knock -> Challenge               anybody: the lobby's card, its rules, and a fresh nonce
    Prove -> Proven                  each side sends a fresh public key, signed with the lobby's key
    StatusRequest -> StatusAnswer    a `Visitor` and a `Status`, encrypted, as often as is wanted

Every message starts with a magic word and the protocol version. That much never changes, so that
any two versions can tell each other apart.
"""

from typing import Annotated, Literal, TypeAlias

from msgspec import Meta, Struct, msgpack

from p2p_arena.lockstep.messages import PROTOCOL_VERSION, Continuing, Visitors
from p2p_arena.party.decoding import UNDECODABLE
from p2p_arena.party.values import Count, Door, PeerId, Tagged, Word
from p2p_arena.peer.api.effects import Card
from p2p_arena.peer.credentials.sodium import KEY_BYTES

MAGIC = b"P2PA"
GREETING = MAGIC + PROTOCOL_VERSION.to_bytes(2, "little")

Nonce: TypeAlias = Annotated[bytes, Meta(min_length=16, max_length=32)]
PublicKey: TypeAlias = Annotated[bytes, Meta(min_length=KEY_BYTES, max_length=KEY_BYTES)]


class Visitor(Struct, frozen=True, array_like=True):
    """Who is asking at a door."""

    peer: PeerId
    door: Door
    wants_link: bool
    heir: PeerId | None = None
    """The peer that it is following in a handover, which may not have heard of that yet."""
    continuing: Continuing | None = None


class Status(Struct, frozen=True, array_like=True):
    """Who answers at a door, and what it would be as a host."""

    peer: PeerId
    role: Literal["host", "orphan", "guest"]
    """Only a host seals. An orphan takes guests too, and is the host once they are a majority."""
    term_number: Count
    host_door: Door = ()
    """Where a guest's host is."""
    unfit: bool = False
    """It is leaving, or its build or its log is different, so anybody else is a better host."""
    run: Word = 0
    """Tells a peer's own door from that of a copy of its profile."""
    live: bool = False
    """It is a host, or the guest of one."""
    is_heir: bool = False
    """Others are handing over to it."""
    reached_by: Visitors = ()
    """Its guests, and the peers that have lately got through to its door."""
    continuing: Continuing | None = None


class Knock(Tagged, frozen=True, tag=1):
    """The first question, which anybody may ask."""


class Challenge(Tagged, frozen=True, tag=2):
    """The answer to a `Knock`."""

    card: Card
    nonce: Nonce
    rules: dict[str, Count]
    """Each game's newest rules. Any peer may come to host any game, so all must have the same."""


class Prove(Tagged, frozen=True, tag=3):
    """The second question, signed with the lobby's key."""

    door_nonce: Nonce
    public_key: PublicKey
    proof: bytes


class Proven(Tagged, frozen=True, tag=4):
    """The answer to a good `Prove`, signed too."""

    public_key: PublicKey
    proof: bytes


class StatusRequest(Tagged, frozen=True, tag=6):
    """Every question after the proofs."""

    door_nonce: Nonce
    """It tells the door which session this belongs to."""
    number: Count
    visitor: bytes
    """An encrypted `Visitor`."""


class StatusAnswer(Tagged, frozen=True, tag=7):
    """The answer to a good `StatusRequest`."""

    status: bytes
    """An encrypted `Status`."""


class Rejected(Tagged, frozen=True, tag=5):
    """The answer to a bad `Prove` or `StatusRequest`."""

    cause: Literal["wrong_id", "too_many_tries", "stale"]


class OtherVersion(Struct, frozen=True):
    """Never sent: it is how any message of another version reads."""

    version: int


class OtherRules(Struct, frozen=True):
    """Never sent: it stands for a `Challenge` whose rules are not this peer's."""

    theirs: dict[str, int]
    ours: dict[str, int]


Rejection: TypeAlias = OtherVersion | OtherRules | Rejected
DoorMessage: TypeAlias = (
    Knock | Challenge | Prove | Proven | StatusRequest | StatusAnswer | Rejected
)

_decode = msgpack.Decoder(DoorMessage).decode


def wrap(message: DoorMessage) -> bytes:
    return GREETING + msgpack.encode(message)


def unwrap(data: bytes) -> DoorMessage | OtherVersion | None:
    """The message in those bytes, or None if they are garbage."""
    if len(data) < len(GREETING) or not data.startswith(MAGIC):
        return None
    if not data.startswith(GREETING):
        return OtherVersion(int.from_bytes(data[len(MAGIC) : len(GREETING)], "little"))
    try:
        message: DoorMessage = _decode(data[len(GREETING) :])
    except UNDECODABLE:
        return None
    return message
