import pytest
from msgspec.structs import astuple

from p2p_arena.games.registry import GAMES
from p2p_arena.party.model import Match
from p2p_arena.replay.recorder import Recorder
from p2p_arena.replay.replay import verify
from p2p_arena.store.replays import load_replay
from tools.golden import FOLDER

GOLDEN = sorted(FOLDER.glob("*.replay"))


@pytest.mark.parametrize("path", GOLDEN, ids=lambda path: path.stem)
def test_golden_replay_plays_to_its_recorded_hashes(path):
    replay = load_replay(path)
    world = verify(replay)
    assert world.over
    assert (world.tick, world.hash()) == (replay.result.tick, replay.result.hash)


def test_every_version_of_every_games_rules_has_a_golden_replay():
    matches = [load_replay(path).match for path in GOLDEN]
    held = {(match.game, match.rules_version) for match in matches}
    assert held == {(game.name, n) for game in GAMES.values() for n in game.rules_versions}


@pytest.mark.parametrize(
    "path", sorted(FOLDER.glob("release-0.1.0/replays/*")), ids=lambda path: path.stem
)
def test_header_is_written_again_byte_for_byte_whatever_the_lobby_has_gained(path):
    class Grown(Match, frozen=True):
        weather: str = "rain"

    match = Grown(*astuple(load_replay(path).match))
    assert path.read_bytes().startswith(Recorder(match).opening.data)
