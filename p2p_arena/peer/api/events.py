"""What a peer tells its player about. The command line prints these."""

from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from p2p_arena.desync.case import Case
from p2p_arena.party.cup.types import Cup
from p2p_arena.party.entries import Action
from p2p_arena.party.match.types import Match, Result
from p2p_arena.party.refusals import Reason
from p2p_arena.party.values import PlayerKey
from p2p_arena.sim.core import Tick


@dataclass(frozen=True)
class Entered:
    """This peer is in a lobby."""

    lobby_id: str
    addresses: tuple[str, ...]
    """Of the host's door, the likeliest to work first."""


@dataclass(frozen=True)
class PhonesServed:
    """The phones' page is up, or has a new address or lobby ID. The runtime reports it."""

    urls: tuple[str, ...]
    """The likeliest to work first."""


@dataclass(frozen=True)
class MatchStarted:
    """A match has started, or this peer has joined one."""

    match: Match


@dataclass(frozen=True)
class SecondSealed:
    """Another whole second of the match is sealed."""

    tick: Tick
    hash: int


@dataclass(frozen=True)
class HostChanged:
    """Another peer has become the host."""

    name: str


@dataclass(frozen=True)
class SeatChanged:
    """A bot has taken a player's seat, or given it back."""

    name: str
    bot: bool


@dataclass(frozen=True)
class Desynced:
    """An inquiry that involves this peer has reached its verdict."""

    case: Case


@dataclass(frozen=True)
class MatchEnded:
    """A match has its result."""

    result: Result
    by_stand_ins: dict[PlayerKey, int] = field(default_factory=dict, compare=False)
    """How much of each player's score a bot made while it had their seat."""


@dataclass(frozen=True)
class CupEnded:
    """A cup has its champions. It is None if the host gave it up."""

    cup: Cup | None


@dataclass(frozen=True)
class Notice:
    """A line for the player that needs no action."""

    text: str


@dataclass(frozen=True)
class RequestDenied:
    """What this peer asked for will not be done."""

    reason: Reason
    action: Action | None = field(default=None, compare=False)


FailureCode: TypeAlias = Literal[
    "no_such_lobby",
    "wrong_id",
    "other_version",
    "unreachable",
    "full",
    "kicked",
    "locked",
    "bad_token",
    "bad_name",
    "flood",
    "lost",
    "unseated",
    "cannot_start",
    "internal",
]


@dataclass(frozen=True)
class Failure:
    """Why the peer is out of the party, and what to do about it."""

    code: FailureCode
    message: str
    reason: Reason | None = None
    """The denied request that led to it, whose words follow the message."""


PeerEvent: TypeAlias = (
    Entered
    | PhonesServed
    | MatchStarted
    | SecondSealed
    | HostChanged
    | SeatChanged
    | Desynced
    | MatchEnded
    | CupEnded
    | Notice
    | RequestDenied
    | Failure
)
