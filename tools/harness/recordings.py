"""Replays made in memory, of any game."""

from functools import cache
from pathlib import Path
from random import Random

from msgspec.structs import replace

from p2p_arena.games.registry import GAMES
from p2p_arena.games.settings import Chosen
from p2p_arena.lockstep.simulation import Flip, Simulation
from p2p_arena.party.lobby.requests import Configure
from p2p_arena.party.lobby.types import Plan
from p2p_arena.party.match.requests import Start
from p2p_arena.party.match.results import opening_world, result_of
from p2p_arena.party.match.types import Match
from p2p_arena.replay.recorder import whole_replay
from p2p_arena.replay.replay import Replay, read_replay
from p2p_arena.sim.core import Tick
from p2p_arena.sim.tape import Tape
from p2p_arena.store.replays import selftest_path
from tools.harness.lobby import LobbyRig


@cache
def crowded(game: str) -> bytes:
    """The bytes of a match between bots in every seat."""
    return selftest_path(game).read_bytes()


def crowded_replay(game: str) -> Replay:
    return read_replay(crowded(game))


def recorded(match: Match, tape: Tape, flip: Flip | None = None) -> bytes:
    """The bytes that a peer would write for those inputs."""
    game, opening = opening_world(match)
    simulation = Simulation(opening, flip)
    while simulation.tick < tape.ticks:
        simulation.catch_up(tape)
    return whole_replay(match, tape, simulation.hashes, result_of(match, game, simulation.world))


def mashed(
    game: str, seats: int, ticks: Tick, settings: Chosen | None = None, seed: int = 1
) -> tuple[Match, Tape]:
    """A match and its tape, where each seat changes its keys every 12 ticks."""
    lobby = LobbyRig(
        "Ann", *["Bob"] * (seats == 0), game=game, plan=Plan(seed=seed, last_tick=ticks)
    )
    lobby.ask("Ann", Configure(game, settings or {}, max(0, seats - 1)))
    lobby.ask("Ann", Start(force=True))
    match = lobby.match
    random, tape = Random(seed), Tape(len(match.seats))
    row = [0] * tape.seats
    for tick in range(ticks):
        for seat in range(tape.seats):
            if (tick + 5 * seat) % 12 == 0:
                row[seat] ^= random.randint(1, GAMES[game].tap_bits or 127)
        tape.append(row)
    return match, tape


def with_config(match: Match, **changes: object) -> Match:
    return replace(match, config=match.config | changes)


def written_so_far(folder: Path) -> list[Replay]:
    """The replays that a running peer is writing there, each read once. A new one may be empty."""
    contents = (path.read_bytes() for path in sorted(folder.glob("*.replay")))
    return [read_replay(data) for data in contents if data]
