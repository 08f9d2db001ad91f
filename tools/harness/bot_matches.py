"""Seeded matches between bots, of any game with seats."""

import time
from collections.abc import Callable, Iterator, Sequence
from random import Random
from typing import Any, TypeAlias, get_args

from p2p_arena.games.game import AnyGame, Bot
from p2p_arena.games.settings import Chosen, Skill
from p2p_arena.sim.core import Seconds, to_ticks
from p2p_arena.sim.world import Event, World

SKILLS: tuple[Skill, ...] = get_args(Skill)
LAST_TICK = to_ticks(600)

Duel: TypeAlias = Callable[[Sequence[Skill], int], int | None]
"""Plays a match with those skills in its seats and that seed, and gives the winner's seat."""


def seat_bots(game: AnyGame, skills: Sequence[Skill], seed: int) -> list[Bot[Any]]:
    return [game.bot(seat, skill, Random(f"{seed}/{seat}")) for seat, skill in enumerate(skills)]


def without_countdown(game: AnyGame, teams: Sequence[int], seed: int, settings: Chosen) -> World:
    config = game.config(settings, teams, seed)
    config["setup"]["countdown_ticks"] = 0
    return game.world(config)


def two_teams(seats: int) -> list[int]:
    return [seat % 2 for seat in range(seats)]


def bot_ticks(
    game: AnyGame, world: World, bots: Sequence[Bot[Any] | None]
) -> Iterator[tuple[list[Event], Seconds]]:
    """Step the world to its end. A seat with no bot presses nothing.

    Each tick gives its events, and the CPU time that the view and the bots took.
    """
    while not world.over:
        began = time.thread_time()
        view = game.view(world)
        row = [bot.play(view) if bot else 0 for bot in bots]
        thinking = time.thread_time() - began
        yield world.step(row), thinking


def play(game: AnyGame, skills: Sequence[Skill], settings: Chosen, seed: int) -> World:
    world = game.world(game.config(settings, two_teams(len(skills)), seed, LAST_TICK))
    for _ in bot_ticks(game, world, seat_bots(game, skills, seed)):
        pass
    return world


def winner(game: AnyGame, world: World) -> int | None:
    """The seat that is first alone."""
    first = [seat for seat, placing in enumerate(game.placings(world)) if placing.place == 0]
    return first[0] if len(first) == 1 else None


def fraction_won(duel: Duel, skill: Skill, against: Skill, seeds: range) -> float:
    """The two change seats from one seed to the next. A tie is not a win."""
    seatings = ((skill, against), (against, skill))
    return sum(duel(seatings[seed % 2], seed) == seed % 2 for seed in seeds) / len(seeds)
