"""What a release wrote opens, whole, in every later one, and gives what that release printed."""

import hashlib
import json
import lzma
import shutil
from functools import cache

import pytest

from p2p_arena.cli.main import run
from p2p_arena.games.lineup import Entrant
from p2p_arena.store.lineup import LineupFile
from p2p_arena.store.preferences import PreferenceFile
from p2p_arena.store.profile import Profile
from tools.environment import ROOT
from tools.freeze import CHECKSUMS, frozen_files
from tools.golden import FOLDER

RELEASE = FOLDER / "release-0.1.0"


@cache
def printed():
    """The release's JSON events, by the command that printed them, without their paths."""
    return json.loads(lzma.decompress((RELEASE / "printed.json.xz").read_bytes()))


@pytest.fixture
def stored(home):
    shutil.copytree(RELEASE / "home", home)
    return home


def test_no_released_file_has_changed_or_gone():
    found = {
        path: hashlib.sha256((ROOT / path).read_bytes()).hexdigest() for path in frozen_files()
    }
    assert found == frozen_files() and len(found) > 90, f"see {CHECKSUMS}"


@pytest.mark.parametrize("command", printed())
def test_command_prints_all_that_the_release_printed(command, stored, capsys, monkeypatch):
    monkeypatch.chdir(RELEASE)
    assert run([*command.split(), "--json"]) == 0
    events = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    if command.startswith("desync show"):
        events[0]["bundle"] = events[0]["bundle"].replace("\\", "/")
    for event, released in zip(events, printed()[command], strict=True):
        assert {key: event.get(key) for key in released} == released


def test_profile_keeps_its_id_name_and_last_lobby(stored):
    profile = Profile(stored)
    profile.close()
    assert (profile.peer, profile.name, profile.warnings) == ("43dc74fd07d1", "Zoë 田中", [])
    assert profile.last_lobby == ("XQM-M0P", "127.0.0.1:28700")


def test_every_preference_keeps_its_value(stored):
    file = PreferenceFile(stored)
    chosen = file.values
    assert (chosen.first_keys, chosen.second_keys, chosen.volume) == ("azerty", "ijkl", 15)
    assert (chosen.colours, chosen.background) == ("colour_blind", "circuit")
    assert (chosen.full_screen, chosen.reduced_motion, chosen.preview) == (True, True, False)
    assert file.warnings == []


def test_both_lists_and_the_logo_are_there(stored):
    file = LineupFile(stored)
    assert file.kept.entrants == (Entrant("Ann"), Entrant("李", 5), Entrant("Cy", 1))
    assert file.kept.party_entrants == (Entrant("Zoë", 2), Entrant("שרה"))
    assert file.kept.picture.pixels()[:4] == bytes((250, 160, 20, 255))
    assert file.warnings == []
