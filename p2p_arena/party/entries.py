"""What a peer can ask for (an action), and what a host can put in the log (an entry)."""

from typing import Annotated, TypeAlias

from msgspec import Meta, Struct

from p2p_arena.games.lineup import Entrants, Picture
from p2p_arena.games.settings import Chosen
from p2p_arena.party.model import (
    Count,
    Date,
    Digest,
    Label,
    Match,
    MatchId,
    Member,
    PeerId,
    People,
    Player,
    PlayerKey,
    ReactionIndex,
    Recap,
    Result,
    Slot,
    Team,
    Term,
)
from p2p_arena.sim.core import MAX_SEATS


class Tagged(Struct, frozen=True, array_like=True):
    """Encoded as an array that starts with the class's tag, which never changes its meaning."""


class SetReady(Tagged, frozen=True, tag=1):
    ready: bool


class Say(Tagged, frozen=True, tag=2):
    text: str


class SetTeams(Tagged, frozen=True, tag=3):
    teams: dict[PlayerKey, Team]


class Configure(Tagged, frozen=True, tag=4):
    game: str
    settings: Chosen
    bots: Annotated[int, Meta(ge=0, le=MAX_SEATS)]


class Kick(Tagged, frozen=True, tag=5):
    peer: PeerId


class SetPaused(Tagged, frozen=True, tag=6):
    paused: bool


class Quit(Tagged, frozen=True, tag=7):
    pass


class Start(Tagged, frozen=True, tag=8):
    force: bool = False


class Started(Tagged, frozen=True, tag=9):
    match: Match


class SetEntrants(Tagged, frozen=True, tag=12):
    """None goes back to the roster."""

    entrants: Entrants | None


class SetPicture(Tagged, frozen=True, tag=13):
    picture: Picture | None


class Reset(Tagged, frozen=True, tag=14):
    """Call off the match, or clear a draw away once it has ended."""


class SetOpen(Tagged, frozen=True, tag=15):
    """An open lobby publishes its ID, so that anybody on the LAN can join with a click."""

    open: bool


class SetPeople(Tagged, frozen=True, tag=16):
    """Who plays at the peer's computer. The outcome has their names and looks made unique."""

    people: People


class React(Tagged, frozen=True, tag=17):
    kind: ReactionIndex


class TakeSeat(Tagged, frozen=True, tag=18):
    """Play on in a bot's seat of the running match."""

    slot: Slot


class SeatTaken(Tagged, frozen=True, tag=19):
    seat: Annotated[int, Meta(ge=0, lt=MAX_SEATS)]
    player: Player


class CastVote(Tagged, frozen=True, tag=31):
    """For the cup's next game. With none, the player only presses on."""

    slot: Slot
    game: str = ""


class EndCup(Tagged, frozen=True, tag=32):
    """Give the cup up between two matches, with no champion."""


class DrawOpened(Tagged, frozen=True, tag=33):
    """What `Start` gives in a game with no seats. It locks the list and the settings."""

    id: MatchId
    date: Date


class Pledge(Tagged, frozen=True, tag=34):
    """The hash of a peer's random bytes. Like the next two, it does nothing if it comes late."""

    draw: MatchId
    hash: Digest


class CallWord(Tagged, frozen=True, tag=35):
    """The audience's part of the seed, in a draw on one machine. It may be empty."""

    draw: MatchId
    word: Label


class Reveal(Tagged, frozen=True, tag=36):
    draw: MatchId
    secret: Digest


_Lobby: TypeAlias = SetOpen | SetReady | Say | SetTeams | SetPeople | Configure | Kick | Quit
_Playing: TypeAlias = SetPaused | Reset | React | CastVote | EndCup
_Seatless: TypeAlias = SetEntrants | SetPicture | Pledge | CallWord | Reveal
Action: TypeAlias = _Lobby | _Playing | _Seatless | Start | TakeSeat
Outcome: TypeAlias = _Lobby | _Playing | _Seatless | Started | DrawOpened | SeatTaken


class Ticks(Tagged, frozen=True, tag=20):
    """Sealed ticks, packed by `Tape`. Each has an index of its own."""

    count: Count
    changes: bytes


class NewTerm(Tagged, frozen=True, tag=21):
    """A new host, which enters the roster in the same step if it is not there."""

    term: Term
    member: Member


class Acted(Tagged, frozen=True, tag=22):
    peer: PeerId
    serial: Count
    outcome: Outcome


class Joined(Tagged, frozen=True, tag=23):
    """A newcomer, or a member who is back."""

    member: Member


class Settled(Tagged, frozen=True, tag=24):
    """A newcomer's join timer has run out."""

    peer: PeerId


class Away(Tagged, frozen=True, tag=25):
    peer: PeerId


class StandIn(Tagged, frozen=True, tag=26):
    """A bot takes a person's seat, or gives it back."""

    seat: Annotated[int, Meta(ge=0, lt=MAX_SEATS)]
    bot: bool


class Ended(Tagged, frozen=True, tag=27):
    """The match's result, which takes effect at the next `Committed`."""

    result: Result
    by_stand_ins: dict[PlayerKey, int] = {}
    recap: Recap = Recap()


class Unseated(Tagged, frozen=True, tag=28):
    """That peer's build of the game is not the majority's, so it is out of this match."""

    peer: PeerId


class Committed(Tagged, frozen=True, tag=29):
    """A majority holds every result, term and change to the roster and draw's hash before this."""


class HashesClosed(Tagged, frozen=True, tag=37):
    """The draw takes no more. Its bytes follow the next `Committed`."""


class Abandoned(Tagged, frozen=True, tag=38):
    """Some of the draw's bytes are missing. Another of the same list opens, with this ID."""

    id: MatchId
    date: Date


_Roster: TypeAlias = NewTerm | Joined | Settled | Away
_InPlay: TypeAlias = StandIn | Ended | Unseated | HashesClosed | Abandoned
Change: TypeAlias = _Roster | _InPlay | Acted | Committed
Entry: TypeAlias = Ticks | Change
