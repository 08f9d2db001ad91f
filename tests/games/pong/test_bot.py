import pytest

from p2p_arena.games.pong.game import Pong
from tools.harness.bot_matches import play, winner

GAME = Pong()


def winning_skill(skills, seed):
    return skills[winner(GAME, play(GAME, skills, {"points": 3}, seed))]


@pytest.mark.slow
@pytest.mark.parametrize(("better", "worse"), [("normal", "easy"), ("hard", "normal")])
def test_each_level_beats_the_one_below_from_either_side(better, worse):
    seatings = [(better, worse), (worse, better)] * 8
    winners = [winning_skill(skills, seed) for seed, skills in enumerate(seatings)]
    assert winners.count(better) >= 12
