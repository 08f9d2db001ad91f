"""What a peer tells its player about. The command line prints these as its events."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from p2p_arena.desync.case import Case
from p2p_arena.party.model import Match, Result
from p2p_arena.sim.core import Tick


@dataclass(frozen=True)
class Entered:
    lobby_id: str
    address: str
    """The host's door."""


@dataclass(frozen=True)
class MatchStarted:
    match: Match


@dataclass(frozen=True)
class SecondSealed:
    tick: Tick
    hash: int


@dataclass(frozen=True)
class HostChanged:
    name: str


@dataclass(frozen=True)
class SeatChanged:
    name: str
    bot: bool
    """A bot has taken this player's seat, or else given it back."""


@dataclass(frozen=True)
class Desynced:
    case: Case


@dataclass(frozen=True)
class MatchEnded:
    result: Result


@dataclass(frozen=True)
class Remark:
    """A line for the player that needs no action, such as why a request was denied."""

    text: str


FailureCode: TypeAlias = Literal[
    "no_such_lobby",
    "wrong_id",
    "other_version",
    "unreachable",
    "full",
    "kicked",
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


Report: TypeAlias = (
    Entered
    | MatchStarted
    | SecondSealed
    | HostChanged
    | SeatChanged
    | Desynced
    | MatchEnded
    | Remark
    | Failure
)
