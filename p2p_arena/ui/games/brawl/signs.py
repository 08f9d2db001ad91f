"""Each weapon's name and sign, for crates, badges and the kill feed."""

import math

from p2p_arena.games.brawl.weapons import Weapon
from p2p_arena.ui.drawing.canvas import Canvas
from p2p_arena.ui.games.tanks.figures import Pose, draw_power
from p2p_arena.ui.theme import BARREL, BLACK, CRATE, WHITE, Colour

HINTS: dict[int, str] = {
    Weapon.SPREAD: "Spread: five at once",
    Weapon.MISSILE: "Missile: it follows them",
    Weapon.MINE: "Mines: leave them behind",
    Weapon.LASER: "Laser: cuts through bricks",
    Weapon.MORTAR: "Mortar: flies over walls",
    Weapon.BOMB: "Bomb: press again to burst",
}

_INK = CRATE.mix(BLACK, 0.86)


def draw_sign(canvas: Canvas, weapon: int, x: float, y: float, size: float) -> None:
    unit = size / 24
    if weapon == Weapon.SHELL:
        draw_power(canvas, 0, x, y, size)
    elif weapon == Weapon.BARREL:
        draw_barrel(canvas, x, y, size / 2, BARREL)
    elif weapon == Weapon.GHOST:
        draw_ghost(canvas, x, y, 0.6 * unit, canvas.theme.text)
    else:
        canvas.box(x, y, size, size, CRATE.mix(WHITE, 0.35), bottom=CRATE, radius=5 * unit,
                   border=_INK, border_width=1.2 * unit)  # fmt: skip
        _draw_pictogram(canvas, weapon, x, y, unit)


def _draw_pictogram(canvas: Canvas, weapon: int, x: float, y: float, unit: float) -> None:
    def line(x1: float, y1: float, x2: float, y2: float, width: float = 2.2) -> None:
        canvas.line(x + x1 * unit, y + y1 * unit, x + x2 * unit, y + y2 * unit, width * unit, _INK)

    if weapon == Weapon.SPREAD:
        for across, up in ((-7, -3), (0, -7), (7, -3)):
            line(across / 4, 6, across, up)
    elif weapon == Weapon.MISSILE:
        line(-3, 3, 5, -5, 5)
        line(-7, 1, -2, 2)
        line(-1, 7, -2, 2)
    elif weapon == Weapon.MINE:
        for spike in range(4):
            tip_x, tip_y = Pose(0, 0, spike * math.pi / 4).at(7.5)
            line(tip_x, tip_y, -tip_x, -tip_y, 1.8)
        canvas.disc(x, y, 5.4 * unit, _INK)
        canvas.disc(x, y, 2 * unit, BARREL)
    elif weapon == Weapon.LASER:
        line(3, -8, -4, 1, 2.6)
        line(-4, 1, 4, -1, 2.6)
        line(4, -1, -3, 8, 2.6)
    elif weapon == Weapon.MORTAR:
        canvas.ring(x, y + 3 * unit, 8.5 * unit, 2.2 * unit, _INK, start=math.pi, sweep=math.pi)
        line(0, 3, 0, 7, 3)
        canvas.disc(x + 6.5 * unit, y + 4 * unit, 3 * unit, _INK)
    else:
        canvas.disc(x - unit, y + 1.5 * unit, 6.4 * unit, _INK)
        line(2, -3, 6, -7)


def draw_barrel(canvas: Canvas, x: float, y: float, radius: float, colour: Colour) -> None:
    canvas.box(x, y, 2 * radius, 2 * radius, colour.mix(WHITE, 0.15), radius=radius,
               bottom=colour.mix(BLACK, 0.25), border=_INK, border_width=radius / 9)  # fmt: skip
    canvas.ring(x, y, 0.76 * radius, radius / 12, _INK.fade(0.5))
    unit = radius / 15
    corners = [(x + across * unit, y + up * unit) for across, up in ((0, -8), (-8, 6), (8, 6))]
    canvas.triangle(corners[0], corners[1], corners[2], CRATE)
    canvas.line(x, y - 2 * unit, x, y + 3 * unit, 2 * unit, _INK)


def draw_ghost(canvas: Canvas, x: float, y: float, unit: float, colour: Colour) -> None:
    canvas.box(x, y - 2 * unit, 26 * unit, 28 * unit, colour, radius=13 * unit)
    for side in (-1, 0, 1):
        canvas.line(x + 9 * side * unit, y, x + 9 * side * unit, y + 12 * unit, 8 * unit, colour)
    for side in (-5, 5):
        canvas.box(x + side * unit, y - 4 * unit, 5 * unit, 8 * unit, canvas.theme.ground, radius=3)


def draw_crown(canvas: Canvas, x: float, y: float, unit: float = 1) -> None:
    for outline, colour in ((2, _INK), (0, CRATE)):
        for across, height in ((-8, 11), (0, 14), (8, 11)):
            middle, half = x + across * unit, (5 + outline) * unit
            tip = (middle + across * unit / 3, y - (height + 2 * outline) * unit)
            canvas.triangle((middle - half, y), (middle + half, y), tip, colour)
        canvas.box(x, y + 2 * unit, (26 + 2 * outline) * unit, (5 + 2 * outline) * unit, colour, 2)
