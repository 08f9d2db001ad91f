"""A released version of the rules keeps its fields, wherever they move to in the structs."""

import os
import re
import subprocess
import sys
from array import array

import pytest

from p2p_arena.games.registry import GAMES
from p2p_arena.lockstep.simulation import Flip
from p2p_arena.sim import layout
from p2p_arena.sim.core import ffi, lib
from p2p_arena.sim.fields import fields_of, state_struct
from p2p_arena.store.replays import load_replay, selftest_paths
from tests.rigs.builds import build_core, change, copy_project
from tools.release.freeze import list_fields
from tools.release.golden import FOLDER

VERSIONS = [(game.core, version) for game in GAMES.values() for version in game.rules_versions]


@pytest.fixture
def pong_with(monkeypatch):
    """A world in play, as if its version had been released with only these fields."""

    def world_with(*paths):
        monkeypatch.setattr(layout, "released_paths", lambda *_: list(paths))
        layout.layout_of.cache_clear()
        world = GAMES["pong"].world(GAMES["pong"].config({}, [0, 1], seed=5))
        world.run(array("I", [1, 2] * 250), 250)
        return world

    yield world_with
    layout.layout_of.cache_clear()


def unlisted_words(world):
    words = array("I", bytes(ffi.buffer(world.state)))
    for position in world.layout.positions:
        words[position] = 0
    return [word for word in words if word]


@pytest.mark.parametrize(("core", "version"), VERSIONS)
def test_only_the_newest_version_has_no_list_and_no_listed_field_is_gone(core, version):
    paths = layout.released_paths(core, version)
    assert paths or (core, version + 1) not in VERSIONS
    assert set(paths or ()) <= {field.path for field in fields_of(state_struct(core))}


def test_field_outside_its_versions_list_stays_zero():
    for path in [*selftest_paths(), *FOLDER.rglob("*.replay")]:
        replay = load_replay(path)
        world = replay.opening.copy()
        for tick in range(0, replay.tape.ticks + 1, 1 if world.layout.spans else 600):
            world.play(replay.tape, tick)
            assert unlisted_words(world) == [], f"{path.name} at tick {tick}"


def test_listed_fields_alone_are_hashed_saved_and_reported_in_their_order(pong_with):
    world = pong_with("round", "match.tick", "match.over", "paddles[1].y")
    words = array("i", [1, 250, 0, -200 * 65536])
    assert world.values() == {"round": 1, "match.tick": 250, "match.over": 0, "paddles[1].y": -200}
    assert world.save() == words.tobytes() and unlisted_words(world)
    assert world.hash() == lib.arena_hash(ffi.from_buffer("uint32_t[]", words), 4)
    hashes = array("I")
    world.run(array("I", [0, 0]), 1, hashes)
    assert list(hashes) == [world.hash()]
    world.restore(words.tobytes())
    world.flip("round")
    assert (world.tick, world.state.round) == (250, 0)


def test_injected_desync_hits_the_last_field_of_a_game_with_no_fixed_point(pong_with):
    world = pong_with("match.tick", "match.over", "round")
    Flip(250).apply(world)
    assert world.values() == {"match.tick": 250, "match.over": 0, "round": 0}


@pytest.mark.slow
def test_released_files_open_in_a_build_whose_every_struct_and_table_has_grown(tmp_path):
    project = copy_project(tmp_path / "grown")
    list_fields(project / "p2p_arena/sim/released")
    for header in (project / "native" / "games").glob("*.h"):
        first_member = r"(typedef struct \{\n    .*\n)"
        header.write_text(re.sub(first_member, r"\1    uint32_t grown;\n", header.read_text()))
    change(project / "native/match.h", "ARENA_CLASSIC_SEATS 8", "ARENA_CLASSIC_SEATS 12")
    change(project / "native/games/artillery.h", "_MAX_WEAPONS 4", "_MAX_WEAPONS 7")
    tests = ["tests/test_released.py", "tests/replay/test_golden.py", "tests/sim/test_layout.py"]
    environment = os.environ | build_core(project)
    grown = "from p2p_arena.sim.layout import layout_of; assert layout_of('tanks', 1).spans"
    for command in (["-c", grown], ["-m", "pytest", "-q", *tests]):
        done = subprocess.run(
            [sys.executable, *command], cwd=project, env=environment, capture_output=True, text=True
        )
        assert done.returncode == 0, done.stdout[-3000:] + done.stderr
