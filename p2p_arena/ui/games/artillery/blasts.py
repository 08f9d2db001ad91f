"""Explosions: each weapon's flames and thrown earth, and the Nuke's cloud."""

import math
from itertools import pairwise
from typing import NamedTuple

from p2p_arena.games.artillery.orders import Weapon
from p2p_arena.sim.core import Seconds
from p2p_arena.ui.drawing.canvas import Canvas
from p2p_arena.ui.effects import Effects
from p2p_arena.ui.games.artillery.shells import colour_of_weapon
from p2p_arena.ui.geometry import ease_out
from p2p_arena.ui.theme import BLACK, WHITE, Colour, Theme

_UP = -math.pi / 2
_CLOUD_SECONDS: Seconds = 2.4
_CLOUD_HEIGHT = 200
_MOST_CLOUDS = 2
"""Software rendering pays by the pixel, and everyone may fire a Nuke at once."""
_SHOCK_SECONDS: Seconds = 0.7
_STEM = 6
_CAP = (
    *((-0.4, 0.93, 0.17), (0.4, 0.93, 0.17), (-0.26, 1.08, 0.2), (0.26, 1.08, 0.2)),
    *((0, 1.14, 0.22), (-0.17, 0.92, 0.17), (0.17, 0.92, 0.17), (0, 0.97, 0.16)),
)
"""Each puff's place and radius, as fractions of the cloud's height. The later ones are hotter."""
_CIRCLE = [(math.cos(n * math.tau / 28), math.sin(n * math.tau / 28)) for n in range(29)]
_RADII = {
    Weapon.SHOT: 34,
    Weapon.NUKE: 78,
    Weapon.BULLET: 22,
    Weapon.ROLLER: 34,
    Weapon.DIGGER: 36,
    Weapon.CLUSTER: 24,
    Weapon.FIRE: 22,
    Weapon.GRENADE: 46,
    Weapon.BOMB: 26,
    Weapon.METEOR: 20,
}
"""Of the flames. The others only puff."""


class _Cloud(NamedTuple):
    born: Seconds
    x: float
    y: float


class Blasts:
    def __init__(self, effects: Effects) -> None:
        self._effects = effects
        self._clouds: list[_Cloud] = []
        self.scale = 1.0

    def explode(self, theme: Theme, weapon: Weapon, x: float, y: float, earth: Colour) -> None:
        effects, colour = self._effects, colour_of_weapon(theme, weapon)
        if weapon is Weapon.NUKE and not effects.crowded:
            self._clouds = [*self._clouds, _Cloud(effects.now, x, y + 30)][-_MOST_CLOUDS:]
            effects.shake(20)
        if radius := round(self.scale * _RADII.get(weapon, 0)):
            effects.explode(x, y, radius, theme, theme.fire.mix(colour, 0.35))
            self.throw(x, y, earth, radius // 4, 130 + 7 * radius, 3 + radius / 18)
        elif weapon is Weapon.DIRT:
            effects.burst(x, y - 20, earth, 5, look="smoke", speed=160, seconds=0.9, size=14)
            self.throw(x, y, earth, 12, 380, 7)
        elif weapon in (Weapon.AIR_STRIKE, Weapon.TELEPORT):
            effects.wave(x, y, 70, colour, 0.7)
        else:
            effects.burst(x, y, colour, 2, look="fire", speed=60, seconds=0.35, size=11)
            self.throw(x, y, colour, 3, 240, 6)
            effects.shake(2)

    def destroy(self, theme: Theme, x: float, y: float, colour: Colour) -> None:
        self._effects.explode(x, y, 50 * self.scale, theme, theme.fire)
        self.throw(x, y, colour, 14, 520, 8)
        self._effects.shake(11)

    def throw(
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

    def draw(self, canvas: Canvas) -> None:
        for born, x, y in self._clouds:
            seconds = self._effects.now - born
            if 0 <= seconds < _CLOUD_SECONDS:
                _draw_cloud(canvas, x, y, seconds / _CLOUD_SECONDS)
            if 0 <= (age := seconds / _SHOCK_SECONDS) < 1:
                _draw_shock(canvas, x, y - 30, 240 * ease_out(age), 1 - age)


def _draw_cloud(canvas: Canvas, x: float, y: float, age: float) -> None:
    """Its puffs roll as it rises, cool from the outside in, and shrink away."""
    theme, height = canvas.theme, _CLOUD_HEIGHT * (0.25 + 0.75 * ease_out(1.4 * age))
    stem = [(0.03 * (n % 2 * 2 - 1), 0.14 * n, 0.13 - 0.008 * n) for n in range(_STEM)]
    for number, (across, up, size) in enumerate((*stem, *_CAP)):
        heat = max(0, min(1, 0.75 + 0.035 * number - 1.25 * age))
        top = theme.smoke.mix(theme.fire, min(1, 2 * heat)).mix(
            theme.accent.mix(WHITE, 0.6), heat**2
        )
        bottom = theme.smoke.mix(BLACK, 0.45).mix(theme.enemy.mix(theme.fire, heat), heat)
        roll = 0.025 * math.sin(9 * age + 2.1 * number)
        width = 2 * (size + roll / 2) * height * min(1, (3.2 + number % 3) * (1 - age))
        puff = (x + (across + roll) * height, y - (up + roll) * height, width, 0.9 * width)
        canvas.box(*puff, top, bottom=bottom, radius=width)


def _draw_shock(canvas: Canvas, x: float, y: float, radius: float, strength: float) -> None:
    """In strokes, as a ring costs as much as the whole disc inside it."""
    colour, width = WHITE.mix(canvas.theme.fire, 1 - strength), 3.5 * strength
    for (x1, y1), (x2, y2) in pairwise(_CIRCLE):
        canvas.line(
            x + radius * x1, y + radius * y1, x + radius * x2, y + radius * y2, width, colour
        )
