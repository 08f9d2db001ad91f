"""A result's figures are stored by ID, so that a heading can be reworded."""

import pytest

from p2p_arena.games.registry import GAMES
from p2p_arena.replay.replay import read_replay, verify, wrong_result
from p2p_arena.store.replays import load_replay, selftest_path
from p2p_arena.ui.screens.party.result.figures import HEADINGS
from tools.harness.recordings import crowded_replay, recorded

IDS = {
    "pong": ["points", "returns"],
    "pong-ring": ["lives", "goals", "returns"],
    "tanks": ["kills", "lives", "shots"],
    "tanks-rounds": ["rounds", "kills", "deaths"],
    "tanks-frenzy": ["points", "kills", "deaths"],
    "tanks-hill": ["points", "kills", "deaths"],
    "artillery": ["damage", "kills", "hits", "shots"],
    "artillery-arsenal": ["damage", "kills", "hits", "shots"],
    "practice": ["hits", "shots"],
    "roulette": ["health"],
}


@pytest.mark.parametrize("game", IDS)
def test_released_and_new_replays_have_the_same_ids_and_verify(game):
    released = load_replay(selftest_path(game, 1))
    assert released.format_version < 3
    for replay in (released, read_replay(recorded(released.match, released.tape))):
        assert list(replay.result.finishers[0].placing.figures) == IDS[game]
        assert wrong_result(replay, verify(replay)) is None


@pytest.mark.parametrize("game", GAMES)
def test_every_figure_has_a_heading(game):
    replay = crowded_replay(game)
    assert set() < replay.game.placings(replay.opening)[0].figures.keys() <= HEADINGS.keys()
