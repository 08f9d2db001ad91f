"""A match's first world, and the result that its last one gives."""

from collections import Counter

from p2p_arena.games.game import AnyGame
from p2p_arena.games.registry import GAMES
from p2p_arena.party.match.types import Finisher, Match, Result
from p2p_arena.party.raffle.entries import entry_keys
from p2p_arena.party.values import PlayerKey
from p2p_arena.sim.core import Tick
from p2p_arena.sim.tape import Tape
from p2p_arena.sim.world import ConfigError, World


def result_of(match: Match, game: AnyGame, world: World) -> Result:
    keys = entry_keys(match.lineup) if match.lineup else [player.key for player in match.seats]
    own_names = {player.key: player.own_name for player in match.seats}
    finishers = tuple(
        Finisher(key, name, placing, own_names.get(key, ""))
        for key, name, placing in zip(keys, match.names, game.placings(world), strict=True)
    )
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
        raise ConfigError(f"this version has no game {match.game!r}. {newer}", "game")
    game = GAMES[match.game]
    setup = match.config.get("setup")
    version = setup.get("rules_version") if isinstance(setup, dict) else None
    if not isinstance(version, int):
        raise ConfigError("the config names no version of the rules")
    if version > game.rules_version:
        raise ConfigError(
            f"it follows version {version} of the rules of {game.title}, "
            f"and this version has only {game.rules_version}. {newer}",
            "config.setup.rules_version",
        )
    world = game.world(match.config)
    if world.seats != len(match.seats):
        raise ConfigError(
            f"the config has {world.seats} seats for {len(match.seats)} players",
            "config.setup.seats",
        )
    if match.config.get("lineup") != (match.lineup and match.lineup.stamp()):
        raise ConfigError("the names or the picture are not those of the config", "config.lineup")
    return game, world
