"""A map with its bricks and barrels, kept in a layer that is mended where one goes."""

from itertools import product

from p2p_arena.games.brawl.maps import MAPS
from p2p_arena.games.brawl.view import BrawlView
from p2p_arena.games.tanks.field import CELL, COLUMNS, ROWS, Cell, Cells, without_breakables
from p2p_arena.ui.drawing.canvas import Canvas
from p2p_arena.ui.games.brawl.signs import draw_barrel
from p2p_arena.ui.games.tanks.ground import paint_ground
from p2p_arena.ui.geometry import Rect
from p2p_arena.ui.theme import BARREL, BLACK, BRICK, HEIGHT, WHITE

_COURSES = ((15, 15), (7, 15, 7), (15, 15))
"""The length of each brick."""


class Ground:
    def __init__(self) -> None:
        self._painted: Cells = ()

    def draw(self, canvas: Canvas, view: BrawlView) -> None:
        cells, intact = view.rules.cells, view.party.intact_cells

        def paint(canvas: Canvas) -> None:
            _show_bare(canvas, view)
            self._painted = cells
            for column, row in product(range(COLUMNS), range(ROWS)):
                _draw_cell(canvas, _rect_of(column, row), cells[row][column], intact[row][column])

        def mend(canvas: Canvas) -> None:
            for row, (was, now) in enumerate(zip(self._painted, cells, strict=True)):
                for column in range(COLUMNS * (was != now)):
                    if was[column] != now[column]:
                        with canvas.clipped(rect := _rect_of(column, row)):
                            _show_bare(canvas, view)
                            _draw_cell(canvas, rect, now[column], intact[row][column])
            self._painted = cells

        canvas.layer("brawl", (self, intact), paint, add=mend if cells != self._painted else None)


def _show_bare(canvas: Canvas, view: BrawlView) -> None:
    intact, name = view.party.intact_cells, list(MAPS)[view.party.look % len(MAPS)]
    canvas.layer(
        f"brawl {name}", intact, lambda on: paint_ground(on, without_breakables(intact), name)
    )


def _rect_of(column: int, row: int) -> Rect:
    return Rect(column * CELL, HEIGHT - (row + 1) * CELL, CELL, CELL)


def _draw_cell(canvas: Canvas, rect: Rect, kind: int, at_first: int) -> None:
    """Nothing reaches outside the cell, so each can be painted again alone."""
    x, y = rect.centre
    if kind == Cell.BARREL:
        canvas.disc(x + 0.5, y + 1, 15, BLACK.fade(0.4))
        draw_barrel(canvas, x, y - 0.5, 14.5, BARREL)
    elif kind == Cell.BRICK:
        canvas.rect(rect, BRICK.mix(BLACK, 0.62), radius=2)
        for course, lengths in enumerate(_COURSES):
            left = rect.x + 1
            for number, length in enumerate(lengths):
                shade = BRICK.mix(WHITE, (x // CELL + 2 * course + number) % 3 * 0.08)
                canvas.rect(
                    Rect(left, rect.y + 1 + 10 * course, length - 1, 8.5), shade, radius=1.5
                )
                left += length + 0.5
    elif at_first == Cell.BARREL:
        canvas.box(x, y, 8, 8, BLACK.fade(0.45), radius=4, soft=11)
    elif at_first == Cell.BRICK:
        for across, down in ((-8, -6), (7, -2), (-1, 9)):
            canvas.box(x + across, y + down, 6, 3.5, BRICK.fade(0.4), angle=x * down + y)
