"""Who may do what in a party. The host judges every request here, and logs the outcome."""

from random import Random

from p2p_arena.games.game import AnyGame
from p2p_arena.games.registry import GAMES
from p2p_arena.games.settings import SettingError, settle
from p2p_arena.party.entries import (
    Action,
    Configure,
    Kick,
    Outcome,
    Say,
    SetPaused,
    SetTeams,
    Start,
    Started,
)
from p2p_arena.party.model import Finisher, Match, Party, PeerId, Result
from p2p_arena.party.seating import next_seats, players_of
from p2p_arena.party.text import TextError, clean_chat
from p2p_arena.sim.world import ConfigError, World

JOIN_TIMER_SECONDS = 10


class RuleError(ValueError):
    """A request that the rules do not allow. The text says why, to the player who made it."""


def decide(party: Party, peer: PeerId, action: Action, random: Random, date: int) -> Outcome:
    is_host = peer == party.term.host
    if isinstance(action, Configure | Kick | Start) and not is_host:
        raise RuleError("Only the host can do that")
    if isinstance(action, Configure | SetTeams | Start) and party.live_match:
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
                if not party.live_match:
                    raise RuleError("No match is being played")
                if not is_host and not party.live_match.seats_of(peer):
                    raise RuleError("Only a player can pause or resume")
            case Start(force):
                if obstacle := start_obstacle(party, force=force):
                    raise RuleError(obstacle)
                return Started(_new_match(party, random, date))
    except (TextError, SettingError, ConfigError) as error:
        raise RuleError(str(error)) from None
    return action


def start_obstacle(party: Party, *, force: bool) -> str | None:
    """Why the host cannot start now, if it cannot."""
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
    return " and ".join(names) if len(names) <= 2 else f"{len(names)} players"


def _new_match(party: Party, random: Random, date: int) -> Match:
    game = GAMES[party.game]
    seats = next_seats(party)
    seed = random.getrandbits(32) if party.plan.seed is None else party.plan.seed
    teams = [player.team for player in seats]
    config = game.config(party.settings, teams, seed, party.plan.last_tick)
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
    )


def result_of(match: Match, game: AnyGame, world: World) -> Result:
    finishers = tuple(
        Finisher(player.key, player.name, placing)
        for player, placing in zip(match.seats, game.placings(world), strict=True)
    )
    return Result(match.id, match.game, match.date, world.tick, world.hash(), finishers)


def opening_world(match: Match) -> tuple[AnyGame, World]:
    """The game and its world at tick 0, for a match that came from a file or another peer."""
    newer = "It needs a newer version of P2P Arena"
    if match.game not in GAMES:
        raise ConfigError(f"this version has no game {match.game!r}. {newer}")
    game = GAMES[match.game]
    setup = match.config.get("setup")
    version = setup.get("rules_version") if isinstance(setup, dict) else None
    if isinstance(version, int) and version > game.rules_version:
        raise ConfigError(
            f"it follows version {version} of the rules of {game.title}, "
            f"and this version has only {game.rules_version}. {newer}"
        )
    world = game.world(match.config)
    if world.seats != len(match.seats):
        raise ConfigError(f"the config has {world.seats} seats for {len(match.seats)} players")
    return game, world
