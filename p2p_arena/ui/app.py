"""Opens the window and runs it until the player quits. Importing this needs no display."""

import gc
import sys
from contextlib import ExitStack, closing
from pathlib import Path
from threading import Thread
from typing import Any

import pyglet

from p2p_arena import faults
from p2p_arena.runtime.launch import Options, tested_build
from p2p_arena.runtime.runner import Runner
from p2p_arena.ui.display import DisplayError, open_window, require_display, window_class
from p2p_arena.ui.icon import draw_icon
from p2p_arena.ui.system.memory import map_large_blocks
from p2p_arena.ui.theme import HEIGHT, WIDTH

_ALLOCATIONS_BETWEEN_COLLECTIONS = 20_000


def run_window(options: Options, subject: Runner | Path | None = None) -> None:
    """From the name screen, a runner's party or a replay. It closes a runner, come what may."""
    with ExitStack() as stack:
        if isinstance(subject, Runner):
            stack.callback(subject.close)
        map_large_blocks()
        require_display()
        if not isinstance(subject, Runner):
            # The core runs beside Python, so this is done by the time that a party needs it.
            Thread(target=tested_build, name="self-test").start()
        gc.set_threshold(_ALLOCATIONS_BETWEEN_COLLECTIONS)
        # Imported late, so that a missing OpenGL is the `DisplayError` above.
        from p2p_arena.ui.screens.loading import opening_shell
        from p2p_arena.ui.window import CAPTION, ShellWindow, SystemClipboard

        width, height = window_class().opening_size(WIDTH, HEIGHT)
        window = open_window(
            width=width, height=height, caption=CAPTION, resizable=True, file_drops=True
        )
        stack.callback(window.close)
        if sys.platform != "darwin":
            # A Mac's window has no icon, and pyglet would replace the app's own in the Dock.
            window.set_icon(*map(_icon, (32, 64)))
        window.set_minimum_size(width // 2, height // 2)
        leaving = stack.enter_context(ExitStack())
        if isinstance(subject, Runner):
            leaving.callback(subject.close)
        shell = leaving.enter_context(
            closing(opening_shell(options, SystemClipboard(window), subject))
        )
        # What is loaded by now lives to the end, and scanning it again would cost a frame.
        gc.freeze()
        try:
            ShellWindow(window, shell, leaving.close).run()
        except DisplayError:
            raise
        except Exception as error:
            # Now, for the tick of the fault. The match goes on while this peer leaves it.
            faults.record(error)
            raise


def _icon(pixels: int) -> Any:
    """pyglet's rows go upward, unless the pitch is negative."""
    return pyglet.image.ImageData(pixels, pixels, "RGBA", draw_icon(pixels).tobytes(), -4 * pixels)
