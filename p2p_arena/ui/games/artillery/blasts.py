"""Explosions: their fireballs, and the particles that go with each weapon's."""

import math
from itertools import pairwise
from typing import NamedTuple

from p2p_arena.games.artillery.orders import Weapon
from p2p_arena.sim.core import Seconds
from p2p_arena.ui.drawing.canvas import Canvas
from p2p_arena.ui.effects import Effects
from p2p_arena.ui.games.artillery.figures import colour_of_weapon
from p2p_arena.ui.games.artillery.landscape import crust_colour
from p2p_arena.ui.geometry import ease_out
from p2p_arena.ui.theme import WHITE, Colour, Theme

_UP = -math.pi / 2
_CLOUD_SECONDS: Seconds = 2.0
_MOST_CLOUDS = 2
_LARGE = 50
_MOST_LARGE_FIREBALLS = 3
"""Software rendering pays by the pixel, and everyone may fire a Nuke at once."""
_CLOUD = (
    *((-0.2, 0.02, 0.16), (0.2, 0.02, 0.16), (0, 0.06, 0.2)),
    *((-0.44, 0.94, 0.2), (0.44, 0.94, 0.2), (-0.24, 1.04, 0.27), (0.24, 1.04, 0.27)),
    (0, 1.1, 0.3),
)
"""Each puff's place and radius, as shares of the cloud's height."""


_CIRCLE = [(math.cos(n * math.tau / 28), math.sin(n * math.tau / 28)) for n in range(29)]


class _Fireball(NamedTuple):
    born: Seconds
    life: Seconds
    x: float
    y: float
    radius: float
    colour: Colour


class Blasts:
    def __init__(self, effects: Effects) -> None:
        self._effects = effects
        self._fireballs: list[_Fireball] = []
        self._clouds: list[_Fireball] = []

    def explode(self, theme: Theme, weapon: Weapon, x: float, y: float) -> None:
        effects, colour = self._effects, colour_of_weapon(theme, weapon)
        if weapon is Weapon.NUKE:
            self._ignite(x, y, 104, theme.fire, 0.75)
            cloud = _Fireball(effects.now, _CLOUD_SECONDS, x, y + 40, 190, theme.fire)
            self._clouds = [*self._clouds, cloud][-_MOST_CLOUDS:]
            effects.burst(x, y, theme.accent, 24, speed=1100, seconds=0.9, size=4, gravity=300)
            self._throw_earth(theme, x, y, 24, 760)
            effects.shake(20)
        elif weapon is Weapon.FLOWER:
            self._ignite(x, y, 16, colour, 0.3)
            effects.burst(
                x, y, colour, 3, look="confetti", speed=240, seconds=1, size=7, gravity=160
            )
            effects.shake(2)
        else:
            heavy = weapon is Weapon.SHOT
            self._ignite(x, y, 32 if heavy else 21, colour, 0.38)
            effects.burst(x, y, colour.mix(WHITE, 0.4), 10, speed=460, direction=_UP, spread=3.4)
            effects.burst(
                x, y, theme.smoke, 3, look="smoke", speed=70, seconds=1.1, size=11, gravity=-90
            )
            self._throw_earth(theme, x, y, 10 if heavy else 6, 330)
            effects.shake(5 if heavy else 3)

    def destroy(self, theme: Theme, x: float, y: float, colour: Colour) -> None:
        self._ignite(x, y, 54, theme.fire, 0.55)
        self._throw(x, y, colour, 16, 520, 8)
        self._effects.shake(11)

    def _throw_earth(self, theme: Theme, x: float, y: float, count: int, speed: float) -> None:
        self._throw(
            x, y, crust_colour(theme).mix(theme.ground, 0.25), count, speed, 3 + speed / 160
        )

    def _throw(
        self, x: float, y: float, colour: Colour, count: int, speed: float, size: float
    ) -> None:
        self._effects.burst(
            *(x, y, colour, count),
            look="debris",
            speed=speed,
            seconds=0.4 + speed / 700,
            size=size,
            direction=_UP,
            spread=2,
            drag=1,
            gravity=700,
        )

    def _ignite(self, x: float, y: float, radius: float, colour: Colour, life: Seconds) -> None:
        self._fireballs.append(_Fireball(self._effects.now, life, x, y, radius, colour))
        large = [ball for ball in self._fireballs if ball.radius >= _LARGE]
        if len(large) > _MOST_LARGE_FIREBALLS:
            self._fireballs.remove(large[0])

    def expire(self) -> None:
        now = self._effects.now
        self._fireballs = [ball for ball in self._fireballs if 0 <= now - ball.born < ball.life]
        self._clouds = [cloud for cloud in self._clouds if 0 <= now - cloud.born < cloud.life]

    def draw(self, canvas: Canvas) -> None:
        theme, now = canvas.theme, self._effects.now
        for born, life, x, y, height, fire in self._clouds:
            age = (now - born) / life
            height *= 0.3 + 0.7 * ease_out(1.3 * age)
            opacity = min(1, 2.4 * (1 - age)) ** 2
            top = theme.accent.mix(WHITE, 0.45).mix(theme.muted, age**2).fade(opacity)
            bottom = fire.mix(theme.bad, 0.3).mix(theme.smoke, age**2).fade(opacity)
            stem = 0.24 * height * (1 - age / 3)
            canvas.box(x, y - height / 2, stem, 0.9 * height, bottom, bottom=top, radius=stem)
            for across, up, size in _CLOUD:
                width = 2 * size * height
                puff = (x + across * height, y - up * height, width, 0.85 * width)
                canvas.box(*puff, top, bottom=bottom, radius=width)
        for born, life, x, y, ball_radius, colour in self._fireballs:
            age = (now - born) / life
            radius = ball_radius * (0.35 + 0.65 * ease_out(2.2 * age))
            # It burns out from the middle, and ends as a thin ring.
            thickness = radius * min(1, 1.7 * (1 - age)) ** 2
            if ball_radius < _LARGE:
                canvas.glow(x, y, 2.2 * radius, colour.fade(1 - age))
            else:
                _draw_shock(canvas, x, y, 1.7 * ball_radius * ease_out(age), 1 - age)
            canvas.ring(x, y, radius, thickness + 0.5, colour.fade(min(1, 4 * (1 - age))))
            if age < 0.5:
                core = WHITE.mix(theme.accent, 1.6 * age).fade(min(1, 3 - 6 * age))
                canvas.disc(x, y, radius * (0.9 - 0.5 * age), core)


def _draw_shock(canvas: Canvas, x: float, y: float, radius: float, strength: float) -> None:
    """In strokes, as a ring costs as much as the whole disc inside it."""
    colour, width = WHITE.mix(canvas.theme.fire, 1 - strength), 3.5 * strength
    for (x1, y1), (x2, y2) in pairwise(_CIRCLE):
        canvas.line(
            x + radius * x1, y + radius * y1, x + radius * x2, y + radius * y2, width, colour
        )
