"""Where the viewer's parts go. The game is drawn whole and smaller, so nothing covers its HUD."""

from typing import NamedTuple

from p2p_arena.ui.drawing.canvas import Canvas
from p2p_arena.ui.geometry import SCREEN, Rect
from p2p_arena.ui.theme import STEP

DECK, _ABOVE = SCREEN.inset(STEP).cut_bottom(120, STEP)


class Layout(NamedTuple):
    picture: Rect
    side: Rect


def _with_picture(width: int) -> Layout:
    left, side = _ABOVE.cut_left(width, STEP)
    return Layout(left.cut_top(width * 9 // 16)[0], side)


REPLAY = _with_picture(1024)
BUNDLE = _with_picture(896)
UNDER_BUNDLE = _ABOVE.cut_top(BUNDLE.picture.height, STEP)[1].cut_left(BUNDLE.picture.width)[0]


def draw_frame(canvas: Canvas, picture: Rect) -> None:
    for edge in (picture.inset(-2).cut_top(2), picture.inset(-2).cut_bottom(2)):
        canvas.rect(edge[0], canvas.theme.line)
    for edge in (picture.inset(-2).cut_left(2), picture.inset(-2).cut_right(2)):
        canvas.rect(edge[0], canvas.theme.line)
