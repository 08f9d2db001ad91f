"""A file dragged onto a real window, by a second X client that speaks XDND."""

import os
import subprocess
import sys

import pytest

from p2p_arena.store.lineup import LineupFile
from tools.environment import ROOT
from tools.harness.processes import PATIENCE, wait_for


@pytest.mark.slow
def test_dropped_file_is_read_even_after_a_drop_of_something_else(windows, tmp_path):
    (path := tmp_path / "our class.txt").write_text("Ada\nGrace\n")
    window = windows("ada", "play", "roulette")
    window.reach("Roulette")
    target = window.display.xdotool("search", "--onlyvisible", "--name", "^P2P Arena - ")
    for kind in ("text/plain", "text/uri-list"):
        subprocess.run(
            [sys.executable, "-m", "tests.rigs.dragging", target, kind, path.as_uri()],
            env=os.environ | {"DISPLAY": window.display.name},
            cwd=ROOT,
            timeout=PATIENCE,
            check=True,
        )
    entrants = wait_for(lambda: LineupFile(window.home).kept.entrants, "the names")
    assert [entrant.name for entrant in entrants] == ["Ada", "Grace"]
