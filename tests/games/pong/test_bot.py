from random import Random

import pytest

from p2p_arena.games.pong.game import Pong

GAME = Pong()


def winner(skills, seed):
    world = GAME.world(GAME.config({"points": 3}, [0, 1], seed, last_tick=30_000))
    bots = [GAME.bot(seat, skill, Random(seed * 2 + seat)) for seat, skill in enumerate(skills)]
    while not world.over:
        view = GAME.view(world)
        world.step([bot.play(view) for bot in bots])
    return next(s for s, p in zip(skills, GAME.placings(world), strict=True) if p.place == 0)


@pytest.mark.parametrize(("better", "worse"), [("normal", "easy"), ("hard", "normal")])
def test_each_level_beats_the_one_below_from_either_side(better, worse):
    seatings = [(better, worse), (worse, better)] * 8
    winners = [winner(skills, seed) for seed, skills in enumerate(seatings)]
    assert winners.count(better) >= 12
