"""Shells in the air, the trails that they leave, and markers for those above the screen."""

import math
from bisect import bisect_right
from functools import lru_cache
from operator import itemgetter

from p2p_arena.games.artillery.orders import Weapon
from p2p_arena.games.artillery.view import Arc, ArtilleryView, Shell, Shot
from p2p_arena.sim.core import Tick
from p2p_arena.ui.drawing.canvas import Canvas
from p2p_arena.ui.games.artillery.allegiance import colour_of
from p2p_arena.ui.games.artillery.figures import colour_of_weapon, draw_petal, draw_shell
from p2p_arena.ui.games.artillery.layout import FIELD, place
from p2p_arena.ui.games.scene import Scene
from p2p_arena.ui.geometry import Point
from p2p_arena.ui.theme import CAPTION, WHITE, Colour

_DOT_SPACING = 15
_LONGEST_FLIGHT: Tick = 900
_TAILS = {Weapon.SHOT: (8, 7), Weapon.NUKE: (12, 11), Weapon.FLOWER: (7, 5), Weapon.BULLET: (14, 4)}
"""How many ticks long each is, and how wide."""


@lru_cache(maxsize=32)
def _dots(arc: Arc) -> list[tuple[float, float, float]]:
    """Evenly spaced along all of an arc that is in view: the age of each, and its canvas place."""
    dots, age = [], 0.0
    for _ in range(400):
        speed = math.hypot(arc.vx + arc.pull_x * age, arc.vy + arc.pull_y * age)
        age += _DOT_SPACING / max(1.5, speed)
        x, y = place(*arc.at(age))
        if age > _LONGEST_FLIGHT or y > FIELD.bottom or not 0 <= x <= FIELD.right:
            break
        if y > 0:
            dots.append((age, x, y))
    return dots


def draw_trails(canvas: Canvas, scene: Scene[ArtilleryView]) -> None:
    for tank in scene.current.tanks:
        if shot := tank.shot:
            bright = shot.shell.flying or tank.seat in scene.own_seats
            colour = colour_of(scene, tank.seat).mix(WHITE, 0.2).fade(0.95 if bright else 0.6)
            passed = bisect_right(_dots(shot.arc), shot.age_ticks - 1, key=itemgetter(0))
            canvas.sketch(_draw_dots, shot.arc, passed, 2.1 if bright else 1.7, colour)


def _draw_dots(canvas: Canvas, arc: Arc, count: int, radius: float, colour: Colour) -> None:
    for _, x, y in _dots(arc)[:count]:
        canvas.disc(x, y, radius, colour)


def _between_ticks(shell: Shell, blend: float) -> Point:
    return place(shell.x - shell.vx * (1 - blend), shell.y - shell.vy * (1 - blend))


def draw_shells(canvas: Canvas, scene: Scene[ArtilleryView]) -> None:
    for tank in scene.current.tanks:
        if not (shot := tank.shot):
            continue
        if shot.bloomed:
            for index, petal in enumerate((shot.shell, *shot.petals)):
                if petal.flying:
                    draw_petal(canvas, *_between_ticks(petal, scene.blend), 9 * scene.now + index)
        elif shot.shell.flying:
            _draw_whole(canvas, shot, max(0, shot.age_ticks - 1 + scene.blend), scene.now)


def _draw_whole(canvas: Canvas, shot: Shot, age: float, now: float) -> None:
    colour, (ticks, width) = colour_of_weapon(canvas.theme, shot.weapon), _TAILS[shot.weapon]
    head = start = place(*shot.arc.at(age))
    for piece in range(1, 6):
        end, fresh = place(*shot.arc.at(max(0, age - ticks * piece / 5))), 1 - piece / 6
        canvas.line(*start, *end, width * fresh, colour.fade(0.7 * fresh), light=True)
        start = end
    throb = 52 + 12 * math.sin(14 * now) if shot.weapon is Weapon.NUKE else 32
    canvas.glow(*head, throb, colour.fade(0.9))
    draw_shell(canvas, shot.weapon, *head, math.atan2(-shot.shell.vy, shot.shell.vx), now)


def draw_markers(canvas: Canvas, scene: Scene[ArtilleryView]) -> None:
    """Each says how far above the screen its shell is."""
    for tank in scene.current.tanks:
        if tank.shot and tank.shot.shell.flying:
            x, y = _between_ticks(tank.shot.shell, scene.blend)
            if y < 0:
                colour = colour_of(scene, tank.seat)
                canvas.triangle((x - 9, 14), (x + 9, 14), (x, 2), colour)
                canvas.box(
                    x, 29, 36, 36, canvas.theme.field, radius=18, border=colour, border_width=2
                )
                heading = math.atan2(-tank.shot.shell.vy, tank.shot.shell.vx)
                draw_shell(canvas, tank.shot.weapon, x, 29, heading, scene.now)
                canvas.text(str(10 * math.ceil(-y / 10)), x, 58, CAPTION, align="centre")
