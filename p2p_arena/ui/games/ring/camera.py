"""The ring on the screen, turned so that the player's own arc is at the bottom."""

import cmath
import math
from typing import NamedTuple

from p2p_arena.games.ring.view import RingView, signed_angle
from p2p_arena.ui.games.scene import Scene
from p2p_arena.ui.geometry import Point
from p2p_arena.ui.theme import HEIGHT, WIDTH

CENTRE: Point = (WIDTH / 2, HEIGHT / 2)
RADIUS = 300


class Camera(NamedTuple):
    turn: float
    zoom: float

    def place(self, x: float, y: float) -> Point:
        turned = complex(x, y) * cmath.rect(self.zoom, self.turn)
        return CENTRE[0] + turned.real, CENTRE[1] - turned.imag

    def around(self, angle: float, radius: float = RADIUS) -> Point:
        """`radius` is on the screen."""
        angle += self.turn
        return CENTRE[0] + radius * math.cos(angle), CENTRE[1] - radius * math.sin(angle)

    def direction(self, angle: float) -> float:
        """As the canvas takes it."""
        return -angle - self.turn


def camera_for(scene: Scene[RingView]) -> Camera:
    """Players who share a screen get the middle of their arcs, or the first's if they face.

    With phones it is not turned, as their sticks point in the ring's own directions.
    """
    view = scene.current
    middles = [] if scene.for_the_room else [view.seats[seat].middle for seat in scene.own_seats]
    mean = sum(cmath.rect(1, middle) for middle in middles)
    down = cmath.phase(mean) if abs(mean) > 0.5 else middles[0] if middles else -math.pi / 2
    return Camera(-math.pi / 2 - down, RADIUS / view.radius)


def between(start: float, end: float, fraction: float) -> float:
    """For angles, the short way round."""
    return start + signed_angle(end - start) * fraction
