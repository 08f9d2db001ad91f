"""The field: a grid of cells that wraps round. The origin is its bottom left, and y points up."""

from enum import IntEnum
from typing import TypeAlias

from p2p_arena.sim.core import lib

COLUMNS: int = lib.ARENA_TANKS_COLUMNS
ROWS: int = lib.ARENA_TANKS_ROWS
CELL: int = lib.ARENA_TANKS_CELL_UNITS
SPAWNS: int = lib.ARENA_TANKS_SPAWNS
WIDTH = COLUMNS * CELL
HEIGHT = ROWS * CELL


class Cell(IntEnum):
    FLOOR = lib.ARENA_TANKS_FLOOR
    WALL = lib.ARENA_TANKS_WALL
    WATER = lib.ARENA_TANKS_WATER
    BRIDGE = lib.ARENA_TANKS_BRIDGE
    BRICK = lib.ARENA_BRAWL_BRICK
    BARREL = lib.ARENA_BRAWL_BARREL


BREAKABLE = frozenset({Cell.BRICK, Cell.BARREL})


Cells: TypeAlias = tuple[bytes, ...]
"""The rows from the bottom up, with a `Cell` in each byte."""
Point: TypeAlias = tuple[float, float]


def cell_at(cells: Cells, x: float, y: float) -> int:
    return cells[int(y // CELL) % ROWS][int(x // CELL) % COLUMNS]


def without_breakables(cells: Cells) -> Cells:
    return tuple(bytes(Cell.FLOOR if cell in BREAKABLE else cell for cell in row) for row in cells)


def way_to(x: float, y: float, to_x: float, to_y: float) -> Point:
    """The shortest way, which may cross a seam."""
    return (
        (to_x - x + WIDTH / 2) % WIDTH - WIDTH / 2,
        (to_y - y + HEIGHT / 2) % HEIGHT - HEIGHT / 2,
    )
