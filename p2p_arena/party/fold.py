"""How each entry changes the party. The host has already judged it, so nothing is refused here."""

from typing import Any

from msgspec.structs import replace

from p2p_arena.party.cup.scoring import after_result, after_start, new_cup, with_players
from p2p_arena.party.draw import steps as draws
from p2p_arena.party.entries import (
    Abandoned,
    Acted,
    Away,
    CallWord,
    CastVote,
    Change,
    Committed,
    Configure,
    DrawOpened,
    EndCup,
    Ended,
    HashesClosed,
    Joined,
    Kick,
    NewTerm,
    Outcome,
    Pledge,
    Quit,
    React,
    Reset,
    Reveal,
    Say,
    SeatTaken,
    SetEntrants,
    SetOpen,
    SetPaused,
    SetPeople,
    SetPicture,
    SetReady,
    SetTeams,
    Settled,
    StandIn,
    Started,
    Unseated,
)
from p2p_arena.party.model import (
    MAX_PEERS,
    Absence,
    ChatLine,
    Match,
    Member,
    Party,
    PeerId,
    Player,
    Reaction,
    Result,
    Standing,
)
from p2p_arena.party.playable import CUP
from p2p_arena.party.seating import in_line, players_of
from p2p_arena.sim.core import Tick

CHAT_LINES_KEPT = 100
REACTIONS_KEPT = 8
MEMBERS_KEPT = 2 * MAX_PEERS
KICKS_KEPT = STANDINGS_KEPT = RESULTS_KEPT = ABSENCES_KEPT = 200


def fold(party: Party, entry: Change, tick: Tick = 0) -> Party:
    """`tick` is the last of the match that comes before the entry."""
    after = _apply(party, entry)
    if party.match and (match := after.live_match) and match.id == party.match.id:
        for seat in sorted({*party.match.stand_ins} ^ {*match.stand_ins}):
            # A latecomer's seat has been a bot's from the start.
            after = _note_absence(after, seat, tick if party.match.seats[seat].owner else 0)
    if isinstance(entry, Acted) and isinstance(entry.outcome, SetTeams):
        # Teams that nobody chose are dealt anew each time, which would move the others too.
        dealt = {player.key: player.team for player in players_of(party)}
        after = replace(after, teams=dealt | after.teams)
    before = party.voters
    if after.voters == before or before in party.former_voters:
        return after
    return replace(after, former_voters=(*party.former_voters, before))


def with_result(party: Party) -> Party:
    """The party once its pending result, if it has one, has taken effect."""
    if (result := party.pending_result) is None or party.match is None:
        return party
    results = [*party.results.items(), (party.match.number, result.checksum)]
    party = replace(party, pending_result=None, by_stand_ins=party.match.by_stand_ins)
    return _end(replace(party, results=dict(results[-RESULTS_KEPT:])), result)


def _apply(party: Party, entry: Change) -> Party:
    match entry:
        case NewTerm(term, member):
            return _join(replace(party, term=term), member)
        case Acted(peer, serial, outcome):
            return _act(_with_member(party, peer, serial=serial), peer, outcome)
        case Joined(member):
            return _join(party, member)
        case Settled(peer):
            return _with_member(party, peer, newcomer=False)
        case Away(peer):
            return _with_member(party, peer, presence="away", ready=False)
        case StandIn(seat, bot):
            return _stand_in(party, {seat}, bot=bot)
        case Unseated(peer):
            before = party.match.unseated if party.match else ()
            return _give_up_seats(_with_match(party, unseated=(*before, peer)), peer)
        case Ended(result, by_stand_ins, recap):
            party = replace(party, pending_result=result)
            return _with_match(party, by_stand_ins=by_stand_ins, recap=recap)
        case Committed():
            return with_result(draws.committed(replace(party, former_voters=())))
        case HashesClosed():
            return draws.hashes_closed(party)
        case Abandoned():
            return draws.abandoned(party, entry)


def _act(party: Party, peer: PeerId, outcome: Outcome) -> Party:
    match outcome:
        case SetReady(ready):
            return _with_member(party, peer, ready=ready)
        case Say(text):
            chat = (*party.chat, ChatLine(peer, party.name_of(peer), text))
            return replace(party, chat=chat[-CHAT_LINES_KEPT:])
        case SetTeams(teams):
            return replace(party, teams=party.teams | teams)
        case Configure(game, settings, bots):
            changed = (game, settings) != (party.game, party.settings)
            others = party.other_settings | {party.game: party.settings}
            others.pop(game, None)
            party = replace(party, game=game, settings=settings, bots=bots, other_settings=others)
            return _nobody_ready(party) if changed else party
        case Kick(target):
            return _leave(replace(party, kicked=(*party.kicked, target)[-KICKS_KEPT:]), target)
        case SetPaused(paused):
            return _with_match(party, paused_by=party.name_of(peer) if paused else None)
        case SetOpen(is_open):
            return replace(party, plan=replace(party.plan, open=is_open))
        case Quit():
            return _leave(party, peer)
        case SetEntrants(entrants):
            return replace(party, entrants=entrants)
        case SetPicture(picture):
            return replace(party, picture=picture)
        case DrawOpened():
            return draws.opened(_with_match(party, reset=True), outcome)
        case Pledge() | CallWord() | Reveal():
            return draws.contributed(party, peer, outcome)
        case Reset() if party.draw:
            return draws.reset(party, party.draw)
        case Reset():
            return _with_match(party, reset=True, paused_by=None)
        case SetPeople(people):
            name = people[0].name if people and people[0].slot == 0 else party.name_of(peer)
            return _with_member(party, peer, people=people, name=name)
        case React(kind):
            number = party.reactions[-1].number + 1 if party.reactions else 1
            reactions = (*party.reactions, Reaction(number, party.name_of(peer), kind))
            return replace(party, reactions=reactions[-REACTIONS_KEPT:])
        case SeatTaken(seat, player):
            return _take_seat(party, seat, player)
        case CastVote(slot, game):
            cup = party.cup and replace(party.cup, votes=party.cup.votes | {f"{peer}/{slot}": game})
            return replace(party, cup=cup)
        case EndCup():
            return replace(party, cup=None)
        case Started(match):
            return _start(party, draws.as_logged(party, match))


def _start(party: Party, match: Match) -> Party:
    cup = None
    if match.cup and party.game == CUP:
        cup = party.live_cup or new_cup(match.cup, match.seed, party.settings)
        cup = after_start(cup, match, players_of(party))
    plan = replace(party.plan, start_with=0, seed=None)
    return _nobody_ready(replace(party, match=match, plan=plan, cup=cup, draw=None))


def _take_seat(party: Party, seat: int, player: Player) -> Party:
    """The bot plays on as a stand-in, until the player's first input comes on time."""
    assert party.match
    bot = party.match.seats[seat]

    def beside(other: Player) -> Player:
        """A bot with the newcomer's colour or emblem gets the one that has come free."""
        clashing = [n for n in ("colour", "emblem") if getattr(other, n) == getattr(player, n)]
        return other if other.owner else replace(other, **{n: getattr(bot, n) for n in clashing})

    seats = tuple(player if other is bot else beside(other) for other in party.match.seats)
    party = replace(party, cup=party.cup and with_players(party.cup, seats))
    return _stand_in(_with_match(party, seats=seats), {seat}, bot=True)


def _join(party: Party, member: Member) -> Party:
    if party.member(member.id):
        members = [member if other.id == member.id else other for other in party.members]
    else:
        members = [*party.members, member]
    if len(members) > MEMBERS_KEPT:
        seated = {player.owner for player in party.match.seats} if party.match else set()
        forgettable = [m for m in members if m.presence != "here" and m.id not in seated]
        members = [other for other in members if other not in forgettable[:1]]
        owners = {"bot", *(member.id for member in members)}
        teams = {key: team for key, team in party.teams.items() if key.split("/")[0] in owners}
        party = replace(party, teams=teams)
    return replace(party, members=tuple(members))


def _leave(party: Party, peer: PeerId) -> Party:
    return _give_up_seats(_with_member(party, peer, presence="left", ready=False), peer)


def _give_up_seats(party: Party, peer: PeerId) -> Party:
    return _stand_in(party, set(party.match.seats_of(peer)) if party.match else set(), bot=True)


def _stand_in(party: Party, seats: set[int], *, bot: bool) -> Party:
    before = set(party.match.stand_ins) if party.match else set()
    return _with_match(party, stand_ins=tuple(sorted(before | seats if bot else before - seats)))


def _note_absence(party: Party, seat: int, tick: Tick) -> Party:
    """A bot has just taken that seat, or given it back."""
    assert party.match
    absences = list(party.match.absences)
    last = max((n for n, absence in enumerate(absences) if absence.seat == seat), default=None)
    if seat not in party.match.stand_ins:
        if last is not None:
            absences[last] = replace(absences[last], through=tick)
    elif last is not None and len(absences) >= ABSENCES_KEPT:
        absences[last] = Absence(seat, absences[last].after)
    else:
        absences.append(Absence(seat, tick))
    return _with_match(party, absences=tuple(absences))


def _end(party: Party, result: Result) -> Party:
    party = _with_match(replace(party, result=result), ended=True, paused_by=None)
    if party.match and party.match.lineup:
        return draws.ended(party, party.match, result)
    if party.match and (cup := party.live_cup):
        party = replace(party, cup=after_result(cup, party.match, result, party.settings))
    standings = dict(party.standings)
    for finisher in result.finishers:
        before = standings.get(finisher.key, Standing(finisher.name))
        standings[finisher.key] = Standing(
            finisher.name,
            before.points + result.beaten_by(finisher),
            before.wins + result.won(finisher),
            before.matches + 1,
        )
    while len(standings) > STANDINGS_KEPT:
        del standings[min(standings, key=lambda key: standings[key].points)]
    # The winner stays on, and whoever else played goes to the back.
    yielding = {finisher.key for finisher in result.finishers if not result.won(finisher)}
    queue = sorted((player.key for player in in_line(party)), key=yielding.__contains__)
    return replace(party, standings=standings, queue=tuple(queue))


def _nobody_ready(party: Party) -> Party:
    return replace(party, members=tuple(replace(member, ready=False) for member in party.members))


def _with_member(party: Party, peer: PeerId, **changes: Any) -> Party:
    members = (replace(m, **changes) if m.id == peer else m for m in party.members)
    return replace(party, members=tuple(members))


def _with_match(party: Party, **changes: Any) -> Party:
    return replace(party, match=replace(party.match, **changes)) if party.match else party
