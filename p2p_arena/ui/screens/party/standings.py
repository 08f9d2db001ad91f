"""One row of the standings."""

from p2p_arena.party.standings import Entry
from p2p_arena.ui.drawing.canvas import Canvas
from p2p_arena.ui.games.hud import short_name
from p2p_arena.ui.geometry import Rect
from p2p_arena.ui.parts.portrait import draw_mark
from p2p_arena.ui.theme import CAPTION, LABEL, NOTE, ROW_HEIGHT, STEP, STRONG

_WIDE = 400


def draw_entry(canvas: Canvas, entry: Entry, row: Rect, place: int, *, own: bool) -> None:
    """It shows `gained` beside the points, unless that is 0."""
    theme, roomy = canvas.theme, row.height >= ROW_HEIGHT - STEP
    leads = place == 1 and entry.points > 0
    number, rest = row.cut_left(3 * STEP)
    mark, rest = rest.cut_left(3 * STEP + 4 * roomy, STEP / 2)
    points, rest = rest.cut_right(4 * STEP + 4 * roomy)
    gained, name = rest.cut_right(4 * STEP * bool(entry.gained))
    canvas.label(str(place), number, CAPTION, theme.accent if leads else theme.muted)
    if entry.player:
        draw_mark(canvas, entry.player, *mark.centre, 12 if roomy else 9)
    else:
        canvas.ring(*mark.centre, 8, 2, theme.faint)
    fonts = (LABEL, STRONG) if roomy and row.width >= _WIDE else (NOTE, CAPTION)
    narrow = row.width < _WIDE
    canvas.label(short_name(entry.name, name.width) if narrow else entry.name, name, fonts[own])
    canvas.label(f"+{entry.gained}" * bool(entry.gained), gained, CAPTION, theme.good, "right")
    canvas.label(str(entry.points), points, fonts[1], theme.accent if leads else None, "right")
