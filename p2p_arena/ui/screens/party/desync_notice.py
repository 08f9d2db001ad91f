"""What a player is told of a desync. It lies along the foot, and takes no input."""

from pathlib import Path

from p2p_arena.desync.case import Case
from p2p_arena.party.text import with_isolated
from p2p_arena.sim.core import Seconds
from p2p_arena.ui.drawing.canvas import Canvas
from p2p_arena.ui.drawing.typeface import width_of, wrapped
from p2p_arena.ui.geometry import Rect, ease_out
from p2p_arena.ui.theme import CAPTION, GAP, HEIGHT, NOTE, STEP, WIDTH

SHOWN_SECONDS = 15

_WIDEST = WIDTH - 2 * STEP
_LINE = 20
_ICON_ROOM = 40


class DesyncNotice:
    def __init__(self, case: Case, bundle: Path | None, now: Seconds) -> None:
        where = " See Replays in the main menu." if bundle else ""
        self.headline = f"{with_isolated(case.headline, case.blamed)}.{where}"
        self.path_lines = wrapped(str(bundle), NOTE, _WIDEST - _ICON_ROOM - GAP) if bundle else ()
        self._repaired, self._since = case.verdict.repaired, now

    def draw(self, canvas: Canvas, now: Seconds) -> None:
        theme, age = canvas.theme, now - self._since
        if age >= SHOWN_SECONDS:
            return
        paths = () if theme.for_tv else self.path_lines
        widths = [
            width_of(self.headline, theme.legible(CAPTION)),
            *(width_of(line, NOTE) for line in paths),
        ]
        side_by_side = len(widths) == 2 and sum(widths) + _ICON_ROOM + 2 * GAP <= _WIDEST
        across = sum(widths) + GAP if side_by_side else max(widths)
        width = min(_WIDEST, 2 * round((across + _ICON_ROOM + GAP) / 2 + 1))
        height = (1 if side_by_side else len(widths)) * _LINE + 6
        plate = Rect((WIDTH - width) / 2, HEIGHT - 2 - height, width, height)
        colour = theme.accent if self._repaired else theme.bad
        icon, words = plate.inset(0, 3).cut_left(_ICON_ROOM)
        words = words.cut_right(STEP)[1]
        with canvas.faded(ease_out(min(age, SHOWN_SECONDS - age) / 0.25)):
            canvas.rect(plate, theme.panel, radius=12, border=colour)
            canvas.disc(*icon.centre, 9, colour)
            canvas.text("!", *icon.centre, CAPTION, theme.ground, align="centre")
            canvas.label(self.headline, words.row(0, _LINE), CAPTION)
            for index, line in enumerate(paths, 1):
                row = words.cut_left(widths[0], GAP)[1] if side_by_side else words.row(index, _LINE)
                canvas.label(line, row, NOTE, theme.muted)
