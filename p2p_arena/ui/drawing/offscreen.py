"""Drawing into a Pillow image: through EGL on Linux with no display, else in a hidden window."""

from functools import cache
from typing import TYPE_CHECKING, Any

from PIL import Image

from p2p_arena.ui.display import open_window
from p2p_arena.ui.theme import HEIGHT, NIGHT, WIDTH, Theme

if TYPE_CHECKING:
    from p2p_arena.ui.drawing.canvas import Canvas, Paint


@cache
def _studio() -> "tuple[Any, Canvas]":
    window = open_window(width=16, height=16, visible=False)
    # Imported late, so that a missing OpenGL is the `DisplayError` above.
    from p2p_arena.ui.drawing.canvas import Canvas

    return window, Canvas()


def render(
    paint: "Paint", size: tuple[int, int] = (WIDTH, HEIGHT), theme: Theme = NIGHT
) -> Image.Image:
    """One frame, as a window of that size would show it. It may raise `DisplayError`."""
    window, canvas = _studio()
    window.switch_to()
    return render_on(canvas, paint, size, theme)


def render_on(canvas: "Canvas", paint: "Paint", size: tuple[int, int], theme: Theme) -> Image.Image:
    """For a canvas whose OpenGL context is the current one."""
    from p2p_arena.ui.drawing.gpu import Surface
    from p2p_arena.ui.geometry import fitted

    canvas.theme = theme
    surface = Surface(*size)
    try:
        with canvas.onto(surface.target._replace(area=fitted(*size)), theme.ground):
            paint(canvas)
        return surface.read()
    finally:
        surface.delete()
