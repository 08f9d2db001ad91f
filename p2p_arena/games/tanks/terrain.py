"""What a bot knows of the map: lines of fire, room to drive, and routes across the seams."""

import math
from collections.abc import Iterable
from functools import lru_cache
from itertools import product

from p2p_arena.games.tanks.field import BREAKABLE, CELL, COLUMNS, ROWS, Cell, Cells, Point, way_to

_GRAIN = 4
_FINE = CELL // _GRAIN
_ACROSS, _UP = COLUMNS * _FINE, ROWS * _FINE

# Routes join the corners of cells. A set of corners is an integer with a bit for each, so that a
# search takes a whole step in a few operations.
_CORNERS = COLUMNS * ROWS
_LEFT_EDGE = sum(1 << row * COLUMNS for row in range(ROWS))
_RIGHT_EDGE = _LEFT_EDGE << COLUMNS - 1
_POINTS = [(corner % COLUMNS * CELL, corner // COLUMNS * CELL) for corner in range(_CORNERS)]


def _corner(column: int, row: int) -> int:
    return row % ROWS * COLUMNS + column % COLUMNS


_NEIGHBOURS = [
    [_corner(column + across, row + up) for across, up in ((1, 0), (0, 1), (-1, 0), (0, -1))]
    for row, column in product(range(ROWS), range(COLUMNS))
]


class Obstacles:
    """Some kinds of cell, grown by a margin so that a point can stand for a hull or a bullet."""

    def __init__(self, cells: Cells, kinds: set[Cell], margin: int) -> None:
        grown = margin // _GRAIN
        lines = []
        for row in cells:
            line = sum(
                (1 << _FINE + 2 * grown) - 1 << column * _FINE
                for column, cell in enumerate(row)
                if cell in kinds
            )
            lines.append(line >> grown | line >> grown + _ACROSS | line << _ACROSS - grown)
        self._rows = [
            lines[up // _FINE] | lines[(up - grown) // _FINE] | lines[(up + grown) // _FINE % ROWS]
            for up in range(_UP)
        ]
        self._stride = min(CELL / 2, 3 * margin)

    def cover(self, x: float, y: float) -> bool:
        return bool(self._rows[int(y // _GRAIN) % _UP] >> int(x // _GRAIN) % _ACROSS & 1)

    def cross(self, x: float, y: float, dx: float, dy: float) -> bool:
        """Whether any lies on the line from a point along a way."""
        steps = int(math.hypot(dx, dy) / self._stride) + 1
        # Two laps on, every coordinate is positive and `int` rounds down.
        x, y = x / _GRAIN + 2 * _ACROSS, y / _GRAIN + 2 * _UP
        dx, dy = dx / _GRAIN / steps, dy / _GRAIN / steps
        rows = self._rows
        for _ in range(steps):
            x += dx
            y += dy
            if rows[int(y) % _UP] >> int(x) % _ACROSS & 1:
                return True
        return False


class Terrain:
    def __init__(self, cells: Cells) -> None:
        self.for_bullets = Obstacles(cells, {Cell.WALL, *BREAKABLE}, margin=4)
        self.for_hulls = Obstacles(cells, {Cell.WALL, Cell.WATER, *BREAKABLE}, margin=16)
        self._open = sum(
            1 << corner for corner, at in enumerate(_POINTS) if not self.for_hulls.cover(*at)
        )

    def route(self, start: Point, goal: Point) -> list[Point]:
        """The corners on a shortest way to the goal, nearest first. Empty if there is none."""
        starts = self._corners_near(start)
        rings = [self._corners_near(goal)]
        unseen = self._open & ~rings[0]
        while not rings[-1] & starts:
            if not (ring := _spread(rings[-1]) & unseen):
                return []
            unseen ^= ring
            rings.append(ring)
        corner = (rings.pop() & starts).bit_length() - 1
        route: list[Point] = [_POINTS[corner]]
        for ring in reversed(rings):
            corner = _nearest((each for each in _NEIGHBOURS[corner] if ring >> each & 1), goal)
            route.append(_POINTS[corner])
        return route

    def _corners_near(self, point: Point) -> int:
        column, row = int(point[0] // CELL), int(point[1] // CELL)
        around = (_corner(column + across, row + up) for across in (0, 1) for up in (0, 1))
        return sum(1 << corner for corner in around) & self._open


def _spread(corners: int) -> int:
    left, right = corners & _LEFT_EDGE, corners & _RIGHT_EDGE
    sideways = (corners ^ right) << 1 | right >> COLUMNS - 1
    sideways |= (corners ^ left) >> 1 | left << COLUMNS - 1
    lap = _CORNERS - COLUMNS
    return sideways | corners << COLUMNS | corners >> COLUMNS | corners << lap | corners >> lap


def _nearest(corners: Iterable[int], goal: Point) -> int:
    return min(corners, key=lambda corner: math.hypot(*way_to(*_POINTS[corner], *goal)))


@lru_cache(maxsize=8)
def terrain_of(cells: Cells) -> Terrain:
    """All the bots of a match share one."""
    return Terrain(cells)
