"""Where things are on the roulette's screen, and where a place on the border is."""

from collections.abc import Iterator

from p2p_arena.games.roulette.view import RouletteView
from p2p_arena.ui.geometry import SCREEN, Point, Rect
from p2p_arena.ui.theme import GAP, PADDING

BOX, STAGE = SCREEN.cut_right(416)
BOX = BOX.inset(0, GAP).cut_right(GAP)[1]
INSIDE_BOX = BOX.inset(PADDING)
AREA = Rect.around(STAGE.centre[0], 372, 600, 400)
BORDER_WIDTH = 10
HEADER_Y, FOOTER_Y = 36, 692

LAP = 2 * (AREA.width + AREA.height)
"""From here on, a place on the border is in canvas units."""

_HAIR = 0.01


def zoom(view: RouletteView) -> float:
    return LAP / view.perimeter


def on_canvas(view: RouletteView, x: float, y: float) -> Point:
    across, down = x / view.half_width * AREA.width, y / view.half_height * AREA.height
    return AREA.centre[0] + across / 2, AREA.centre[1] - down / 2


def side_of(place: float) -> tuple[int, float]:
    """Left, bottom, right or top as 0 to 3, and how far along it."""
    half, along = divmod(place % LAP, LAP / 2)
    if along < AREA.height:
        return 2 * int(half) % 4, along
    return (2 * int(half) + 1) % 4, along - AREA.height


def border_point(place: float, out: float = BORDER_WIDTH) -> Point:
    side, along = side_of(place)
    if side % 2:
        return (
            (AREA.x + along, AREA.bottom + out) if side == 1 else (AREA.right - along, AREA.y - out)
        )
    return (AREA.x - out, AREA.y + along) if side == 0 else (AREA.right + out, AREA.bottom - along)


def strips(start: float, length: float, gap: float) -> Iterator[Rect]:
    """A section, side by side, less a gap at its end. A strip that reaches a corner fills it."""
    side, along = side_of(start)
    left, top, width, height = AREA
    for _ in range(5):
        room = (width if side % 2 else height) - along
        last = length < room + _HAIR
        span = (length if length < room - _HAIR else room + BORDER_WIDTH) - gap * last
        if side == 0:
            yield Rect(left - BORDER_WIDTH, top + along, BORDER_WIDTH, span)
        elif side == 1:
            yield Rect(left + along, top + height, span, BORDER_WIDTH)
        elif side == 2:
            yield Rect(left + width, top + height - along - span, BORDER_WIDTH, span)
        else:
            yield Rect(left + width - along - span, top - BORDER_WIDTH, span, BORDER_WIDTH)
        if last:
            return
        # The next strip starts inside the corner too, so that no seam shows.
        side, along, length = (side + 1) % 4, -BORDER_WIDTH, length - room + BORDER_WIDTH


def shortest(turn: float) -> float:
    """The same turn along the border, the short way round."""
    return (turn + LAP / 2) % LAP - LAP / 2
