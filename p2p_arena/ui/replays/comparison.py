"""Where two worlds look different. It knows no game: it draws both, and compares the pixels."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product

from PIL import Image, ImageChops

from p2p_arena.desync.case import Case
from p2p_arena.desync.differences import with_field_of
from p2p_arena.party.match.types import Match
from p2p_arena.replay.played import as_played
from p2p_arena.sim.world import World
from p2p_arena.ui.drawing.canvas import Canvas
from p2p_arena.ui.games.stage import Stage
from p2p_arena.ui.geometry import SCREEN, Rect
from p2p_arena.ui.replays.player import frame_of
from p2p_arena.ui.theme import HEIGHT, WIDTH

FIELDS_TRACED = 8
MOST_MARKS = 9

_CELL = 16
_REACH = 4
"""In cells. A long thing that has slid along itself differs only at its two ends."""
_MARGIN = 12
_VISIBLE_CHANGE = 12
"""Out of 255. Less is the edge of a glow."""
_LEAST_CLOSE_UP, _MOST_CLOSE_UP = 72, 208
_DIMMED = 0.45


@dataclass(frozen=True)
class Comparison:
    sides: tuple[Image.Image | None, Image.Image | None]
    """The trusted world and the suspect one. None for one that cannot be drawn."""
    both: Image.Image | None
    marks: list[Rect]
    """On the canvas, the largest first."""
    shown_in: dict[str, list[int]]
    """For the first few differing fields, the marks that each one alone changes."""

    def close_up(self, number: int, shape: float) -> Rect:
        """A rectangle of that shape around a mark, or around the worst part of a large one."""
        mark, (trusted, suspect) = self.marks[number], self.sides
        height, (x, y) = max(_LEAST_CLOSE_UP, mark.height, mark.width / shape), mark.centre
        if height > _MOST_CLOSE_UP and trusted and suspect:
            across, down = (max(1, round(side / _CELL)) for side in (mark.width, mark.height))
            difference = ImageChops.difference(trusted, suspect).crop(pixels_of(mark, trusted))
            cells = difference.convert("L").resize((across, down), Image.Resampling.BOX).tobytes()
            row, column = divmod(cells.index(max(cells)), across)
            height, x, y = _MOST_CLOSE_UP, mark.x + column * _CELL, mark.y + row * _CELL
        height = min(height, WIDTH / shape)
        room = SCREEN.inset(height * shape / 2, height / 2)
        x, y = min(max(x, room.x), room.right), min(max(y, room.y), room.bottom)
        return Rect.around(x, y, height * shape, height)


def compare(canvas: Canvas, case: Case) -> Comparison:
    if case.worlds is None:
        return Comparison((None, None), None, [], {})
    match = as_played(case.replay).match
    trusted, suspect = (_photograph(canvas, match, world) for world in case.worlds)
    if not (trusted and suspect):
        return Comparison((trusted, suspect), trusted or suspect, [], {})
    changed = _changed_cells(trusted, suspect)
    marks = sorted(_islands(changed), key=lambda mark: -mark.width * mark.height)[:MOST_MARKS]
    shown_in = {}
    for path, _, _ in case.differences[:FIELDS_TRACED]:
        if alone := _photograph(canvas, match, with_field_of(*case.worlds, path)):
            places = list(_islands(_changed_cells(trusted, alone)))
            shown_in[path] = [n for n, mark in enumerate(marks) if _touches(mark, places)]
    both = Image.blend(trusted, suspect, 0.5)
    if marks:
        dimmed = Image.blend(both, Image.new("RGB", both.size), _DIMMED)
        for mark in marks:
            box = pixels_of(mark, both)
            dimmed.paste(both.crop(box), box)
        both = dimmed
    return Comparison((trusted, suspect), both, marks, shown_in)


def pixels_of(rect: Rect, image: Image.Image) -> tuple[int, int, int, int]:
    scale = image.width / WIDTH
    left, top, right, bottom = (round(n * scale) for n in (rect.x, rect.y, rect.right, rect.bottom))
    return left, top, right, bottom


def _photograph(canvas: Canvas, match: Match, world: World) -> Image.Image | None:
    frame = frame_of(match, world, world)
    try:
        stage = Stage(frame)
        stage.advance(frame, 1, 0, canvas.theme)
        return canvas.capture(stage.draw)
    except (ArithmeticError, LookupError, ValueError):
        # A corrupted state can hold any number in any field.
        return None


def _changed_cells(first: Image.Image, second: Image.Image) -> Image.Image:
    """A small picture, lit for each cell of the canvas that differs."""
    red, green, blue = ImageChops.difference(first, second).split()
    largest = ImageChops.lighter(ImageChops.lighter(red, green), blue)
    changed = largest.point([0] * _VISIBLE_CHANGE + [255] * (256 - _VISIBLE_CHANGE))
    cells = changed.convert("F").resize((WIDTH // _CELL, HEIGHT // _CELL), Image.Resampling.BOX)
    return cells.point(lambda fraction: fraction * 1000).convert("L")


def _islands(cells: Image.Image) -> Iterator[Rect]:
    """The box around each group of lit cells."""
    places = product(range(cells.height), range(cells.width))
    lit = {(x, y) for (y, x), value in zip(places, cells.tobytes(), strict=True) if value}
    while lit:
        island = [min(lit)]
        lit.remove(island[0])
        for x, y in island:
            beside = lit.intersection(
                product(range(x - _REACH, x + _REACH + 1), range(y - _REACH, y + _REACH + 1))
            )
            lit -= beside
            island += beside
        across, down = ([_CELL * n for n in axis] for axis in zip(*island, strict=True))
        x, y = min(across), min(down)
        yield (
            Rect(x, y, max(across) + _CELL - x, max(down) + _CELL - y)
            .inset(-_MARGIN)
            .overlap(SCREEN)
        )


def _touches(mark: Rect, places: list[Rect]) -> bool:
    return any(min(mark.overlap(place)[2:]) > 0 for place in places)
