"""Where things are on the roulette's screen, and where a place on the border is."""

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
    along, side = place % LAP, 0
    if along >= LAP / 2:
        along, side = along - LAP / 2, 2
    return (side, along) if along < AREA.height else (side + 1, along - AREA.height)


def border_point(place: float, out: float = BORDER_WIDTH) -> Point:
    side, along = side_of(place)
    if side % 2:
        return (
            (AREA.x + along, AREA.bottom + out) if side == 1 else (AREA.right - along, AREA.y - out)
        )
    return (AREA.x - out, AREA.y + along) if side == 0 else (AREA.right + out, AREA.bottom - along)


def strips(start: float, length: float, gap: float) -> list[Rect]:
    """A section, side by side, less a gap at its end. A strip that reaches a corner fills it."""
    side, along = side_of(start)
    room = (AREA.width if side % 2 else AREA.height) - along
    found = []
    while length > room + _HAIR:
        found.append(_strip(side, along, room + BORDER_WIDTH))
        # The next strip starts inside the corner too, so that no seam shows.
        side, along, length = (side + 1) % 4, -BORDER_WIDTH, length - room + BORDER_WIDTH
        room = (AREA.width if side % 2 else AREA.height) - along
    span = length if length < room - _HAIR else room + BORDER_WIDTH
    found.append(_strip(side, along, span - gap))
    return found


def _strip(side: int, along: float, span: float) -> Rect:
    left, top, width, height = AREA
    if side == 0:
        return Rect(left - BORDER_WIDTH, top + along, BORDER_WIDTH, span)
    if side == 1:
        return Rect(left + along, top + height, span, BORDER_WIDTH)
    if side == 2:
        return Rect(left + width, top + height - along - span, BORDER_WIDTH, span)
    return Rect(left + width - along - span, top - BORDER_WIDTH, span, BORDER_WIDTH)


def shortest(turn: float) -> float:
    """The same turn along the border, the short way round."""
    return (turn + LAP / 2) % LAP - LAP / 2
