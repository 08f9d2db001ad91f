"""Small pictures, each within 20 units of a side."""

from itertools import pairwise

from p2p_arena.ui.drawing.canvas import Canvas
from p2p_arena.ui.geometry import Point
from p2p_arena.ui.theme import Colour

_STAR: list[Point] = [(0, -9), (2.6, -3), (9, -2.5), (4.2, 1.8), (5.6, 8), (0, 4.8)]
_STAR += [(-x, y) for x, y in reversed(_STAR[:-1])]
_STROKES: dict[str, list[list[Point]]] = {
    "check": [[(-6, 0), (-2, 4.5), (6, -4.5)]],
    "cross": [[(-5, -5), (5, 5)], [(-5, 5), (5, -5)]],
    "plus": [[(-7, 0), (7, 0)], [(0, -7), (0, 7)]],
    "left": [[(2.5, -6), (-3.5, 0), (2.5, 6)]],
    "right": [[(-2.5, -6), (3.5, 0), (-2.5, 6)]],
    "pause": [[(-4, -6), (-4, 6)], [(4, -6), (4, 6)]],
    "play": [
        [(-4, -6), (6, 0)],
        [(6, 0), (-4, 6)],
        [(-4, 6), (-4, -6), (-1, 2)],
        [(-2, -2), (3, 0), (-2, 3)],
    ],
    "previous": [[(5, -6), (-1, 0), (5, 6)], [(-6, -6), (-6, 6)]],
    "next": [[(-5, -6), (1, 0), (-5, 6)], [(6, -6), (6, 6)]],
    "again": [
        [
            (-7, -3),
            (-4, -6.5),
            (0, -7.5),
            (5, -5.5),
            (7.5, 0),
            (5, 5.5),
            (0, 7.5),
            (-5, 5.5),
            (-6, 4),
        ],
        [(-8, -8), (-7.5, -2.5), (-2, -2.5)],
    ],
    "crown": [[(-6, 5), (-7, -4), (-3, 0), (0, -6), (3, 0), (7, -4), (6, 5), (-6, 5)]],
    "folder": [[(-8, 6), (-8, -6), (-3, -6), (-1, -3), (8, -3), (8, 6), (-8, 6)]],
    "file": [[(-6, 8), (-6, -8), (2, -8), (6, -4), (6, 8), (-6, 8)]],
    "pencil": [[(-7, 7), (-6, 2), (3, -7), (7, -3), (-2, 6), (-7, 7)]],
    "star": [_STAR],
    "full star": [_STAR, *([(0, 0.5), (0.6 * x, 0.6 * y)] for x, y in _STAR)],
    "bin": [
        [(-6, -4), (-5, 8), (5, 8), (6, -4)],
        [(-8, -5), (-3, -5), (-2, -8), (2, -8), (3, -5), (8, -5), (-8, -5)],
    ],
    "copy": [[(-7, -3), (3, -3), (3, 8), (-7, 8), (-7, -3)], [(-2, -8), (8, -8), (8, 3)]],
}


def draw_icon(canvas: Canvas, name: str, x: float, y: float, colour: Colour) -> None:
    for stroke in _STROKES[name]:
        for (x1, y1), (x2, y2) in pairwise(stroke):
            canvas.line(x + x1, y + y1, x + x2, y + y2, 3 if len(stroke) < 4 else 2, colour)


def draw_heart(canvas: Canvas, x: float, y: float, colour: Colour, scale: float = 1) -> None:
    """The colour must be opaque, as its three parts overlap."""
    for side in (-1, 1):
        canvas.disc(x + 2.5 * side * scale, y - 1.4 * scale, 3.3 * scale, colour)
    canvas.box(x, y + 1.2 * scale, 6.8 * scale, 6.8 * scale, colour, angle=0.785, radius=0.8)


def draw_spinner(canvas: Canvas, x: float, y: float, now: float, radius: float = 10) -> None:
    canvas.ring(x, y, radius, 3, canvas.theme.line)
    canvas.ring(x, y, radius, 3, canvas.theme.accent, start=now * 6 % 6.283, sweep=1.8)
