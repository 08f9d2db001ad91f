"""A cup, and how each player stands in it."""

from msgspec import Struct

from p2p_arena.party.lobby.types import Player
from p2p_arena.party.match.types import Tally
from p2p_arena.party.values import Count, MatchId, PlayerKey, Word


class CupScore(Struct, frozen=True):
    """How one player stands in a cup."""

    player: Player
    points: Count = 0
    gained: Count = 0
    """In the last match."""
    turns: Count = 0
    """The matches in which they had a seat. A latecomer starts level with the fewest."""
    worst_place: Count = 0
    """The lowest that they have stood after a match."""
    tally: Tally = {}
    sat_out: bool = False
    """They gained their last points with no seat."""


class Cup(Struct, frozen=True):
    """A series of matches, from the start of its first until another match starts after its end."""

    id: MatchId
    """That of its first match."""
    seed: Word
    length: Count
    played: Count = 0
    scores: dict[PlayerKey, CupScore] = {}
    were_there: tuple[PlayerKey, ...] = ()
    """Every player when the last match started, with a seat or not."""
    sitting_out: tuple[PlayerKey, ...] = ()
    """Those who were there when the current match started, and got no seat."""
    history: tuple[str, ...] = ()
    """The game of each match."""
    offer: tuple[str, ...] = ()
    """The games to vote among. There are none during a match."""
    votes: dict[PlayerKey, str] = {}
    """An empty one only presses on."""
    tied: tuple[PlayerKey, ...] = ()
    """Those who play one more match for the cup."""
    champions: tuple[PlayerKey, ...] = ()
    over: bool = False
