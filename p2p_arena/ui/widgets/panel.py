"""The parts of a screen that take no input: panels, headings and the logo."""

from p2p_arena.ui.drawing.canvas import Canvas
from p2p_arena.ui.drawing.typeface import width_of
from p2p_arena.ui.geometry import Rect
from p2p_arena.ui.theme import BANNER, CAPTION, GAP, PADDING, PANEL_RADIUS, STEP

HEADING_HEIGHT = 6 * STEP


def draw_panel(canvas: Canvas, rect: Rect, heading: str = "", *, shadow: bool = True) -> None:
    """The shadow doubles the cost, so it is for panels in a layer."""
    theme = canvas.theme
    if shadow:
        canvas.rect(rect.shifted(0, STEP), theme.shadow, radius=PANEL_RADIUS, soft=40)
    top, edge = theme.panel.mix(theme.control, 0.25), theme.panel.mix(theme.line, 0.7)
    # Only the rim needs the shader that rounds corners, which is slow in software.
    inner, band = rect.inset(1, PANEL_RADIUS), rect.inset(0, PANEL_RADIUS - 1)
    ends = (rect.cut_top(PANEL_RADIUS + 2)[0], rect.cut_bottom(PANEL_RADIUS + 2)[0])
    for rim in (*ends, band.cut_left(4)[0], band.cut_right(4)[0]):
        with canvas.clipped(rim):
            canvas.rect(rect, top, radius=PANEL_RADIUS, bottom=theme.panel, border=edge)
    fraction = PANEL_RADIUS / rect.height
    canvas.fill(inner.inset(1, 0), top.mix(theme.panel, fraction), theme.panel.mix(top, fraction))
    canvas.label(heading.upper(), heading_of(rect), CAPTION, theme.muted)


def heading_of(panel: Rect) -> Rect:
    return Rect(panel.x + PADDING, panel.y + STEP, panel.width - 2 * PADDING, HEADING_HEIGHT - STEP)


def inside(panel: Rect) -> Rect:
    """What is left below a panel's heading."""
    return panel.cut_top(HEADING_HEIGHT)[1].cut_bottom(GAP)[1].inset(PADDING, 0)


def draw_logo(canvas: Canvas, x: float, y: float, scale: float = 1.5) -> None:
    theme, first, second = canvas.theme, "P2P ", "ARENA"
    start = -width_of(first + second, BANNER) / 2
    split = start + width_of(first, BANNER)
    with canvas.moved(x, y, scale):
        for side, colour in zip((-1, 1), theme.players, strict=False):
            canvas.text(first + second, start + side * 2, side * 2, BANNER, colour.fade(0.55))
        canvas.text(first, start, 0, BANNER, theme.accent, bottom=theme.fire)
        canvas.text(second, split, 0, BANNER, theme.text, bottom=theme.text.mix(theme.muted, 0.7))
