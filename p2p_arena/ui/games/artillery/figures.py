"""Tanks and the target, drawn at a place on the canvas."""

import math
from functools import lru_cache
from typing import NamedTuple

from p2p_arena.ui.drawing.canvas import Canvas
from p2p_arena.ui.drawing.emblems import draw_roundel
from p2p_arena.ui.geometry import Point
from p2p_arena.ui.theme import BLACK, WHITE, Colour


class Pose(NamedTuple):
    """The barrel's pivot, and canvas angles."""

    x: float
    y: float
    tilt: float
    barrel: float

    def part(self, across: float, down: float) -> Point:
        cos, sin = math.cos(self.tilt), math.sin(self.tilt)
        return self.x + across * cos - down * sin, self.y + across * sin + down * cos

    def along_barrel(self, length: float) -> Point:
        return self.x + length * math.cos(self.barrel), self.y + length * math.sin(self.barrel)


@lru_cache(maxsize=32)
def _paints(colour: Colour, ground: Colour, smoke: Colour) -> tuple[Colour, ...]:
    ink = ground.mix(BLACK, 0.4)
    return ink, smoke.mix(WHITE, 0.35), colour.mix(ink, 0.38), colour.mix(WHITE, 0.25)


def draw_tank(
    canvas: Canvas, pose: Pose, colour: Colour, recoil: float = 0, emblem: int | None = None
) -> None:
    tilt = pose.tilt
    ink, steel, shade, shine = _paints(colour, canvas.theme.ground, canvas.theme.smoke)

    def plate(
        at: Point, size: Point, top: Colour, bottom: Colour, radius: float, turn: float
    ) -> None:
        canvas.box(
            *at, *size, top, bottom=bottom, radius=radius, angle=turn, border=ink, border_width=1.4
        )

    kick = 7 * recoil
    plate(pose.along_barrel(15 - kick), (26, 7.5), steel, steel, 2, pose.barrel)
    plate(pose.along_barrel(27 - kick), (8, 10), colour, colour, 2.5, pose.barrel)
    plate(pose.part(0, -1), (26, 20), shine, shade, 9, tilt)
    plate(pose.part(0, 11.5), (46, 13), canvas.theme.control, ink, 6.5, tilt)
    for across in (-16, -8, 0, 8, 16):
        x, y = pose.part(across, 12.3)
        canvas.box(
            x, y, 6.6, 6.6, ink, radius=2.6, angle=pose.x / 3, border=steel, border_width=2.2
        )
    plate(pose.part(0, 4.5), (46, 10.5), colour, shade, 4, tilt)
    if emblem is None:
        canvas.line(*pose.part(-5, -6.5), *pose.part(1, -6.5), 2, WHITE.fade(0.55))
    else:
        draw_roundel(canvas, emblem, *pose.part(0, -1.5), 8.5, colour)


def draw_small_tank(canvas: Canvas, pose: Pose, colour: Colour, emblem: int) -> None:
    """For a crowd, in which wheels and shading would be too small to see."""
    ink, steel, _, _ = _paints(colour, canvas.theme.ground, canvas.theme.smoke)
    canvas.line(pose.x, pose.y, *pose.along_barrel(28), 8, steel)
    canvas.box(*pose.part(0, 11.5), 46, 13, ink, radius=6.5, angle=pose.tilt)
    canvas.box(*pose.part(0, 5), 48, 13, colour, radius=4, angle=pose.tilt)
    draw_roundel(canvas, emblem, *pose.part(0, -1.5), 13, colour)


def draw_wreck(canvas: Canvas, pose: Pose, colour: Colour) -> None:
    theme = canvas.theme
    char, ink = theme.smoke.mix(colour, 0.2), theme.ground.mix(BLACK, 0.4)
    canvas.line(*pose.part(4, 3), *pose.part(21, -3), 4, char)
    canvas.box(*pose.part(-3, 4), 20, 13, char, radius=6, angle=pose.tilt - 0.3)
    canvas.box(*pose.part(0, 12), 44, 11, char, bottom=ink, radius=5, angle=pose.tilt)
    for across in (-15, -5, 14):
        canvas.disc(*pose.part(across, 12.5), 3, ink)


def draw_smoulder(canvas: Canvas, pose: Pose, now: float) -> None:
    theme = canvas.theme
    canvas.glow(pose.x, pose.y + 3, 22, theme.fire.fade(0.55 + 0.25 * math.sin(9 * now + pose.x)))
    for puff in range(4):
        age = (now / 2.6 + puff / 4 + pose.x) % 1
        x, size = pose.x + 14 * age + 3 * math.sin(7 * age + puff), 5 + 12 * age
        smoke = theme.smoke.fade(1.8 * age * (1 - age))
        canvas.box(x, pose.y - 56 * age, size, size, smoke, radius=size, soft=7)


def draw_target(canvas: Canvas, x: float, y: float, radius: float, now: float) -> None:
    """It hangs from balloons."""
    theme, unit = canvas.theme, radius / 24
    for side, height, colour in ((-15, 58, 0), (16, 61, 3), (0, 73, 4)):
        sway = 3 * math.sin(1.7 * now + side)
        top = x + (side + sway) * unit, y - height * unit
        skin = theme.players[colour]
        canvas.line(x, y - radius, *top, 1, theme.text.fade(0.6))
        canvas.box(*top, 23 * unit, 27 * unit, skin, bottom=skin.mix(BLACK, 0.3), radius=radius)
        canvas.disc(top[0] - 4 * unit, top[1] - 6 * unit, 2.5 * unit, WHITE.fade(0.6))
    canvas.disc(x, y, radius + 1.5, theme.ground)
    for ring in range(5):
        canvas.disc(x, y, radius * (1 - ring / 5), WHITE if ring % 2 else theme.enemy)
