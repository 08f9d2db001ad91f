"""Mends how pyglet takes a dragged file on X11, where two ordinary cases raise `TypeError`."""

from contextlib import suppress
from typing import Any


def mend_drops(window: Any) -> None:
    if not hasattr(window, "_event_drag_enter"):
        return
    enter, drop = window._event_drag_enter, window._event_drag_drop

    def on_enter(event: Any) -> None:
        try:
            enter(event)
        except TypeError:
            # A source with three types or fewer lists them in the message itself.
            files = window._xdnd_atoms["text/uri-list"]
            window._xdnd_format = files if files in event.xclient.data.l[2:5] else None

    def on_drop(event: Any) -> None:
        # It fails at declining what is not a file.
        with suppress(TypeError):
            drop(event)

    window._event_drag_enter, window._event_drag_drop = on_enter, on_drop
