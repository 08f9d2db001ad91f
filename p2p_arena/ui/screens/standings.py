"""The evening's standings, as the lobby and the result show them."""

from p2p_arena.party.model import Party, PeerId
from p2p_arena.ui.drawing.canvas import Canvas
from p2p_arena.ui.theme import CAPTION, NOTE, STEP
from p2p_arena.ui.widgets.scroll import Rows


def draw_standings(canvas: Canvas, rows: Rows, party: Party, me: PeerId) -> None:
    theme = canvas.theme
    ranked = sorted(party.standings.items(), key=lambda item: (-item[1].points, -item[1].wins))
    if not ranked:
        rule = "A match earns one point for each player you beat."
        canvas.paragraph(rule, rows.area, NOTE, theme.faint)
    for (key, standing), row in rows.place(ranked):
        place = 1 + sum(other.points > standing.points for _, other in ranked)
        number, rest = row.cut_left(3 * STEP)
        points, rest = rest.cut_right(6 * STEP, STEP / 2)
        wins, name = rest.cut_right(7 * STEP)
        colour = theme.accent if place == 1 and standing.points else theme.muted
        canvas.label(str(place), number, CAPTION, colour)
        canvas.label(standing.name, name, CAPTION if key.startswith(me) else NOTE)
        canvas.label(f"{standing.wins} won", wins, NOTE, theme.faint, "right")
        canvas.label(f"{standing.points} pt", points, CAPTION, colour, "right")
