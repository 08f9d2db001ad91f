"""Which lists, pictures and words a raffle takes."""

from msgspec.structs import replace

from p2p_arena.games.lineup import MAX_HEALTH, MIN_ENTRANTS, Entrants, ListError, check_size
from p2p_arena.party.raffle.entries import next_lineup
from p2p_arena.party.raffle.requests import CallWord, RaffleRequest, SetEntrants, SetPicture
from p2p_arena.party.raffle.types import Raffle
from p2p_arena.party.refusals import Rule
from p2p_arena.party.roster.types import Roster
from p2p_arena.party.text import clean_entrant, clean_word


def decide(request: RaffleRequest) -> RaffleRequest:
    match request:
        case SetEntrants(entrants) if entrants:
            return SetEntrants(_cleaned(entrants))
        case SetPicture(picture) if picture:
            picture.pixels()
        case CallWord(raffle, word):
            return CallWord(raffle, clean_word(word))
    return request


def obstacle(raffle: Raffle, roster: Roster) -> Rule | None:
    """Why it cannot start. Everybody only watches, so nobody need be ready."""
    too_few = len(next_lineup(raffle, roster).entrants) < MIN_ENTRANTS
    return Rule.TOO_FEW_NAMES if too_few else None


def _cleaned(entrants: Entrants) -> Entrants:
    check_size(entrants)
    if any(e.health is not None and not 1 <= e.health <= MAX_HEALTH for e in entrants):
        raise ListError(f"A name's health is from 1 to {MAX_HEALTH}")
    return tuple(replace(entrant, name=clean_entrant(entrant.name)) for entrant in entrants)
