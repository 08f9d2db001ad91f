"""A match from its start to its result: what it begins from, and what it comes to."""

from collections import Counter
from random import Random

from msgspec.structs import replace

from p2p_arena.games.game import AnyGame
from p2p_arena.games.registry import GAMES
from p2p_arena.party.cup.schedule import chosen_game, match_seats, match_settings, next_seed
from p2p_arena.party.cup.scoring import new_cup, with_players
from p2p_arena.party.draw.seed import seed_of
from p2p_arena.party.draw.steps import proof_of
from p2p_arena.party.model import ENTRY_KEY, Draw, Finisher, Match, Party, PlayerKey, Result
from p2p_arena.party.playable import CUP
from p2p_arena.party.seating import next_lineup, next_seats, players_of
from p2p_arena.sim.core import Tick
from p2p_arena.sim.tape import Tape
from p2p_arena.sim.world import ConfigError, World


def new_match(party: Party, random: Random, date: int) -> Match:
    """Of the chosen game, or the cup's next. It raises `SettingError` or `ConfigError`."""
    seed = random.getrandbits(32) if party.plan.seed is None else party.plan.seed
    match_id = random.randbytes(8).hex()
    name, settings, seats, cup = party.game, party.settings, next_seats(party), None
    if name == CUP:
        cup = with_players(party.live_cup or new_cup(match_id, seed, settings), players_of(party))
        name, seed = chosen_game(cup), next_seed(cup)
        settings, seats = match_settings(party, cup, name), match_seats(party, cup, name)
    game, lineup = GAMES[name], next_lineup(party)
    teams = [player.team for player in seats]
    config = game.config(settings, teams, seed, party.plan.last_tick, lineup)
    game.world(config)
    return Match(
        id=match_id,
        number=party.match.number + 1 if party.match else 1,
        game=name,
        settings=settings,
        config=config,
        seed=seed,
        date=date,
        seats=seats,
        lineup=lineup if game.seatless else None,
        cup=cup.id if cup else None,
        proof=proof_of(party) if game.seatless else None,
    )


def drawn_match(party: Party, draw: Draw) -> Match:
    """The match of a draw that has all its bytes."""
    unseeded = new_match(replace(party, entrants=draw.entrants), Random(0), draw.date)
    seed = seed_of(unseeded)
    config = unseeded.config | {"setup": unseeded.config["setup"] | {"seed": seed}}
    return replace(unseeded, id=draw.id, seed=seed, config=config)


def result_of(match: Match, game: AnyGame, world: World) -> Result:
    keys = [player.key for player in match.seats]
    keys = keys or [f"{ENTRY_KEY}{n}" for n in range(len(match.names))]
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
