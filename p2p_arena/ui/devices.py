"""What this machine has to draw, sound and play with. Importing this needs none of it."""

import pyglet

from p2p_arena.ui.display import open_window


def has_display() -> bool:
    return not pyglet.options.headless


def graphics() -> str:
    """It may raise `DisplayError`."""
    window = open_window(width=16, height=16, visible=False)
    info = window.context.get_info()
    found = f"OpenGL {info.get_version_string()}, on {info.get_renderer()}"
    window.close()
    return found


def audio() -> str:
    """The driver's name, or nothing where there is only silence."""
    from p2p_arena.ui.system.audio import driver_name

    return driver_name()
