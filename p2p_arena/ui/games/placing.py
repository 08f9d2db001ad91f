"""Finds each name a place near its tank, where it covers no tank and no other name."""

from collections.abc import Iterable
from itertools import product
from typing import TypeAlias

from p2p_arena.ui.drawing.canvas import Canvas
from p2p_arena.ui.geometry import Rect
from p2p_arena.ui.theme import Colour

_Way: TypeAlias = tuple[float, int]
"""From a tank: across in widths of the name, and rows towards its usual side or away from it."""

_WAYS: list[_Way] = sorted(
    product((0, 0.4, -0.4, 1, -1), (side * row for row in range(1, 10) for side in (1, -1))),
    key=lambda way: abs(way[1]) + 2 * abs(way[0]),
)
_FROM_SCRATCH = [(way, 0) for way in _WAYS]
_GAP = 2
_ROOM_TO_RETURN = 8


class Placer:
    """A name stays where it is until that place is needed, or its usual one is well clear."""

    def __init__(self, field: Rect, *, below: bool = False) -> None:
        self._field, self._down = field, 1 if below else -1
        self._ways: dict[int, _Way] = {}
        self._taken: list[tuple[float, float, float, float]] = []

    def begin(self, tanks: Iterable[Rect]) -> None:
        self._taken = [(x, y, x + width, y + height) for x, y, width, height in tanks]

    def place(self, seat: int, tank: Rect, width: float, height: float) -> Rect:
        field, (x, y) = self._field, tank.centre
        tries = [(_WAYS[0], _ROOM_TO_RETURN)] if self._ways.get(seat, _WAYS[0]) != _WAYS[0] else []
        tries.append((self._ways.get(seat, _WAYS[0]), 0))
        for way, margin in (*tries, *_FROM_SCRATCH):
            across, rows = way
            away = tank.height / 2 + _GAP + height / 2 + (abs(rows) - 1) * (height + _GAP)
            left = round(min(max(x + (across - 0.5) * width, field.x), field.right - width))
            top = round(y + away * (self._down if rows > 0 else -self._down) - height / 2)
            inside = field.y <= top - margin and top + height + margin <= field.bottom
            if inside and self._is_free(left - margin, top, left + width + margin, top + height):
                break
        self._ways[seat] = way
        self._taken.append((left - _GAP, top, left + width + _GAP, top + height))
        return Rect(left, top, width, height)

    def _is_free(self, left: float, top: float, right: float, bottom: float) -> bool:
        for x1, y1, x2, y2 in self._taken:
            if x1 < right and left < x2 and y1 < bottom and top < y2:
                return False
        return True


def draw_leader(canvas: Canvas, name: Rect, tank: Rect, colour: Colour) -> None:
    """A line from a name to its tank, unless they are next to each other."""
    x, below = tank.centre[0], name.y > tank.y
    start, end = (tank.bottom, name.y) if below else (tank.y, name.bottom)
    if abs(end - start) > 2 * _GAP:
        canvas.line(x, start, min(max(x, name.x + 8), name.right - 8), end, 2, colour)
    else:
        edge = end + (1 if below else -1)
        canvas.triangle((x - 6, edge), (x + 6, edge), (x, end + (-6 if below else 6)), colour)
