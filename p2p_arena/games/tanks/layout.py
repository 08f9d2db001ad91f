"""A map's cells, spawn points and item spots, and how to read them from a sketch."""

from dataclasses import dataclass
from typing import NamedTuple

from p2p_arena.games.tanks.field import CELL, COLUMNS, HEIGHT, ROWS, WIDTH, Cell, Cells, Point

_CELLS = {"#": Cell.WALL, "~": Cell.WATER, "=": Cell.BRIDGE}
_DEGREES = {">": 0, "^": 90, "<": 180, "v": 270}


class Spawn(NamedTuple):
    x: float
    y: float
    degrees: float


@dataclass(frozen=True)
class Layout:
    """Every map looks the same after half a turn, which makes it fair."""

    cells: Cells
    spawn_pairs: tuple[tuple[Spawn, Spawn], ...]
    """A point in the left half and its twin in the right. The innermost pair is first."""
    spots: tuple[Point, ...]


def read_sketch(sketch: str) -> Layout:
    """Read the top half of a map, to be turned, or its top left quarter, to be mirrored.

    `#` is wall, `~` water and `=` bridge. An arrow is a spawn point and `*` an item spot, both at
    the bottom right corner of their character, so that they can lie in the middle of a road.
    """
    lines = sketch.split()
    marks = [
        (mark, (column + 1) * CELL, HEIGHT - (row + 1) * CELL)
        for row, line in enumerate(lines)
        for column, mark in enumerate(line)
    ]
    spawns = [Spawn(x, y, _DEGREES[mark]) for mark, x, y in marks if mark in _DEGREES]
    spots = {(x, y) for mark, x, y in marks if mark == "*"}
    if len(lines[0]) < COLUMNS:
        lines = [line + line[::-1] for line in lines]
        spawns += [Spawn(WIDTH - x, y, 180 - degrees) for x, y, degrees in spawns]
        spots |= {(WIDTH - x, y) for x, y in spots}
    lines += [line[::-1] for line in reversed(lines)]
    assert len(lines) == ROWS and all(len(line) == COLUMNS for line in lines)
    spots |= {(WIDTH - x, HEIGHT - y) for x, y in spots}
    spawns.sort(key=lambda spawn: abs(spawn.x - WIDTH / 2))
    twins = [(at, Spawn(WIDTH - at.x, HEIGHT - at.y, at.degrees + 180)) for at in spawns]
    return Layout(
        cells=tuple(bytes(_CELLS.get(mark, Cell.FLOOR) for mark in line) for line in lines[::-1]),
        spawn_pairs=tuple((min(pair), max(pair)) for pair in twins),
        spots=tuple(sorted(spots)),
    )
