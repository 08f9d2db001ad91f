"""The cost of the network and the start in this checkout, beside another's such as the release's.

Each checkout is measured by its own copy of the benchmark, under its own `.venv`. They take turns,
so that a busy minute falls on both.
"""

import json
import os
import re
import subprocess
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import median
from typing import Any

from p2p_arena.store.home import HOME_VARIABLE
from tools.environment import ROOT
from tools.harness.figures import Row
from tools.harness.namespaces import Switch

JOINS_A_ROUND = 5
LONGEST_RUN_SECONDS = 600

_PLAY = """
import json
from tools.benchmark import network
print(json.dumps(network.play(8)._asdict()))
"""
_JOIN = f"""
import json, pathlib
from tools.benchmark import windows
windows.STARTS = {JOINS_A_ROUND}
windows._unzipped_download = lambda: pathlib.Path(".venv/bin/p2p-arena").absolute()
print(json.dumps({{row.figure: row.measured for row in windows.measure_start()}}))
"""


def _run_in(checkout: Path, program: str, prefix: Sequence[str] = ()) -> Any:
    with tempfile.TemporaryDirectory() as home:
        done = subprocess.run(
            [*prefix, checkout / ".venv/bin/python", "-c", program],
            cwd=checkout,
            env=os.environ | {HOME_VARIABLE: home, "PYTHONDONTWRITEBYTECODE": "1"},
            stdout=subprocess.PIPE,
            check=True,
            timeout=LONGEST_RUN_SECONDS,
        )
    return json.loads(done.stdout)


def _cost_of_a_tick(checkout: Path) -> tuple[float, float]:
    """In ms of CPU and in bytes. It has a loopback of its own, so no other traffic is counted."""
    with Switch(1) as switch:
        change = _run_in(checkout, _PLAY, switch.on(0)["prefix"])
    return 1000 * change["cpu"] / change["tick"], change["wire"] / change["tick"]


def _window_ms(checkout: Path) -> tuple[float, float]:
    """From the start to the menu, and from a typed ID to the lobby."""
    medians = re.findall(r"median ([\d.]+) s", " ".join(_run_in(checkout, _JOIN).values()))
    return 1000 * float(medians[0]), 1000 * float(medians[1])


def measure(other: Path, rounds: int) -> Iterator[Row]:
    """Each figure is the median of the rounds."""
    checkouts = ROOT, other.resolve()
    ticks = [[_cost_of_a_tick(checkout) for checkout in checkouts] for _ in range(rounds)]
    for index, (figure, unit, goal) in enumerate(
        [
            ("the host's peer thread, 8 players", "{:.2f} ms of CPU a tick", 1.15),
            ("bytes on the wire, 8 players", "{:,.0f} a tick", 1.35),
        ]
    ):
        here, there = (median(turn[side][index] for turn in ticks) for side in (0, 1))
        measured = f"{unit.format(here)}, against {unit.format(there)}: {here / there:.2f} times"
        yield Row(figure, measured, f"{goal} times", here <= goal * there)
    windows = [[_window_ms(checkout) for checkout in checkouts] for _ in range(rounds)]
    here, there = (median(turn[side][0] for turn in windows) for side in (0, 1))
    measured = f"{here:.0f} ms, against {there:.0f} ms: {here / there:.2f} times"
    yield Row("start to the menu", measured, "1.05 times", here <= 1.05 * there)
    here, there = (median(turn[side][1] for turn in windows) for side in (0, 1))
    measured = f"{here:.0f} ms, against {there:.0f} ms"
    yield Row("typed ID to lobby", measured, "100 ms more", here <= there + 100)
