"""Opening a window, or saying why none can be opened. Importing this needs no display or OpenGL."""

import importlib
import os
import sys
from typing import Any

import pyglet

_WITHOUT_A_WINDOW = "To see a match with no window, run: p2p-arena demo --headless"
_DRIVER_ADVICE = {
    "win32": "Install the graphics driver from Windows Update, or from Intel, AMD or NVIDIA. "
    "Remote Desktop and virtual machines often have none.",
    "darwin": "Update macOS. A virtual machine often has no OpenGL.",
    "linux": "Update the graphics driver; on Debian or Ubuntu, install libgl1, libegl1 and "
    "libgl1-mesa-dri.",
}


class DisplayError(RuntimeError):
    """There is nothing to draw on. The text says what to do."""


def require_display() -> None:
    """Raise `DisplayError` unless a window with OpenGL 3.3 can be opened."""
    if pyglet.options.headless:
        raise _no_display("DISPLAY is not set")
    open_window(width=16, height=16, visible=False).close()


def window_class() -> Any:
    # First, as pyglet's tables of keys import it, and it imports them.
    window = importlib.import_module("pyglet.window")
    if pyglet.options.headless:
        return window.Window
    if sys.platform == "win32":
        from p2p_arena.ui.system.win32 import WindowsWindow as Window
    elif sys.platform == "darwin":
        from p2p_arena.ui.system.cocoa import MacWindow as Window
    else:
        from p2p_arena.ui.system.x11 import X11Window as Window
    return Window


def open_window(**details: Any) -> Any:
    """A `SystemWindow`. On Linux with no display, it is an EGL surface that nobody sees."""
    # Each platform and driver fails here with exceptions of its own, bare `Exception` among them.
    try:
        from pyglet import gl

        kind = window_class()
    except Exception as error:
        raise no_opengl(error) from None
    try:
        display = pyglet.display.get_display()
    except Exception as error:
        if pyglet.options.headless:
            raise no_opengl(error) from None
        # pyglet's own words call the default display "None".
        name = os.environ.get("DISPLAY")
        raise _no_display(
            f'DISPLAY is "{name}", which does not answer' if name else error
        ) from None
    try:
        config = gl.Config(major_version=3, minor_version=3, double_buffer=True)  # type: ignore[abstract]
        opened = kind(config=config, display=display, **details)
    except Exception as error:
        raise no_opengl(error) from None
    if not opened.context.get_info().have_version(3, 3):
        found = opened.context.get_info().get_version_string()
        opened.close()
        raise no_opengl(f"this machine has {found}")
    return opened


def _no_display(cause: object) -> DisplayError:
    return DisplayError(
        f"There is no display to open a window on ({cause}). "
        f"Run this from a desktop session. {_WITHOUT_A_WINDOW}"
    )


def no_opengl(cause: object) -> DisplayError:
    detail = str(cause).rstrip(".") or "the driver offers no such context"
    advice = _DRIVER_ADVICE.get(sys.platform, _DRIVER_ADVICE["linux"])
    return DisplayError(
        f"Drawing needs OpenGL 3.3 or newer ({detail}). {advice} {_WITHOUT_A_WINDOW}"
    )
