"""A home folder as version 1 of each format wrote it. It must open, whole, in every later one."""

import shutil
from pathlib import Path

import pytest

from p2p_arena.games.lineup import Entrant
from p2p_arena.store.bundles import load_case
from p2p_arena.store.lineup import LineupFile
from p2p_arena.store.preferences import PreferenceFile
from p2p_arena.store.profile import Profile
from p2p_arena.store.scores import ScoreBook
from tests.rigs.results import result_with


@pytest.fixture
def stored(home):
    return Path(shutil.copytree(Path(__file__).parent.parent / "golden" / "home-v1", home))


def test_profile_keeps_its_id_name_and_last_lobby(stored):
    profile = Profile(stored)
    assert (profile.peer, profile.name, profile.warnings) == ("d760b594171d", "Zoë", [])
    assert profile.last_lobby == ("K7M-2QX", "127.0.0.1:28700")


def test_preferences_keep_their_values(stored):
    file = PreferenceFile(stored)
    chosen = file.values
    assert (chosen.first_keys, chosen.colours, chosen.volume, chosen.preview) == (
        "azerty",
        "light",
        35,
        False,
    )
    assert file.warnings == []


def test_scores_are_all_there(stored):
    scores = ScoreBook(stored).by_game()["pong"]
    assert sorted(score[:5] for score in scores) == [
        ("pong", f"Peer {n}", 0, 40493, "classic") for n in range(2)
    ]


def test_names_and_logo_are_all_there(stored):
    kept = LineupFile(stored).kept
    assert kept.entrants == (Entrant("Ann"), Entrant("李", 5))
    assert kept.picture.pixels() == b"\xff\x00\x00\xff" * 256 * 128


def test_bundle_tells_the_same_story(stored):
    case = load_case(stored / "desyncs" / "pong.desync")
    assert (case.verdict.tick, case.blamed, case.verdict.repaired) == (235, ["Peer 1"], True)
    assert case.differences == [("ball.pos.x", 0.0, 16.0)]


def test_released_scores_become_classic_when_the_first_new_one_is_stored(stored):
    book = ScoreBook(stored)
    released, before = book.path.read_bytes(), book.by_game()
    assert book.path.read_bytes() == released
    book.record(result_with({"Ada": 4}, game="pong-ring"))
    after = book.by_game()
    assert [score[:5] for score in after.pop("pong-ring")] == [
        ("pong", "Ada", 4, 1_700_000_000, "ring")
    ]
    assert after | {"pong-ring": []} == before and book.warnings == []
