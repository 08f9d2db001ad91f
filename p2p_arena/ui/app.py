"""Opens the window and runs it until the player quits. Importing this needs no display."""

import gc
import sys
from contextlib import ExitStack, closing
from pathlib import Path
from typing import Any

import pyglet

from p2p_arena import faults
from p2p_arena.runtime.launch import Options
from p2p_arena.runtime.runner import Runner
from p2p_arena.ui.display import open_window, require_display
from p2p_arena.ui.icon import draw_icon
from p2p_arena.ui.theme import HEIGHT, WIDTH

_SHARE_OF_A_SMALL_SCREEN = 0.9
_ALLOCATIONS_BETWEEN_COLLECTIONS = 20_000


def run_window(options: Options, subject: Runner | Path | None = None) -> None:
    """From the name screen, a runner's party or a replay. It closes a runner, come what may."""
    with ExitStack() as stack:
        if isinstance(subject, Runner):
            stack.callback(subject.close)
        require_display()
        gc.set_threshold(_ALLOCATIONS_BETWEEN_COLLECTIONS)
        # Imported late, so that a missing OpenGL is the `DisplayError` above.
        from p2p_arena.ui.screens.loading import opening_shell
        from p2p_arena.ui.window import CAPTION, ShellWindow, SystemClipboard

        width, height = _opening_size()
        window = open_window(
            width=width, height=height, caption=CAPTION, resizable=True, file_drops=True
        )
        stack.callback(window.close)
        if sys.platform != "darwin":
            # A Mac's window has no icon, and pyglet would replace the app's own in the Dock.
            window.set_icon(*map(_icon, (32, 64)))
        window.set_minimum_size(WIDTH // 2, HEIGHT // 2)
        shell = stack.enter_context(
            closing(opening_shell(options, SystemClipboard(window), subject))
        )
        # What is loaded by now lives to the end, and scanning it again would cost a frame.
        gc.freeze()
        try:
            ShellWindow(window, shell).run()
        except Exception as error:
            # Now, for the tick of the fault. The match goes on while this peer leaves it.
            faults.record(error)
            raise


def _icon(pixels: int) -> Any:
    """pyglet's rows go upward, unless the pitch is negative."""
    return pyglet.image.ImageData(pixels, pixels, "RGBA", draw_icon(pixels).tobytes(), -4 * pixels)


def _opening_size() -> tuple[int, int]:
    screen = pyglet.display.get_display().get_default_screen()
    scale = min(screen.width / WIDTH, screen.height / HEIGHT) / screen.get_scale()
    scale = 1 if scale >= 1 else scale * _SHARE_OF_A_SMALL_SCREEN
    return round(WIDTH * scale), round(HEIGHT * scale)
