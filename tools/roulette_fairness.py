"""Count the roulette's wins by list position: `.venv/bin/python -m tools.roulette_fairness`."""

import argparse
import statistics
import sys
from array import array
from itertools import product
from typing import NamedTuple

from p2p_arena.games.lineup import Entrant, Lineup
from p2p_arena.games.roulette.game import Roulette
from p2p_arena.sim.core import TICKS_PER_SECOND
from p2p_arena.sim.world import World
from tools.chi_square import p_of_uniform

GAME = Roulette()
NAMES = (3, 5, 8, 20)
HEALTHS = (1, 3)
LEAST_P = 0.0001

_BATCH_TICKS = 120


class Tally(NamedTuple):
    wins: list[int]
    seconds: list[float]
    """How long the logo ran in each game."""


def tally(names: int, health: int, seeds: range, *, shuffled: bool = True) -> Tally:
    lineup = Lineup(tuple(Entrant(f"Name {n + 1}") for n in range(names)))
    config = GAME.config({"health": health}, [], 0, lineup=lineup)
    found = Tally([0] * names, [])
    for seed in seeds:
        world = GAME.world(config | {"setup": config["setup"] | {"seed": seed}})
        if not shuffled:
            _seat_in_list_order(world)
        countdown = world.countdown_ticks
        while not world.over:
            world.run(array("I"), _BATCH_TICKS)
        view = GAME.view(world)
        assert view.winner is not None
        found.wins[view.winner] += 1
        found.seconds.append((max(view.hit_ticks) - countdown) / TICKS_PER_SECOND)
    return found


def _seat_in_list_order(world: World) -> None:
    sections = world.state.sections
    sections.phase = 0
    sections.owner[0 : sections.count] = range(sections.count)


def _report(names: int, health: int, games: int, *, shuffled: bool) -> float:
    wins, seconds = tally(names, health, range(games), shuffled=shuffled)
    p = p_of_uniform(wins)
    print(
        f"{names:3} names, health {health}, {'shuffled' if shuffled else 'in order'}: "
        f"wins {min(wins) / games:5.1%} to {max(wins) / games:5.1%}, p = {p:<8.2g} "
        f"median {statistics.median(seconds):4.1f} s"
    )
    return p


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=3000, help="seeded games for each line")
    games = parser.parse_args().games
    fair = [_report(*case, games, shuffled=True) for case in product(NAMES, HEALTHS)]
    control = _report(3, 1, games, shuffled=False)
    return 0 if min(fair) > LEAST_P >= control else 1


if __name__ == "__main__":
    sys.exit(main())
