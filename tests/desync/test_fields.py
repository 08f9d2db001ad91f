"""Every word of every game's state is hashed, named, and harmless when damaged."""

from random import Random

import pytest

from p2p_arena.desync.differences import between_values
from p2p_arena.games.registry import GAMES
from p2p_arena.lockstep.transfer import PART_BYTES
from p2p_arena.replay.playback import Playback
from tools.harness.recordings import crowded_replay


def midmatch(game):
    replay = crowded_replay(game)
    return replay, Playback(replay).world_at(replay.tape.ticks // 2)


@pytest.mark.sampled
@pytest.mark.parametrize("game", {game.core: name for name, game in GAMES.items()}.values())
def test_flipping_any_word_changes_the_hash_and_the_diff_names_it(game):
    _, world = midmatch(game)
    paths = [field.path for field in world.fields]
    assert len(set(paths)) * 4 == len(world.save()) < PART_BYTES
    for path in paths:
        damaged = world.copy()
        damaged.flip(path)
        assert damaged.hash() != world.hash()
        assert [
            difference.path for difference in between_values(world.values(), damaged.values())
        ] == [path]


@pytest.mark.sampled
@pytest.mark.parametrize("game", GAMES)
def test_bots_and_results_can_read_a_world_with_any_flipped_field_until_it_is_repaired(game):
    replay, world = midmatch(game)
    rules = GAMES[game]
    for field in world.fields:
        damaged = world.copy()
        damaged.flip(field.path)
        seat = len(field.path) % world.seats if world.seats else None
        for _ in range(2):
            view = rules.view(damaged)
            assert len(rules.placings(damaged)) == len(replay.match.names)
            if seat is not None:
                assert 0 <= rules.bot(seat, "normal", Random(1)).play(view) < 2**32
            damaged.step(replay.tape.row(world.tick + 1))
