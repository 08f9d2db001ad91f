"""How the current match changes, and how its result takes effect."""

from typing import Any

from msgspec.structs import replace

from p2p_arena.party.lobby.types import Player
from p2p_arena.party.match.requests import (
    Ended,
    FindMe,
    MatchEntry,
    MatchOutcome,
    React,
    Reset,
    SeatTaken,
    SetPaused,
    StandIn,
    Unseated,
)
from p2p_arena.party.match.types import Absence, Match, Play, Reaction, Result
from p2p_arena.party.roster.types import Member, Roster
from p2p_arena.sim.core import Tick

REACTIONS_KEPT = 8
RESULTS_KEPT = ABSENCES_KEPT = 200


def fold(play: Play, entry: MatchEntry) -> Play:
    if not (match := play.match):
        return play
    match entry:
        case StandIn(seat, bot):
            return _stand_in(play, {seat}, bot=bot)
        case Unseated(peer):
            play = _with_match(play, unseated=(*match.unseated, peer))
            return _stand_in(play, set(match.seats_of(peer)), bot=True)
        case Ended(result, by_stand_ins, recap):
            play = replace(play, pending_result=result)
            return _with_match(play, by_stand_ins=by_stand_ins, recap=recap)


def act(play: Play, member: Member, outcome: MatchOutcome) -> Play:
    match outcome:
        case SetPaused(paused):
            return _with_match(play, paused_by=member.name if paused else None)
        case Reset():
            return _with_match(play, reset=True, paused_by=None)
        case React(kind, person_id):
            name = person.label if (person := member.person(person_id or "")) else member.name
            number = play.reactions[-1].number + 1 if play.reactions else 1
            reactions = (*play.reactions, Reaction(number, name, kind))
            return replace(play, reactions=reactions[-REACTIONS_KEPT:])
        case FindMe(person_id):
            seats = enumerate(play.match.seats if play.match else ())
            asked = {n: play.sought.get(n, 0) + 1 for n, each in seats if each.key == person_id}
            return replace(play, sought=play.sought | asked)
        case SeatTaken(seat, player):
            return _take_seat(play, seat, player)


def committed(play: Play, match: Match, result: Result) -> Play:
    results = [*play.results.items(), (match.number, result.checksum)]
    return replace(
        _with_match(play, ended=True, paused_by=None),
        pending_result=None,
        result=result,
        by_stand_ins=match.by_stand_ins,
        results=dict(results[-RESULTS_KEPT:]),
    )


def following_people(play: Play, roster: Roster) -> Play:
    """A seat goes with its person to whichever controller they have. With none, a bot has it."""
    if not (match := play.live_match):
        return play
    staying = (member for member in roster.members if member.presence != "left")
    places = {p.id: (m.id, p.slot) for m in staying for p in m.people if p.slot is not None}
    seats = tuple(
        replace(player, owner=place[0], slot=place[1], waiting=False)
        if (place := places.get(player.key))
        else player
        for player in match.seats
    )
    vacant = {n for n, player in enumerate(seats) if player.owner and player.key not in places}
    if seats == match.seats and vacant <= set(match.stand_ins):
        return play
    return _stand_in(_with_match(play, seats=seats), vacant, bot=True)


def with_absences(before: Play, after: Play, tick: Tick) -> Play:
    """It notes the tick at which a bot has taken a seat or given it back."""
    if before.match and (match := after.live_match) and match.id == before.match.id:
        for seat in sorted({*before.match.stand_ins} ^ {*match.stand_ins}):
            # A latecomer's seat has been a bot's from the start.
            after = _note_absence(after, seat, tick if before.match.seats[seat].owner else 0)
    return after


def _take_seat(play: Play, seat: int, player: Player) -> Play:
    """The bot plays on as a stand-in, until the player's first input comes on time."""
    assert play.match
    bot = play.match.seats[seat]

    def beside(other: Player) -> Player:
        """A bot with the newcomer's colour or emblem gets the one that has come free."""
        clashing = [n for n in ("colour", "emblem") if getattr(other, n) == getattr(player, n)]
        return other if other.owner else replace(other, **{n: getattr(bot, n) for n in clashing})

    seats = tuple(player if other is bot else beside(other) for other in play.match.seats)
    return _stand_in(_with_match(play, seats=seats), {seat}, bot=True)


def _stand_in(play: Play, seats: set[int], *, bot: bool) -> Play:
    before = set(play.match.stand_ins) if play.match else set()
    return _with_match(play, stand_ins=tuple(sorted(before | seats if bot else before - seats)))


def _note_absence(play: Play, seat: int, tick: Tick) -> Play:
    assert play.match
    absences = list(play.match.absences)
    last = max((n for n, absence in enumerate(absences) if absence.seat == seat), default=None)
    if seat not in play.match.stand_ins:
        if last is not None:
            absences[last] = replace(absences[last], through=tick)
    elif last is not None and len(absences) >= ABSENCES_KEPT:
        absences[last] = Absence(seat, absences[last].after)
    else:
        absences.append(Absence(seat, tick))
    return _with_match(play, absences=tuple(absences))


def _with_match(play: Play, **changes: Any) -> Play:
    return replace(play, match=replace(play.match, **changes)) if play.match else play
