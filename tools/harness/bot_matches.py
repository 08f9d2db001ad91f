"""Seeded matches between bots, of any game with seats."""

from collections.abc import Sequence
from random import Random
from typing import Any, get_args

from p2p_arena.games.game import AnyGame, Bot
from p2p_arena.games.settings import Chosen, Skill
from p2p_arena.sim.core import to_ticks
from p2p_arena.sim.world import World

SKILLS: tuple[Skill, ...] = get_args(Skill)
LAST_TICK = to_ticks(600)


def seat_bots(game: AnyGame, skills: Sequence[Skill], seed: int) -> list[Bot[Any]]:
    return [game.bot(seat, skill, Random(f"{seed}/{seat}")) for seat, skill in enumerate(skills)]


def play(game: AnyGame, skills: Sequence[Skill], settings: Chosen, seed: int) -> World:
    teams = [seat % 2 for seat in range(len(skills))]
    world = game.world(game.config(settings, teams, seed, LAST_TICK))
    bots = seat_bots(game, skills, seed)
    while not world.over:
        view = game.view(world)
        world.step([bot.play(view) for bot in bots])
    return world


def winner(game: AnyGame, world: World) -> int | None:
    """The seat that is first alone."""
    first = [seat for seat, placing in enumerate(game.placings(world)) if placing.place == 0]
    return first[0] if len(first) == 1 else None
