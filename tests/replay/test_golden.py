from pathlib import Path

import pytest

from p2p_arena.games.registry import GAMES
from p2p_arena.replay.replay import verify
from p2p_arena.store.replays import load_replay

GOLDEN = sorted((Path(__file__).parent.parent / "golden").glob("*.replay"))


@pytest.mark.parametrize("path", GOLDEN, ids=lambda path: path.stem)
def test_golden_replay_plays_to_its_recorded_hashes(path):
    replay = load_replay(path)
    world = verify(replay)
    assert world.over
    assert (world.tick, world.hash()) == (replay.result.tick, replay.result.hash)


def test_every_version_of_every_games_rules_has_a_golden_replay():
    matches = [load_replay(path).match for path in GOLDEN]
    held = {(match.game, match.config["setup"]["rules_version"]) for match in matches}
    assert held == {(g.name, n + 1) for g in GAMES.values() for n in range(g.rules_version)}
