"""The roulette's wins, tested against chance."""

import statistics
from array import array
from collections.abc import Iterator, Sequence
from itertools import permutations, product
from typing import Any, NamedTuple

from p2p_arena.games.lineup import Entrant, Lineup
from p2p_arena.games.roulette.game import Roulette
from p2p_arena.sim.core import TICKS_PER_SECOND
from p2p_arena.sim.world import World
from tools.harness.chi_square import p_of_fit, p_of_uniform
from tools.harness.figures import Row

GAME = Roulette()
NAMES = (3, 5, 8, 20)
HEALTHS = (1, 3)
LEAST_P = 0.0001
RAFFLES = {
    "10, 1 and 3 tickets": ((10, 1, 3), 1),
    "the same, 2 winners": ((10, 1, 3), 2),
    "8 names, 3 winners": ((1,) * 8, 3),
    "1,000 names": ((1,) * 1000, 1),
    "1,000 names, 3 winners": ((1,) * 1000, 3),
    "500, 300, 150, 40 and 10 tickets": ((500, 300, 150, 40, 10), 1),
    "the same, 3 winners": ((500, 300, 150, 40, 10), 3),
}
"""Each person's tickets, and how many win."""

_BATCH_TICKS = 120
_MOST_GROUPS = 100
"""A longer list is counted in stretches, so that each expects enough wins for the test."""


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


def raffle(tickets: Sequence[int], winners: int, seeds: range) -> list[list[int]]:
    """For each prize in turn, how often each person won it."""
    owners = [person for person, count in enumerate(tickets) for _ in range(count)]
    lineup = Lineup(tuple(Entrant(f"Name {person}") for person in owners))
    config = GAME.config({"health": 1, "winners": winners}, [], 0, lineup=lineup)
    wins = [[0] * len(tickets) for _ in range(winners)]
    for seed in seeds:
        world = GAME.world(config | {"setup": config["setup"] | {"seed": seed}})
        while not world.over:
            world.run(array("I"), 10 * _BATCH_TICKS)
        won = [owners[entry] for entry in GAME.view(world).winners]
        assert len(set(won)) == winners, f"seed {seed} has the winners {won}"
        for prize, person in zip(wins, won, strict=True):
            prize[person] += 1
    return wins


def chances(tickets: Sequence[int], prize: int) -> list[float]:
    """Each person's of winning that prize, from 0, if a winner's tickets leave the hat."""
    if len(set(tickets)) == 1:
        return [1 / len(tickets)] * len(tickets)
    found = [0.0] * len(tickets)
    for order in permutations(range(len(tickets)), prize + 1):
        chance, left = 1.0, sum(tickets)
        for person in order:
            chance, left = chance * tickets[person] / left, left - tickets[person]
        found[order[-1]] += chance
    return found


def raffle_ps(tickets: Sequence[int], winners: int, seeds: range) -> list[float]:
    """For each prize."""

    def grouped(values: Sequence[Any]) -> list[Any]:
        size = -(-len(values) // _MOST_GROUPS)
        return [sum(values[at : at + size]) for at in range(0, len(values), size)]

    prizes = enumerate(raffle(tickets, winners, seeds))
    return [p_of_fit(grouped(wins), grouped(chances(tickets, prize))) for prize, wins in prizes]


def _seat_in_list_order(world: World) -> None:
    sections = world.state.sections
    sections.phase = 0
    sections.owner[0 : sections.count] = range(sections.count)


def _by_position(names: int, health: int, games: int, *, shuffled: bool = True) -> Row:
    wins, seconds = tally(names, health, range(games), shuffled=shuffled)
    p = p_of_uniform(wins)
    return Row(
        f"{names} names, health {health}{'' if shuffled else ', with no shuffle'}",
        f"wins {min(wins) / games:.1%} to {max(wins) / games:.1%}, p = {p:.2g}, "
        f"median {statistics.median(seconds):.1f} s",
        f"p {'over' if shuffled else 'under'} {LEAST_P}",
        (p > LEAST_P) == shuffled,
    )


def rows(games: int) -> Iterator[Row]:
    for names, health in product(NAMES, HEALTHS):
        yield _by_position(names, health, games)
    for title, (tickets, winners) in RAFFLES.items():
        ps = raffle_ps(tickets, winners, range(games))
        measured = f"p = {', '.join(f'{p:.2g}' for p in ps)}"
        yield Row(title, measured, f"each over {LEAST_P}", min(ps) > LEAST_P)
    # An unfair roulette must be caught, or there were too few games to tell.
    yield _by_position(3, 1, games, shuffled=False)
