"""The requests and entries that change a match."""

from typing import TypeAlias

from msgspec import field

from p2p_arena.party.lobby.types import Player
from p2p_arena.party.match.types import Match, ReactionIndex, Recap, Result
from p2p_arena.party.values import PeerId, PersonId, PlayerKey, Seat, Tagged


class SetPaused(Tagged, frozen=True, tag=6):
    paused: bool


class Start(Tagged, frozen=True, tag=8):
    force: bool = False


class Started(Tagged, frozen=True, tag=9):
    match: Match


class Reset(Tagged, frozen=True, tag=14):
    """Call off the match, or clear a raffle away once it has ended."""


class React(Tagged, frozen=True, tag=17):
    kind: ReactionIndex
    person: PersonId | None = None
    """Somebody on a phone. With none, the computer reacts."""


class FindMe(Tagged, frozen=True, tag=49):
    """The room's screen points that person's seat out."""

    person: PersonId


class TakeSeat(Tagged, frozen=True, tag=18):
    """That person plays on in a bot's seat of the running match."""

    person: PersonId


class SeatTaken(Tagged, frozen=True, tag=19):
    seat: Seat
    player: Player


class StandIn(Tagged, frozen=True, tag=26):
    """A bot takes a person's seat, or gives it back."""

    seat: Seat
    bot: bool


class Ended(Tagged, frozen=True, tag=27):
    """The match's result, which takes effect at the next `Committed`."""

    result: Result
    by_stand_ins: dict[PlayerKey, int] = field(default_factory=dict)
    recap: Recap = Recap()


class Unseated(Tagged, frozen=True, tag=28):
    """That peer's build of the game is not the majority's, so it is out of this match."""

    peer: PeerId


MatchRequest: TypeAlias = SetPaused | Reset | React | FindMe | TakeSeat
MatchOutcome: TypeAlias = SetPaused | Reset | React | FindMe | SeatTaken
MatchEntry: TypeAlias = StandIn | Ended | Unseated
