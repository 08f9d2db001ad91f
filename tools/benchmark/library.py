"""How quickly a library of ten thousand replays lists, by the command and in the window."""

import shutil
import subprocess
import time
from collections.abc import Iterator
from contextlib import closing

from p2p_arena.store.home import home
from p2p_arena.store.replays import replay_folder
from tools.harness.figures import Row
from tools.harness.libraries import made_up_library
from tools.harness.processes import COMMAND

REPLAYS = 10_000
_SCREENFUL = 25
_RUNS = 5


def seconds_to_list() -> tuple[float, float]:
    """From the start of the process to a screenful, and to the end."""
    began, screenful, count = time.perf_counter(), 0.0, 0
    with subprocess.Popen([*COMMAND, "replay", "list"], stdout=subprocess.PIPE) as process:
        for count, _ in enumerate(process.stdout or (), 1):
            screenful = time.perf_counter() - began if count == _SCREENFUL else screenful
    if count != 2 * REPLAYS:
        raise RuntimeError(f"it printed {count} lines")
    return screenful, time.perf_counter() - began


def seconds_to_show() -> tuple[float, int]:
    """From the press to a drawn frame with a full list, and how many replays it has by then."""
    from p2p_arena.ui.drawing.offscreen import render
    from p2p_arena.ui.screens.library.screen import ReplaysScreen
    from tools.harness.posing import open_shell

    with closing(open_shell(home())) as shell, closing(shell.options.profile):
        shell.go_home()
        render(shell.draw)
        began = time.perf_counter()
        shell.go(screen := ReplaysScreen(shell))
        while (
            render(shell.draw)
            and len(screen.replay_list.rows) < _SCREENFUL
            and screen.replay_list.unread
        ):
            screen.update()
        return time.perf_counter() - began, screen.replay_list.found


def forget() -> None:
    shutil.rmtree(home() / "cache", ignore_errors=True)


def measure() -> Iterator[Row]:
    replay_folder().mkdir(parents=True, exist_ok=True)
    for name, data in made_up_library(
        REPLAYS, ["Ada", "Grace", "Alan", "Edsger", "Barbara"], seed=1
    ):
        (replay_folder() / name).write_bytes(data)
    unseen = []
    for _ in range(_RUNS):
        forget()
        shown = seconds_to_show()[0]
        forget()
        unseen.append((shown, *seconds_to_list()))
    window, command, whole = map(max, zip(*unseen, strict=True))
    measured = f"window {window:.2f} s; `replay list` {command:.2f} s, and {whole:.1f} s for all"
    figure = f"the first screenful of {REPLAYS:,} unseen replays, slowest of {_RUNS}"
    yield Row(figure, measured, "0.5 s", max(window, command) < 0.5)
    window, found = max(seconds_to_show() for _ in range(_RUNS))
    command = max(seconds_to_list()[1] for _ in range(_RUNS))
    measured = f"window {window:.2f} s; `replay list` {command:.2f} s"
    met = max(window, command) < 1 and found == REPLAYS
    yield Row("all of them, once seen", measured, "1 s", met)
    shutil.rmtree(replay_folder())
