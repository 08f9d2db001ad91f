"""Every message on a link between a guest and its host.

None of them holds game state, but for the evidence after a desync.
"""

from typing import Annotated, Literal, TypeAlias

from msgspec import Meta, msgpack

from p2p_arena.lockstep.testimony import Testimony
from p2p_arena.party.entries import Action, Change, Tagged
from p2p_arena.party.log import Summary
from p2p_arena.party.model import Count, Door, PeerId, Word
from p2p_arena.sim.core import MAX_SEATS

PROTOCOL_VERSION = 1
MAX_MESSAGE_BYTES = 64 * 1024

Milliseconds: TypeAlias = Annotated[int, Meta(ge=-(2**31), lt=2**31)]


class Input(Tagged, frozen=True, tag=1):
    """A word for each of the guest's seats, and the hash of the tick `depth` before this one.

    The two numbers tell the host to skip what was on its way when the log was replaced.
    """

    term_number: Count
    match_number: Count
    tick: Count
    words: Annotated[tuple[Word, ...], Meta(max_length=MAX_SEATS)]
    depth: Count
    hash: Word


class Attach(Tagged, frozen=True, tag=2):
    """A guest's first message. The ticket came from the door, and proves the key."""

    ticket: bytes
    peer: PeerId
    name: str
    token: bytes
    door: Door
    local: Annotated[int, Meta(ge=0, le=MAX_SEATS)]
    log: Summary | None


class Request(Tagged, frozen=True, tag=3):
    serial: Count
    action: Action


class Echo(Tagged, frozen=True, tag=4):
    """A sign of life, with the stamp of the `Beat` that it answers."""

    stamp: Count | None


class Part(Tagged, frozen=True, tag=5):
    """A piece of a `Tail`, from whichever side has the newer log."""

    data: bytes
    last: bool


class Dispute(Tagged, frozen=True, tag=6):
    """The guest's hash for that tick is not the host's."""

    term_number: Count
    match_number: Count
    tick: Count


class Testify(Tagged, frozen=True, tag=7):
    """To the host when summoned, and then from the host, once for each peer that spoke."""

    testimony: Testimony


class Sealed(Tagged, frozen=True, tag=10):
    """One tick of the log, and the host's hash after it."""

    index: Count
    changes: bytes
    hash: Word


class Logged(Tagged, frozen=True, tag=11):
    index: Count
    entry: Change


class Pace(Tagged, frozen=True, tag=12):
    """How early the latest of the guest's recent inputs came. Late is negative."""

    early: Milliseconds


class Beat(Tagged, frozen=True, tag=13):
    """The heartbeat. `pings` follows the roster, with 0 for no link, and `awaited` holds seats."""

    stamp: Count
    sealing: bool
    pings: tuple[Milliseconds, ...]
    awaited: tuple[Count, ...]


class Fetch(Tagged, frozen=True, tag=14):
    """The guest's log is the newer, and the host wants what it lacks."""

    log: Summary


class Denied(Tagged, frozen=True, tag=15):
    serial: Count
    reason: str


class Refused(Tagged, frozen=True, tag=16):
    """The host will not have this guest."""

    code: Literal["full", "kicked", "bad_token", "bad_name", "flood"]


class Summon(Tagged, frozen=True, tag=17):
    """Look into that tick, and testify."""

    tick: Count


class Adjourn(Tagged, frozen=True, tag=18):
    """Every testimony has been passed on."""

    noticed_at: Count


ToHost: TypeAlias = Input | Attach | Request | Echo | Part | Dispute | Testify
ToGuest: TypeAlias = (
    Sealed | Logged | Pace | Beat | Fetch | Denied | Refused | Part | Summon | Testify | Adjourn
)

encode = msgpack.encode
decode_at_host = msgpack.Decoder(ToHost).decode
decode_at_guest = msgpack.Decoder(ToGuest).decode
