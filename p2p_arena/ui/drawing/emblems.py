"""The emblems that players pick. Each is a few opaque shapes within 1 of its middle."""

import math
from typing import TYPE_CHECKING, NamedTuple

from p2p_arena.ui.geometry import Point
from p2p_arena.ui.theme import BLACK, WHITE, Colour

if TYPE_CHECKING:
    # A peer with no window serves the emblems to its phones, and has no OpenGL.
    from p2p_arena.ui.drawing.canvas import Canvas


class Emblem(NamedTuple):
    name: str
    triangles: tuple[tuple[Point, Point, Point], ...] = ()
    strokes: tuple[tuple[Point, Point, float], ...] = ()
    """Each with round ends and a width, so one with no length is a disc."""
    arc: tuple[float, float, float] | None = None
    """Its width, start and sweep."""


def _round(turn: float, radius: float = 1) -> Point:
    return radius * math.sin(math.tau * turn), -radius * math.cos(math.tau * turn)


def _disc(x: float, y: float, radius: float) -> tuple[Point, Point, float]:
    return (x, y), (x, y), 2 * radius


_STAR = tuple(
    (_round(n / 5, 1.1), _round(n / 5 + 0.4, 1.1), _round(n / 5 + 0.7, 0.42)) for n in range(5)
)
EMBLEMS = (
    Emblem("Star", _STAR),
    Emblem(
        "Heart",
        (((-0.86, 0.02), (0.86, 0.02), (0, 0.95)),),
        (_disc(-0.45, -0.32, 0.54), _disc(0.45, -0.32, 0.54), _disc(0, 0, 0.4)),
    ),
    Emblem(
        "Bolt",
        (((0.35, -1.1), (-0.75, 0.2), (0.15, 0.2)), ((-0.35, 1.1), (0.75, -0.2), (-0.15, -0.2))),
    ),
    Emblem("Ring", arc=(0.42, 0, math.tau)),
    Emblem("Plus", strokes=(((-0.72, 0), (0.72, 0), 0.5), ((0, -0.72), (0, 0.72), 0.5))),
    Emblem(
        "Diamond",
        (((0, -1.05), (-0.75, 0.03), (0.75, 0.03)), ((0, 1.05), (-0.75, -0.03), (0.75, -0.03))),
    ),
    Emblem("Crown", tuple(((x, -0.8), (-0.8, 0.7), (0.8, 0.7)) for x in (-1, 0, 1))),
    Emblem("Moon", arc=(0.5, 1, 4.2)),
    Emblem("Peak", (((0, -0.95), (-0.95, 0.7), (0.95, 0.7)),)),
    Emblem("Drop", (((0, -1.05), (-0.56, 0), (0.56, 0)),), (_disc(0, 0.33, 0.65),)),
    Emblem("Clover", strokes=tuple(_disc(*_round(n / 3, 0.52), 0.46) for n in range(3))),
    Emblem("Arrow", (((1, 0), (0, -0.85), (0, 0.85)),), (((-0.72, 0), (0.2, 0), 0.5),)),
    Emblem(
        "Hourglass", (((-0.8, -0.9), (0.8, -0.9), (0, 0.15)), ((-0.8, 0.9), (0.8, 0.9), (0, -0.15)))
    ),
    Emblem(
        "Snowflake",
        strokes=tuple((_round(n / 6, 0.85), _round(n / 6 + 0.5, 0.85), 0.3) for n in range(3)),
    ),
    Emblem("Bars", strokes=tuple(((-0.65, y), (0.65, y), 0.36) for y in (-0.62, 0, 0.62))),
    Emblem("Fish", (((-0.2, 0), (-1, -0.6), (-1, 0.6)),), (((0.1, 0), (0.45, 0), 1.05),)),
)


def draw_emblem(
    canvas: "Canvas", emblem: int, x: float, y: float, radius: float, ink: Colour
) -> None:
    _, triangles, strokes, arc = EMBLEMS[emblem]
    for corners in triangles:
        a, b, c = ((x + radius * across, y + radius * down) for across, down in corners)
        canvas.triangle(a, b, c, ink)
    for (x1, y1), (x2, y2), width in strokes:
        ends = (x + radius * x1, y + radius * y1, x + radius * x2, y + radius * y2)
        canvas.line(*ends, radius * width, ink)
    if arc:
        canvas.ring(x, y, radius * 0.95, radius * arc[0], ink, start=arc[1], sweep=arc[2])


def ink_on(colour: Colour) -> Colour:
    is_light = 0.3 * colour.red + 0.6 * colour.green + 0.1 * colour.blue > 0.45
    return colour.mix(BLACK, 0.8) if is_light else WHITE


def draw_roundel(
    canvas: "Canvas", emblem: int, x: float, y: float, radius: float, colour: Colour
) -> None:
    """The emblem on a disc of its player's colour."""
    canvas.disc(x, y, radius, colour)
    draw_emblem(canvas, emblem, x, y, 0.66 * radius, ink_on(colour))
