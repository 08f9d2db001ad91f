"""Shells in the air, the trails that they leave, and markers for those above the screen."""

import math
from bisect import bisect_right
from functools import lru_cache

from p2p_arena.games.artillery.orders import Weapon
from p2p_arena.games.artillery.view import Arc, ArtilleryView, Shell, Shot
from p2p_arena.sim.core import Tick
from p2p_arena.ui.drawing.canvas import Canvas
from p2p_arena.ui.games.artillery.allegiance import colour_of
from p2p_arena.ui.games.artillery.layout import FIELD, place
from p2p_arena.ui.games.artillery.shells import colour_of_weapon, draw_shell
from p2p_arena.ui.games.scene import Scene
from p2p_arena.ui.geometry import Point
from p2p_arena.ui.theme import CAPTION, WHITE, Colour

_DOT_SPACING = 15
_DOTS_AT_ONCE, _DOTS_IN_A_CROWD = 12, 6
_LONGEST_FLIGHT: Tick = 900
_FASTEST = 60
"""In units a tick. No shell is, but one in a damaged state must not ask for endless dots."""
_TAILS = {Weapon.SHOT: (8, 7), Weapon.NUKE: (12, 11), Weapon.FLOWER: (7, 5), Weapon.BULLET: (14, 4)}
"""How many ticks long each is, and how wide."""


class _Trail:
    """Dots evenly spaced along what is in view of an arc, worked out as the shell passes them."""

    def __init__(self, arc: Arc) -> None:
        self.dots: list[Point] = []
        self._arc, self._age = arc, 0.0
        self._ages: list[float] = []

    def passed(self, flown: Tick) -> int:
        """How many dots lie behind a shell of that age."""
        arc = self._arc
        while self._age <= min(flown, _LONGEST_FLIGHT):
            speed = math.hypot(arc.vx + arc.pull_x * self._age, arc.vy + arc.pull_y * self._age)
            self._age += _DOT_SPACING / max(1.5, min(speed, _FASTEST))
            x, y = place(*arc.at(self._age))
            if y > FIELD.bottom or not 0 <= x <= FIELD.right:
                self._age = math.inf
            elif y > 0:
                self.dots.append((x, y))
                self._ages.append(self._age)
        return bisect_right(self._ages, flown)


_trail_of = lru_cache(maxsize=32)(_Trail)


def draw_trails(canvas: Canvas, scene: Scene[ArtilleryView]) -> None:
    for tank in scene.current.tanks:
        if (shot := tank.shot) and shot.weapon is not Weapon.METEOR:
            bright = shot.shell.flying or tank.seat in scene.own_seats
            colour = colour_of(scene, tank.seat).mix(WHITE, 0.2).fade(0.95 if bright else 0.6)
            trail, radius = _trail_of(shot.arc), 2.1 if bright else 1.7
            passed = trail.passed(shot.age_ticks - 1)
            if scene.crowded and tank.seat not in scene.seats_at_keys:
                # Whole trails would be a net. The end of each says where to aim next.
                passed -= passed % 2
                end = range(max(0, passed - _DOTS_IN_A_CROWD), passed)
                canvas.sketch(_draw_dots, trail, end, radius, colour)
                continue
            # Most of a trail that is still growing stands still too.
            old = passed - passed % _DOTS_AT_ONCE * shot.shell.flying
            canvas.sketch(_draw_dots, trail, range(old), radius, colour)
            _draw_dots(canvas, trail, range(old, passed), radius, colour)


def _draw_dots(canvas: Canvas, trail: _Trail, dots: range, radius: float, colour: Colour) -> None:
    for dot in dots:
        canvas.disc(*trail.dots[dot], radius, colour)


def _between_ticks(shell: Shell, blend: float) -> Point:
    return place(shell.x - shell.vx * (1 - blend), shell.y - shell.vy * (1 - blend))


def draw_shells(canvas: Canvas, scene: Scene[ArtilleryView]) -> None:
    for tank in scene.current.tanks:
        if not (shot := tank.shot):
            continue
        if shot.bloomed:
            for petal in (shot.shell, *shot.petals):
                if petal.flying:
                    at = _between_ticks(petal, scene.blend)
                    draw_shell(canvas, Weapon.PETAL, *at, 0, scene.now)
        elif shot.shell.flying:
            _draw_whole(canvas, shot, max(0, shot.age_ticks - 1 + scene.blend), scene.now)


def _draw_whole(canvas: Canvas, shot: Shot, age: float, now: float) -> None:
    colour, (ticks, width) = (
        colour_of_weapon(canvas.theme, shot.weapon),
        _TAILS.get(shot.weapon, (6, 5)),
    )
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
            if y < 0 and tank.shot.weapon is not Weapon.METEOR:
                colour = colour_of(scene, tank.seat)
                canvas.triangle((x - 9, 14), (x + 9, 14), (x, 2), colour)
                canvas.box(
                    x, 29, 36, 36, canvas.theme.field, radius=18, border=colour, border_width=2
                )
                heading = math.atan2(-tank.shot.shell.vy, tank.shot.shell.vx)
                draw_shell(canvas, tank.shot.weapon, x, 29, heading, scene.now)
                if not scene.crowded:
                    canvas.text(str(10 * math.ceil(-y / 10)), x, 58, CAPTION, align="centre")
