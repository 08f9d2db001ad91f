"""A map's cells, spawn points and item spots, and how to read them from a sketch."""

from dataclasses import dataclass
from typing import NamedTuple

from p2p_arena.games.tanks.field import CELL, CLASSIC_FIELD, Cell, Cells, Field, Point
from p2p_arena.sim.core import to_angle, to_vector
from p2p_arena.sim.world import Config

_CELLS = {"#": Cell.WALL, "~": Cell.WATER, "=": Cell.BRIDGE, "%": Cell.BRICK, "o": Cell.BARREL}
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
    hills: tuple[Point, ...] = ()
    """Where the zone of `hill` can be."""

    @property
    def spawn_config(self) -> list[Config]:
        return [
            {"pos": to_vector(x, y), "heading": to_angle(degrees % 360)}
            for pair in self.spawn_pairs
            for x, y, degrees in pair
        ]


def read_sketch(sketch: str, field: Field = CLASSIC_FIELD) -> Layout:
    """Read the top half of a map, to be turned, or its top left quarter, to be mirrored.

    `#` is wall, `~` water, `=` bridge, `%` brick and `o` a barrel. An arrow is a spawn point, `*`
    an item spot and `H` a hill. Those three are at the bottom right corner of their character, so
    that they can lie in the middle of a road.
    """
    lines, (width, height, columns, rows) = sketch.split(), field
    marks = [
        (mark, (column + 1) * CELL, height - (row + 1) * CELL)
        for row, line in enumerate(lines)
        for column, mark in enumerate(line)
    ]
    spawns = [Spawn(x, y, _DEGREES[mark]) for mark, x, y in marks if mark in _DEGREES]
    if len(lines[0]) < columns:
        lines = [line + line[::-1] for line in lines]
        spawns += [Spawn(width - x, y, 180 - degrees) for x, y, degrees in spawns]
        marks += [(mark, width - x, y) for mark, x, y in marks]
    lines += [line[::-1] for line in reversed(lines)]
    assert len(lines) == rows and all(len(line) == columns for line in lines)
    marks += [(mark, width - x, height - y) for mark, x, y in marks]
    spawns.sort(key=lambda spawn: abs(spawn.x - width / 2))
    twins = [(at, Spawn(width - at.x, height - at.y, at.degrees + 180)) for at in spawns]
    return Layout(
        cells=tuple(bytes(_CELLS.get(mark, Cell.FLOOR) for mark in line) for line in lines[::-1]),
        spawn_pairs=tuple((min(pair), max(pair)) for pair in twins),
        spots=tuple(sorted({(x, y) for mark, x, y in marks if mark == "*"})),
        hills=tuple(sorted({(x, y) for mark, x, y in marks if mark == "H"})),
    )
