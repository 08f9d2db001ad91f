"""The bots of Tanked! by seat, level and speed."""

import argparse
import statistics
import sys
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from random import Random
from typing import get_args

from p2p_arena.games.settings import Skill
from p2p_arena.games.tanks.game import Tanks
from p2p_arena.games.tanks.maps import FIXED_MAPS, MapName
from tools.harness.bot_matches import SKILLS, play, winner
from tools.harness.chi_square import p_of_uniform

GAME = Tanks()
MAPS: tuple[MapName, ...] = get_args(MapName)


def duel(skills: Sequence[Skill], map_name: MapName, seed: int) -> int | None:
    return winner(GAME, play(GAME, skills, {"map": map_name}, seed))


def wins_by_seat(map_name: MapName, seeds: range) -> Counter[int | None]:
    return Counter(duel(["normal"] * 2, map_name, seed) for seed in seeds)


def share_won(skill: Skill, against: Skill, seeds: range) -> float:
    """Over all the maps, from both seats. A draw is not a win."""
    won = 0
    for seed in seeds:
        skills = [against, skill] if seed % 2 else [skill, against]
        won += duel(skills, MAPS[seed % len(MAPS)], seed) == seed % 2
    return won / len(seeds)


def thinking_seconds(map_name: MapName, ticks: int = 6000) -> Iterator[float]:
    """The CPU time of each tick's view and seven hard bots, beside a tank that stands still."""
    world = GAME.world(GAME.config({"map": map_name, "lives": 99}, [0] * 8, seed=1))
    bots = [GAME.bot(seat, "hard", Random(seat)) for seat in range(7)]
    while world.tick < ticks:
        started = time.thread_time()
        view = GAME.view(world)
        row = [bot.play(view) for bot in bots]
        if not world.countdown_ticks:
            yield time.thread_time() - started
        world.step([*row, 0])


def report_seats(matches: int) -> Iterator[bool]:
    for number, map_name in enumerate(FIXED_MAPS):
        wins = wins_by_seat(map_name, range(number * matches, (number + 1) * matches))
        chance = p_of_uniform([wins[0], wins[1]])
        print(f"{map_name}: {wins[0]} to {wins[1]}, {wins[None]} drawn, p = {chance:.3f}")
        yield chance > 0.001


def report_levels(matches: int) -> Iterator[bool]:
    for against, skill in pairwise(SKILLS):
        share = share_won(skill, against, range(matches))
        print(f"{skill} beats {against} in {share:.0%} of {matches} matches")
        yield share >= 0.6


def report_speed() -> Iterator[bool]:
    for map_name in MAPS:
        costs = [1000 * seconds for seconds in thinking_seconds(map_name)]
        mean, p99 = statistics.mean(costs), statistics.quantiles(costs, n=100)[-1]
        print(f"{map_name}: seven bots and their view take {mean:.2f} ms a tick, p99 {p99:.2f}")
        yield p99 <= 1


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("question", choices=["seats", "levels", "speed"])
    parser.add_argument("--matches", type=int, default=200)
    arguments = parser.parse_args()
    reports = {
        "seats": report_seats(arguments.matches),
        "levels": report_levels(arguments.matches),
        "speed": report_speed(),
    }
    return 1 if False in list(reports[arguments.question]) else 0


if __name__ == "__main__":
    sys.exit(main())
