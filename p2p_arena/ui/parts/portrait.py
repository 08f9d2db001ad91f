"""A player as the screens around a match show them: their tank, in their colour."""

from p2p_arena.party.lobby.types import Player
from p2p_arena.party.roster.types import Person
from p2p_arena.ui.drawing.canvas import Canvas
from p2p_arena.ui.drawing.emblems import draw_roundel
from p2p_arena.ui.games.tanks.figures import Pose, draw_tank

_TANK_SIZE = 48
_HEADING = -0.5


def draw_portrait(canvas: Canvas, who: Person | Player, x: float, y: float, size: float) -> None:
    with canvas.moved(x, y, size / _TANK_SIZE):
        colour = canvas.theme.player(who.colour)
        canvas.sketch(draw_tank, Pose(-2, 1, _HEADING), colour, emblem=who.emblem)


def draw_mark(canvas: Canvas, who: Person | Player, x: float, y: float, radius: float = 10) -> None:
    """Where there is no room for the tank."""
    draw_roundel(canvas, who.emblem, x, y, radius, canvas.theme.player(who.colour))
