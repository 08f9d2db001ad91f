"""The order of a raffle so far, as rows in the white box."""

from typing import NamedTuple

from p2p_arena.games.lineup import Lineup
from p2p_arena.games.roulette.view import RouletteView
from p2p_arena.party.match.types import Match
from p2p_arena.ui.drawing.canvas import Canvas
from p2p_arena.ui.games.roulette.marks import draw_health, health_width
from p2p_arena.ui.geometry import Rect
from p2p_arena.ui.theme import CAPTION, LABEL, STEP, STRONG, TEXT, Colour
from p2p_arena.ui.widgets.icons import draw_icon

ROW = 36


class Rank(NamedTuple):
    entry: int
    name: int | None
    """Its place among the finalists, unless it is a winner."""


def ranked(view: RouletteView, wanted: int) -> list[Rank]:
    """The winners, those who are left with the healthiest first, and the rest as they went out."""
    winners = [Rank(entry, None) for entry in view.winners]
    order = sorted(range(len(view.health)), key=lambda n: (view.places[n], -view.health[n]))
    others = [Rank(view.entries[name], name) for name in order if name != view.winner]
    return winners if wanted > 1 and view.winner is not None else winners + others


def draw_swatch(canvas: Canvas, row: Rect, colour: Colour) -> Rect:
    """With an edge, as a scheme may have a white name. Gives what is left of the row."""
    edge = colour.mix(canvas.theme.text.fade(colour.alpha), 0.25)
    canvas.box(row.x + 7, row.centre[1], 14, 14, colour, radius=4, border=edge, border_width=1)
    return row.cut_left(3 * STEP)[1]


def draw_rank(
    canvas: Canvas, row: Rect, view: RouletteView, rank: Rank, lineup: Lineup, colour: Colour
) -> None:
    theme, name, text = canvas.theme, rank.name, lineup.names[rank.entry]
    if name is None:
        canvas.rect(row.inset(-STEP, 1), theme.accent.fade(0.22), radius=STEP)
        crown, row = row.cut_left(28, STEP)
        draw_icon(canvas, "crown", crown.right - STEP, crown.centre[1], theme.fire)
        if len(view.winners) > 1 or view.winner is None:
            number, row = row.cut_right(40, STEP)
            order = view.winners.index(rank.entry) + 1
            canvas.label(f"#{order}", number, CAPTION, theme.muted, "right")
        canvas.label(text, draw_swatch(canvas, row, colour), STRONG)
        return
    place = view.places[name]
    out = bool(place) and view.winner is None
    if view.winner is not None:
        number, row = row.cut_left(28, STEP)
        canvas.label(str(place + 1), number, CAPTION, theme.muted, "right")
    row = draw_swatch(canvas, row, colour.fade(0.4) if out else colour)
    if out:
        number, row = row.cut_right(40, STEP)
        canvas.label(f"#{place + 1}", number, CAPTION, theme.faint, "right")
    elif not place:
        hearts, row = row.cut_right(health_width(view.full_health[name]), STEP)
        health = (view.health[name], view.full_health[name])
        draw_health(canvas, hearts.x, hearts.centre[1], *health, theme.bad)
    canvas.label(text, row, TEXT if place else LABEL, theme.faint if out else theme.text)


def progress(view: RouletteView, wanted: int) -> str:
    if view.winner is None:
        left = f"{len(view.owners)} of {len(view.health)} left"
        return (
            f"Bounce {len(view.winners) + 1} of {wanted}: {len(view.owners)} left"
            if wanted > 1
            else left
        )
    return f"{len(view.winners)} of {wanted} winners" if wanted > 1 else "Finishing order"


def winners_wanted(match: Match) -> int:
    return int(match.config.get("winners") or 1)
