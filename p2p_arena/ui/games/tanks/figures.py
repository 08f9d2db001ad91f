"""Tanks, wrecks, bullets and items, each drawn at a point of the canvas."""

import math
from functools import lru_cache
from typing import NamedTuple

from p2p_arena.games.tanks.view import Power
from p2p_arena.ui.drawing.canvas import Canvas
from p2p_arena.ui.drawing.emblems import draw_emblem, ink_on
from p2p_arena.ui.theme import BLACK, WHITE, Colour, Theme

POWER_NAMES: dict[int, str] = {
    Power.SPEED: "Speed",
    Power.RAPID_FIRE: "Rapid fire",
    Power.SHIELD: "Shield",
}
TRACK_OFFSET = 11.5

_TREAD_PITCH = 6
_WRECK_PARTS = ((-2, -13, 28, 7, -0.16), (3, 14, 22, 7, 0.3), (0, 0, 26, 18, 0))


class Pose(NamedTuple):
    x: float
    y: float
    angle: float
    """Clockwise, as on the canvas."""

    def at(self, ahead: float, right: float = 0) -> tuple[float, float]:
        cos, sin = math.cos(self.angle), math.sin(self.angle)
        return self.x + ahead * cos - right * sin, self.y + ahead * sin + right * cos


class _Paint(NamedTuple):
    halo: Colour
    track: Colour
    tread: Colour
    outline: Colour
    hull: Colour
    turret: Colour
    bright: Colour
    emblem: Colour


@lru_cache(maxsize=64)
def _paint(colour: Colour) -> _Paint:
    return _Paint(
        halo=colour.fade(0.3),
        track=colour.mix(BLACK, 0.6),
        tread=colour.mix(BLACK, 0.2),
        outline=colour.mix(BLACK, 0.72),
        hull=colour,
        turret=colour.mix(WHITE, 0.12),
        bright=colour.mix(WHITE, 0.6),
        emblem=ink_on(colour),
    )


def draw_tank(
    canvas: Canvas,
    pose: Pose,
    colour: Colour,
    *,
    rolled: tuple[float, float] = (0, 0),
    recoil: float = 0,
    emblem: int | None = None,
    square_turret: bool = False,
    size: float = 1,
    plain: bool = False,
) -> None:
    """`rolled` is how far each track has run. A square turret tells teams apart without colour.

    A `plain` one is of a crowd, where treads would be too small to see.
    """
    paint, box, angle = _paint(colour), canvas.box, pose.angle
    cos, sin = size * math.cos(angle), size * math.sin(angle)
    x, y = pose.at(-2 * recoil)

    def part(ahead: float, length: float, width: float, fill: Colour, radius: float) -> None:
        box(x + ahead * cos, y + ahead * sin, length * size, width * size, fill, radius * size,
            angle, border=paint.outline, border_width=size)  # fmt: skip

    # The light rim sets every colour off from every floor.
    box(x, y, 35 * size, 33 * size, paint.track, 5 * size, angle, border=paint.bright,
        border_width=1.6 * size)  # fmt: skip
    for side, run in () if plain else zip((-13, 13), rolled, strict=True):
        for link in range(5):
            ahead = link * _TREAD_PITCH + run % _TREAD_PITCH - 15
            at = x - side * sin + ahead * cos, y + side * cos + ahead * sin
            box(*at, 2.2 * size, 4 * size, paint.tread, angle=angle)
    part(0, 31, 23, paint.hull, 4)
    part(14 - 7 * recoil, 22, 7.5, paint.bright, 1.5)
    turret = -1.5 - 1.5 * recoil
    part(turret, 22, 22, paint.turret, 3 if square_turret else 11)
    x, y = x + turret * cos, y + turret * sin
    if emblem is None:
        canvas.disc(x, y, 3 * size, paint.bright)
    else:
        draw_emblem(canvas, emblem, x, y, 7.8 * size, paint.emblem)


def draw_wreck(canvas: Canvas, pose: Pose, colour: Colour, opacity: float) -> None:
    """Flat and dark, because tanks drive over it."""
    theme, (x, y, angle) = canvas.theme, pose
    # On light ground a black wreck would stand out more than a living tank.
    opacity *= 1 if theme.dark else 0.3
    soot = theme.smoke.mix(BLACK, 0.72).fade(opacity)
    scrap = theme.smoke.mix(colour, 0.25).mix(BLACK, 0.45).fade(opacity)
    canvas.box(x, y, 26, 26, BLACK.fade(0.5 * opacity), radius=13, soft=22)
    for ahead, right, length, width, skew in _WRECK_PARTS:
        canvas.box(*pose.at(ahead, right), length, width, soot, radius=3, angle=angle + skew,
                   border=scrap, border_width=1)  # fmt: skip
    canvas.line(*pose.at(3, -2), *pose.at(16, -11), 3.5, scrap)
    canvas.ring(*pose.at(-1, 1), 6.5, 2, scrap)


def draw_bullet(canvas: Canvas, pose: Pose, radius: float, tail: float, colour: Colour) -> None:
    x, y, _ = pose
    paint = _paint(colour)
    canvas.line(x, y, *pose.at(-tail), 1.2 * radius, paint.halo)
    canvas.line(x, y, *pose.at(-tail / 2.5), 1.6 * radius, colour.fade(0.6))
    canvas.disc(x, y, radius + 3, paint.outline)
    canvas.disc(x, y, radius + 1.8, colour)
    canvas.disc(x, y, radius - 1, WHITE)


def draw_dart(canvas: Canvas, pose: Pose, tail: float, colour: Colour) -> None:
    canvas.line(pose.x, pose.y, *pose.at(-tail), 1.5, colour.fade(0.7))
    canvas.triangle(pose.at(9), pose.at(-9, -6), pose.at(-9, 6), colour)
    canvas.triangle(pose.at(6), pose.at(-7, -2.5), pose.at(-7, 2.5), WHITE)


def colour_of_power(theme: Theme, power: int) -> Colour:
    colours: dict[int, Colour] = {Power.SPEED: theme.good, Power.RAPID_FIRE: theme.accent}
    return colours.get(power, theme.ally)


def draw_power(canvas: Canvas, power: int, x: float, y: float, size: float) -> None:
    """A badge with the power-up's sign, or for none a plain shell."""
    if power == Power.NONE:
        canvas.line(x - size / 3, y, x + size / 5, y, 2, canvas.theme.muted)
        canvas.disc(x + size / 5, y, size / 5.5, canvas.theme.text)
        return
    colour, ink, unit = colour_of_power(canvas.theme, power), canvas.theme.ground, size / 24
    canvas.box(x, y, size, size, colour.mix(WHITE, 0.3), bottom=colour, radius=7 * unit)
    if power == Power.SPEED:
        for tip in (x, x + 6.5 * unit):
            for wing in (y - 5 * unit, y + 5 * unit):
                canvas.line(tip, y, tip - 5 * unit, wing, 2.8 * unit, ink)
    elif power == Power.RAPID_FIRE:
        for across in (-5.5, 0, 5.5):
            draw_shell(canvas, x + across * unit, y, 13 * unit, ink)
    else:
        half, waist = 6.5 * unit, y + 2 * unit
        canvas.box(x, y - 2 * unit, 2 * half, 9.5 * unit, ink, radius=1.5 * unit)
        canvas.triangle((x - half, waist), (x + half, waist), (x, y + 8.5 * unit), ink)


def draw_shell(canvas: Canvas, x: float, y: float, height: float, colour: Colour) -> None:
    """The colour must be opaque, as the two halves overlap."""
    width = 0.32 * height
    canvas.box(x, y, width, height, colour, radius=width)
    canvas.box(x, y + height / 4, width, height / 2, colour)
