"""The order of a draw so far, as rows in the white box."""

from p2p_arena.games.roulette.view import RouletteView
from p2p_arena.ui.drawing.canvas import Canvas
from p2p_arena.ui.games.roulette.marks import draw_health, health_width
from p2p_arena.ui.geometry import Rect
from p2p_arena.ui.theme import CAPTION, LABEL, STEP, STRONG, TEXT, Colour
from p2p_arena.ui.widgets.icons import draw_icon

ROW = 36


def ranked(view: RouletteView) -> list[int]:
    """Those who are left, the healthiest first, and then the rest as they will finish."""
    return sorted(range(len(view.health)), key=lambda n: (view.places[n], -view.health[n]))


def draw_swatch(canvas: Canvas, row: Rect, colour: Colour) -> Rect:
    """With an edge, as a scheme may have a white name. Gives what is left of the row."""
    edge = colour.mix(canvas.theme.text.fade(colour.alpha), 0.25)
    canvas.box(row.x + 7, row.centre[1], 14, 14, colour, radius=4, border=edge, border_width=1)
    return row.cut_left(3 * STEP)[1]


def draw_rank(
    canvas: Canvas, row: Rect, view: RouletteView, name: int, text: str, colour: Colour
) -> None:
    theme, place, won = canvas.theme, view.places[name], view.winner == name
    if won:
        canvas.rect(row.inset(-STEP, 1), theme.accent.fade(0.22), radius=STEP)
    out = bool(place) and view.winner is None
    if view.winner is not None:
        number, row = row.cut_left(28, STEP)
        if won:
            draw_icon(canvas, "crown", number.right - STEP, number.centre[1], theme.fire)
        else:
            canvas.label(str(place + 1), number, CAPTION, theme.muted, "right")
    row = draw_swatch(canvas, row, colour.fade(0.4) if out else colour)
    if out:
        number, row = row.cut_right(40, STEP)
        canvas.label(f"#{place + 1}", number, CAPTION, theme.faint, "right")
    elif not place:
        hearts, row = row.cut_right(health_width(view.full_health[name]), STEP)
        health = (view.health[name], view.full_health[name])
        draw_health(canvas, hearts.x, hearts.centre[1], *health, theme.bad)
    font = STRONG if won else TEXT if place else LABEL
    canvas.label(text, row, font, theme.faint if out else theme.text)


def progress(view: RouletteView) -> str:
    if view.winner is not None:
        return "Finishing order"
    return f"{len(view.owners)} of {len(view.health)} left"
