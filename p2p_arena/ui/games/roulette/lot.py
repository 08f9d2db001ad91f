"""The lot that picks the finalists from a long list: a dot for each entry, in list order."""

import math
from collections.abc import Sequence
from functools import lru_cache

from PIL import Image, ImageDraw

from p2p_arena.games.lineup import Lineup
from p2p_arena.ui.drawing.canvas import Canvas
from p2p_arena.ui.games.roulette.labels import GOLDEN_RATIO
from p2p_arena.ui.games.roulette.layout import AREA
from p2p_arena.ui.games.roulette.marks import entry_colour
from p2p_arena.ui.geometry import Rect
from p2p_arena.ui.theme import GAP, MARGIN, STRONG

_WORDS, _FIELD = AREA.inset(GAP).cut_bottom(MARGIN, GAP / 2)
_SHARPNESS = 2


def draw_lot(
    canvas: Canvas, lineup: Lineup, picked: Sequence[int], fraction: float, words: str
) -> None:
    """The picked entries light up one by one, as `fraction` goes from 0 to 1."""
    theme, count = canvas.theme, len(lineup.entrants)
    columns, place = _grid(count)
    pitch = place.width / columns
    canvas.picture(_dots(count), place, tint=theme.line)
    for order, entry in enumerate(picked):
        if (lit := fraction - order * GOLDEN_RATIO % 1) > 0:
            down, across = divmod(entry, columns)
            x, y = place.x + (across + 0.5) * pitch, place.y + (down + 0.5) * pitch
            radius = max(3.0, 0.4 * pitch) * (1 + max(0, 1 - 8 * lit))
            canvas.disc(x, y, radius, entry_colour(theme, lineup, entry))
    canvas.label(words, _WORDS, STRONG, theme.muted, "centre")


def _grid(count: int) -> tuple[int, Rect]:
    columns = math.ceil(math.sqrt(count * _FIELD.width / _FIELD.height))
    rows = math.ceil(count / columns)
    pitch = min(_FIELD.width / columns, _FIELD.height / rows)
    return columns, Rect.around(*_FIELD.centre, columns * pitch, rows * pitch)


@lru_cache(maxsize=2)
def _dots(count: int) -> Image.Image:
    columns, place = _grid(count)
    pitch = math.ceil(_SHARPNESS * place.width / columns)
    large = Image.new("L", (8 * pitch, 8 * pitch))
    ImageDraw.Draw(large).ellipse((1.6 * pitch, 1.6 * pitch, 6.4 * pitch, 6.4 * pitch), 255)
    dot, mask = large.reduce(8), Image.new("L", (columns * pitch, -(-count // columns) * pitch))
    for entry in range(count):
        mask.paste(dot, (entry % columns * pitch, entry // columns * pitch))
    image = Image.new("RGBA", mask.size, "white")
    image.putalpha(mask)
    return image
