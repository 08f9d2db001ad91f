"""Moments that everybody should see: a banner, a spotlight on a last kill, and a beacon."""

import math

from p2p_arena.sim.core import Seconds
from p2p_arena.ui.drawing.canvas import Canvas
from p2p_arena.ui.drawing.typeface import width_of
from p2p_arena.ui.effects import Effects
from p2p_arena.ui.geometry import Point, Rect, ease_out
from p2p_arena.ui.theme import BANNER, BLACK, MARGIN, WHITE, WIDTH, Colour

BEACON_SECONDS = 1.5

_BANNER_SECONDS = 1.3
_SPOTLIGHT_SECONDS = 1.1
_SPOTLIGHT_RADIUS = 110


class Emphasis:
    def __init__(self, effects: Effects) -> None:
        self._effects = effects
        self._banner = (-math.inf, "", WHITE)
        self._spotlight: tuple[Seconds, Point] = (-math.inf, (0, 0))

    @property
    def has_banner(self) -> bool:
        return self._effects.now - self._banner[0] < _BANNER_SECONDS

    def announce(self, text: str, colour: Colour) -> None:
        self._banner = (self._effects.now, text, colour)

    def light_up(self, x: float, y: float) -> None:
        self._spotlight = (self._effects.now, (x, y))
        self._effects.shake(14)

    def draw_spotlight(self, canvas: Canvas, field: Rect) -> None:
        """Flat fills darken all but a square, and only that square needs the slower round edge."""
        since, (x, y) = self._spotlight
        if not 0 <= (age := (self._effects.now - since) / _SPOTLIGHT_SECONDS) < 1:
            return
        closing = 0 if self._effects.reduced_motion else 1 - ease_out(5 * age)
        radius = round(_SPOTLIGHT_RADIUS * (1 + closing / 2))
        dark = BLACK.fade(0.55 * min(1, 10 * age, 3 * (1 - age)))
        lit = Rect.around(round(x), round(y), 2 * radius, 2 * radius).overlap(field)
        for part in field.outside(lit):
            canvas.fill(part, dark)
        with canvas.clipped(lit):
            canvas.ring(round(x), round(y), 1.5 * radius, radius / 2, dark)

    def draw_banner(self, canvas: Canvas) -> None:
        since, text, colour = self._banner
        if 0 <= (age := (self._effects.now - since) / _BANNER_SECONDS) < 1:
            slide = 0 if self._effects.reduced_motion else 90 * (ease_out(4 * age) - 1)
            opacity = max(0, min(1, 8 * age, 4 * (1 - age)))
            zoom = min(1, (WIDTH - 2 * MARGIN) / width_of(text, BANNER))
            for drop, ink in ((4, canvas.theme.ground), (0, colour)):
                x, y = WIDTH / 2 + slide, 184 + drop
                canvas.text(text, x, y, BANNER, ink.fade(opacity), align="centre", zoom=zoom)


def draw_beacon(
    canvas: Canvas, x: float, y: float, colour: Colour, age: float, *, steady: bool
) -> None:
    """Cross-hairs as large as the screen, which lead the eye to a player from wherever it is."""
    near = 44 + (0 if steady else 120 * (1 - ease_out(4 * age)))
    with canvas.faded(min(1, 4 * (1 - age))):
        for dx, dy in ((1, 0), (0, 1), (-1, 0), (0, -1)):
            canvas.line(x + near * dx, y + near * dy, x + WIDTH * dx, y + WIDTH * dy, 4, colour)
            back = (x + (near + 30) * dx, y + (near + 30) * dy)
            wings = [(back[0] + side * dy, back[1] + side * dx) for side in (-16, 16)]
            canvas.triangle((x + near * dx, y + near * dy), wings[0], wings[1], WHITE)
        canvas.ring(x, y, 42, 5, WHITE)
