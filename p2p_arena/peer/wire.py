"""A peer's edge: what the network brings it (arrivals), and what it asks of the world (effects)."""

from typing import Annotated, NamedTuple, TypeAlias

from msgspec import Meta, Struct

from p2p_arena.party.model import Address, Count, Match
from p2p_arena.peer.keys import SALT_BYTES
from p2p_arena.peer.reports import Report
from p2p_arena.replay.recorder import Patch

LinkId: TypeAlias = int


class Card(Struct, frozen=True, array_like=True):
    """What anybody on the LAN may know about a lobby."""

    salt: Annotated[bytes, Meta(min_length=SALT_BYTES, max_length=SALT_BYTES)]
    tag: bytes
    host: str = ""
    game: str = ""
    players: Count = 0
    seats: Count = 0
    playing: bool = False
    lobby_id: str = ""
    """Only if the host has marked the lobby open."""


class Hint(NamedTuple):
    """A discovery record. It may be stale or false: only the door can tell."""

    version: int
    card: Card
    door: tuple[Address, ...]


class Discovered(NamedTuple):
    hints: tuple[Hint, ...]
    """All that are known now."""


class Moved(NamedTuple):
    """This machine's addresses have changed."""

    door: tuple[Address, ...]


class Asked(NamedTuple):
    """Somebody at this peer's door. An `Answer` among the effects replies."""

    source: str
    data: bytes


class Answered(NamedTuple):
    address: Address
    data: bytes
    link_address: Address | None


class Received(NamedTuple):
    link: LinkId
    data: bytes


class LinkClosed(NamedTuple):
    link: LinkId


Arrival: TypeAlias = Discovered | Moved | Asked | Answered | Received | LinkClosed


class Ask(NamedTuple):
    """Put a question to a door. It replaces any earlier one to that address."""

    address: Address
    data: bytes


class Answer(NamedTuple):
    data: bytes
    link: LinkId | None = None
    """Listen for this link, and tell the asker where."""


class Dial(NamedTuple):
    link: LinkId
    address: Address


class Send(NamedTuple):
    link: LinkId
    data: bytes


class Close(NamedTuple):
    link: LinkId


class Advertise(NamedTuple):
    card: Card | None


class Record(NamedTuple):
    match: Match
    patch: Patch


NetworkEffect: TypeAlias = Ask | Answer | Dial | Send | Close | Advertise
Effect: TypeAlias = NetworkEffect | Record | Report
