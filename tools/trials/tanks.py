"""The bots of classic Tanked!, by seat, level and speed."""

import statistics
from collections.abc import Iterator, Sequence
from itertools import islice, pairwise
from random import Random
from typing import get_args

from p2p_arena.games.settings import Skill
from p2p_arena.games.tanks.game import Tanks
from p2p_arena.games.tanks.maps import FIXED_MAPS, MapName
from p2p_arena.sim.core import Tick
from tools.harness.bot_matches import SKILLS, bot_ticks, fraction_won, play, winner
from tools.harness.figures import Row
from tools.trials.judging import level_row, seat_row

GAME = Tanks()
MAPS: tuple[MapName, ...] = get_args(MapName)
TIMED_TICKS: Tick = 6000


def duel(skills: Sequence[Skill], seed: int, map_name: MapName | None = None) -> int | None:
    """With no map given, the seed picks one."""
    return winner(GAME, play(GAME, skills, {"map": map_name or MAPS[seed % len(MAPS)]}, seed))


def wins_by_seat(map_name: MapName, seeds: range) -> Row:
    winners = (duel(("normal", "normal"), seed, map_name) for seed in seeds)
    return seat_row(f"wins by seat on {map_name}", 2, winners)


def thinking_time(map_name: MapName) -> Row:
    """Seven hard bots play beside a tank that stands still."""
    world = GAME.world(GAME.config({"map": map_name, "lives": 99}, [0] * 8, seed=1))
    bots = [*(GAME.bot(seat, "hard", Random(seat)) for seat in range(7)), None]
    ticks = islice(bot_ticks(GAME, world, bots), world.countdown_ticks, TIMED_TICKS)
    costs = [1000 * seconds for _, seconds in ticks]
    mean, p99 = statistics.mean(costs), statistics.quantiles(costs, n=100)[-1]
    figure = f"seven `hard` bots and their view for a tick, on {map_name}"
    return Row(figure, f"mean {mean:.2f} ms, p99 {p99:.2f} ms", "p99 at most 1 ms", p99 <= 1)


def rows(matches: int) -> Iterator[Row]:
    yield from map(thinking_time, MAPS)
    for against, skill in pairwise(SKILLS):
        yield level_row(skill, against, fraction_won(duel, skill, against, range(matches)), 0.6)
    for number, map_name in enumerate(FIXED_MAPS):
        yield wins_by_seat(map_name, range(number * matches, (number + 1) * matches))
