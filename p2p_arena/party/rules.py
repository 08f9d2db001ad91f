"""Who may do what in a party. The host judges every request here, and logs the outcome."""

from collections import Counter
from random import Random

from p2p_arena.games.game import AnyGame
from p2p_arena.games.lineup import (
    MAX_ENTRANTS,
    MAX_HEALTH,
    MIN_ENTRANTS,
    Entrant,
    Entrants,
    PictureError,
)
from p2p_arena.games.registry import GAMES
from p2p_arena.games.settings import SettingError, settle
from p2p_arena.party.entries import (
    Action,
    Configure,
    Kick,
    Outcome,
    Reset,
    Say,
    SetEntrants,
    SetOpen,
    SetPaused,
    SetPicture,
    SetTeams,
    Start,
    Started,
)
from p2p_arena.party.model import Finisher, Match, Party, PeerId, PlayerKey, Result
from p2p_arena.party.seating import next_lineup, next_seats, players_of
from p2p_arena.party.text import TextError, clean_chat, clean_entrant, isolated
from p2p_arena.sim.core import Tick
from p2p_arena.sim.tape import Tape
from p2p_arena.sim.world import ConfigError, World

JOIN_TIMER_SECONDS = 10


class RuleError(ValueError):
    """A request that the rules do not allow. The text says why, to the player who made it."""


def decide(party: Party, peer: PeerId, action: Action, random: Random, date: int) -> Outcome:
    is_host = peer == party.term.host
    if (
        isinstance(action, Configure | Kick | SetOpen | Start | SetEntrants | SetPicture | Reset)
        and not is_host
    ):
        raise RuleError("Only the host can do that")
    between_matches = Configure | SetTeams | Start | SetEntrants | SetPicture
    if isinstance(action, between_matches) and party.live_match:
        raise RuleError("A match is being played")
    try:
        match action:
            case Say(text):
                return Say(clean_chat(text))
            case SetTeams(teams):
                movable = {p.key for p in players_of(party) if is_host or p.owner == peer}
                if not teams.keys() <= movable:
                    raise RuleError("Only the host can move another player")
            case Configure(game, settings):
                if game not in GAMES:
                    raise RuleError(f"There is no game {game!r}")
                settle(GAMES[game].settings, settings)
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
            case Reset() if not (party.match and party.match.lineup):
                raise RuleError("There is no draw to reset")
            case Start(force):
                if obstacle := start_obstacle(party, force=force):
                    raise RuleError(obstacle)
                return Started(_new_match(party, random, date))
    except (TextError, SettingError, ConfigError, PictureError) as error:
        raise RuleError(str(error)) from None
    return action


def _clean_entrants(entrants: Entrants) -> Entrants:
    if len(entrants) > MAX_ENTRANTS:
        raise RuleError(f"A list has at most {MAX_ENTRANTS} names")
    if any(e.health is not None and not 1 <= e.health <= MAX_HEALTH for e in entrants):
        raise RuleError(f"A name's health is from 1 to {MAX_HEALTH}")
    return tuple(Entrant(clean_entrant(entrant.name), entrant.health) for entrant in entrants)


def start_obstacle(party: Party, *, force: bool) -> str | None:
    """Why the host cannot start now, if it cannot."""
    if GAMES[party.game].seatless:
        # Everybody only watches, so nobody need be ready.
        too_few = len(next_lineup(party).entrants) < MIN_ENTRANTS
        return "A draw needs at least two names" if too_few else None
    waiting = [member for member in party.present if member.local and not member.ready]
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


def _new_match(party: Party, random: Random, date: int) -> Match:
    game = GAMES[party.game]
    seats = next_seats(party)
    seed = random.getrandbits(32) if party.plan.seed is None else party.plan.seed
    teams = [player.team for player in seats]
    lineup = next_lineup(party)
    config = game.config(party.settings, teams, seed, party.plan.last_tick, lineup)
    game.world(config)
    return Match(
        id=random.randbytes(8).hex(),
        number=party.match.number + 1 if party.match else 1,
        game=game.name,
        settings=party.settings,
        config=config,
        seed=seed,
        date=date,
        seats=seats,
        lineup=lineup if game.seatless else None,
    )


def result_of(match: Match, game: AnyGame, world: World) -> Result:
    keys = [player.key for player in match.seats] or [f"name/{n}" for n in range(len(match.names))]
    entries = zip(keys, match.names, game.placings(world), strict=True)
    finishers = tuple(Finisher(*entry) for entry in entries)
    return Result(match.id, match.game, match.date, world.tick, world.hash(), finishers)


def scored_by_stand_ins(match: Match, tape: Tape) -> dict[PlayerKey, int]:
    """It plays the match again, if a bot stood in for anybody."""
    spans = [
        (absence.seat, min(absence.after, tape.ticks), min(absence.through, tape.ticks))
        for absence in match.absences
        if absence.seat < len(match.seats)
    ]
    game, world = opening_world(match)
    scores = {}
    for tick in sorted({tick for _, *ends in spans for tick in ends}):
        world.play(tape, tick)
        scores[tick] = [placing.score for placing in game.placings(world)]
    scored: Counter[PlayerKey] = Counter()
    for seat, after, through in spans:
        scored[match.seats[seat].key] += scores[through][seat] - scores[after][seat]
    return dict(scored)


def no_result(match: Match, tick: Tick, hashed: int) -> Result:
    """For a match that was called off, or is void."""
    return Result(match.id, match.game, match.date, tick, hashed, ())


def opening_world(match: Match) -> tuple[AnyGame, World]:
    """The game and its world at tick 0, for a match that came from a file or another peer."""
    newer = "It needs a newer version of P2P Arena"
    if match.game not in GAMES:
        raise ConfigError(f"this version has no game {match.game!r}. {newer}")
    game = GAMES[match.game]
    setup = match.config.get("setup")
    version = setup.get("rules_version") if isinstance(setup, dict) else None
    if not isinstance(version, int):
        raise ConfigError("the config names no version of the rules")
    if version > game.rules_version:
        raise ConfigError(
            f"it follows version {version} of the rules of {game.title}, "
            f"and this version has only {game.rules_version}. {newer}"
        )
    world = game.world(match.config)
    if world.seats != len(match.seats):
        raise ConfigError(f"the config has {world.seats} seats for {len(match.seats)} players")
    if match.config.get("lineup") != (match.lineup and match.lineup.stamp()):
        raise ConfigError("the names or the picture are not those of the config")
    return game, world
