"""Who is entered in a raffle, and how its result says who was drawn."""

from p2p_arena.games.game import Placing
from p2p_arena.games.lineup import Entrant, Lineup
from p2p_arena.party.raffle.types import Raffle
from p2p_arena.party.roster.types import Roster
from p2p_arena.party.values import PlayerKey

_ENTRY_KEY = "name/"


def next_lineup(raffle: Raffle, roster: Roster) -> Lineup:
    """The list and the picture of the raffle that is starting, or would start now."""
    entrants = raffle.seeding.entrants if raffle.seeding else raffle.entrants
    if entrants is None:
        people = (person for member in roster.present for person in member.people)
        entrants = tuple(Entrant(person.label, colour=person.colour) for person in people)
    return Lineup(entrants, raffle.picture)


def entry_keys(lineup: Lineup) -> list[PlayerKey]:
    """In a result, each entry has a key that is made from its position."""
    return [f"{_ENTRY_KEY}{position}" for position in range(len(lineup.entrants))]


def precedence(key: PlayerKey, placing: Placing) -> int:
    """Of a raffle's winners, the last drawn has 1, the one before 2, and so on. Others have 0."""
    return placing.score if key.startswith(_ENTRY_KEY) else 0
