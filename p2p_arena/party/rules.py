"""Who may do what in a party. The host judges every request here, and logs the outcome."""

from collections import Counter
from random import Random

from msgspec.structs import replace

from p2p_arena.games.lineup import (
    MAX_HEALTH,
    MIN_ENTRANTS,
    Entrants,
    ListError,
    PictureError,
    check_size,
)
from p2p_arena.games.settings import SettingError, settle
from p2p_arena.party.entries import (
    Action,
    CallWord,
    CastVote,
    Configure,
    DrawOpened,
    EndCup,
    Kick,
    Outcome,
    React,
    Reset,
    Say,
    SeatTaken,
    SetEntrants,
    SetOpen,
    SetPaused,
    SetPeople,
    SetPicture,
    SetTeams,
    Start,
    Started,
    TakeSeat,
)
from p2p_arena.party.matches import new_match
from p2p_arena.party.model import Party, PeerId, PlayerKey
from p2p_arena.party.people import with_people
from p2p_arena.party.playable import CUP, PLAYABLE, playlist_of
from p2p_arena.party.seating import next_lineup, players_of
from p2p_arena.party.text import TextError, clean_chat, clean_entrant, clean_word, isolated
from p2p_arena.sim.world import ConfigError

JOIN_TIMER_SECONDS = 10

_FOR_THE_HOST = Configure | Kick | SetOpen | Start | SetEntrants | SetPicture | Reset | EndCup
_BETWEEN_MATCHES = Configure | SetTeams | Start | SetEntrants | SetPicture | EndCup


class RuleError(ValueError):
    """A request that the rules do not allow. The text says why, to the player who made it."""


def decide(party: Party, peer: PeerId, action: Action, random: Random, date: int) -> Outcome:
    is_host = peer == party.term.host
    if isinstance(action, _FOR_THE_HOST) and not is_host:
        raise RuleError("Only the host can do that")
    if isinstance(action, _BETWEEN_MATCHES) and party.playing:
        raise RuleError("A match is being played")
    if isinstance(action, Configure) and party.live_cup:
        raise RuleError("A cup is being played")
    member = party.member(peer)
    try:
        match action:
            case Say(text):
                return Say(clean_chat(text))
            case SetTeams(teams):
                movable = {p.key for p in players_of(party) if is_host or p.owner == peer}
                if not teams.keys() <= movable:
                    raise RuleError("Only the host can move another player")
            case Configure(game, settings):
                if game not in PLAYABLE:
                    raise RuleError(f"There is no game {game!r}")
                settle(PLAYABLE[game].settings, settings)
            case Kick(target):
                if target == peer or not party.member(target) or target in party.kicked:
                    raise RuleError("That player cannot be kicked")
            case SetPaused():
                if not party.live_match or party.live_match.reset:
                    raise RuleError("No match is being played")
                if not is_host and not party.live_match.seats_of(peer):
                    who = "the host" if party.live_match.lineup else "a player"
                    raise RuleError(f"Only {who} can pause or resume")
            case SetEntrants(entrants) if entrants:
                return SetEntrants(_clean_entrants(entrants))
            case SetPicture(picture) if picture:
                picture.pixels()
            case Reset() if not (party.playing or (party.match and party.match.lineup)):
                raise RuleError("There is no match to end, and no draw to reset")
            case SetPeople(people) if member:
                return SetPeople(with_people(party, member, people).people)
            case React() if not party.live_match or party.live_match.seats_of(peer):
                raise RuleError("Only those who watch a match can react to it")
            case TakeSeat(slot):
                return _seat_for(party, f"{peer}/{slot}")
            case CastVote(slot, game):
                if not (party.cup and party.cup.offer and game in ("", *party.cup.offer)):
                    raise RuleError("That vote is over")
                if not member or slot not in member.slots:
                    raise RuleError("Only a player can vote")
            case Start(force):
                if obstacle := start_obstacle(party, force=force):
                    raise RuleError(obstacle)
                match = new_match(party, random, date)
                unfixed = match.lineup and party.plan.seed is None
                return DrawOpened(match.id, date) if unfixed else Started(match)
            case CallWord(draw, word):
                return CallWord(draw, clean_word(word))
    except (TextError, SettingError, ConfigError, PictureError, ListError) as error:
        raise RuleError(str(error)) from None
    return action


def bot_seats(party: Party) -> list[int]:
    """Those that a latecomer can take now. A match for the cup is only for those who are tied."""
    match = party.live_match
    if not match or party.pending_result or match.reset or (party.cup and party.cup.tied):
        return []
    return [seat for seat, player in enumerate(match.seats) if player.owner is None]


def _seat_for(party: Party, key: PlayerKey) -> SeatTaken:
    """In a team match, on the side with fewer people."""
    match, free = party.live_match, bot_seats(party)
    player = next((player for player in players_of(party) if player.key == key), None)
    if not match or not free:
        raise RuleError("No bot has a seat to give up")
    if not player or player.owner in match.unseated or any(p.key == key for p in match.seats):
        raise RuleError("Only a player with no seat can take one")
    people = Counter(other.team for other in match.seats if other.owner)
    seat = min(free, key=lambda seat: people[match.seats[seat].team])
    return SeatTaken(seat, replace(player, team=match.seats[seat].team))


def _clean_entrants(entrants: Entrants) -> Entrants:
    check_size(entrants)
    if any(e.health is not None and not 1 <= e.health <= MAX_HEALTH for e in entrants):
        raise RuleError(f"A name's health is from 1 to {MAX_HEALTH}")
    return tuple(replace(entrant, name=clean_entrant(entrant.name)) for entrant in entrants)


def start_obstacle(party: Party, *, force: bool) -> str | None:
    """Why the host cannot start now, if it cannot."""
    if party.live_cup:
        return None
    if party.game == CUP and not playlist_of(party.settings):
        return "A cup needs at least one game"
    if PLAYABLE[party.game].seatless:
        # Everybody only watches, so nobody need be ready.
        too_few = len(next_lineup(party).entrants) < MIN_ENTRANTS
        return "A draw needs at least two names" if too_few else None
    # By starting, the host says that it is ready.
    waiting = [m for m in party.present if m.local and not m.ready and m.id != party.term.host]
    if not waiting or planned_start_is_due(party):
        return None
    if not force:
        return f"Waiting for {_names([member.name for member in waiting])} to be ready"
    if newcomers := [member.name for member in party.present if member.newcomer]:
        return f"Giving {_names(newcomers)} a moment to settle in"
    return None


def planned_start_is_due(party: Party) -> bool:
    """The host counts as one of the planned players even when it only watches."""
    host = party.member(party.term.host)
    if not party.plan.start_with or not host or (host.local and not host.ready):
        return False
    guests = sum(member.local for member in party.present if member.ready and member is not host)
    return guests + max(1, host.local) >= party.plan.start_with


def _names(names: list[str]) -> str:
    return " and ".join(map(isolated, names)) if len(names) <= 2 else f"{len(names)} players"
