"""Each player's figures in a match: a column each, the winners first, and teams together."""

from itertools import groupby

from p2p_arena.party.match.types import Match, Result
from p2p_arena.ui.drawing.canvas import Canvas
from p2p_arena.ui.games.hud import short_name
from p2p_arena.ui.geometry import Rect
from p2p_arena.ui.parts.portrait import draw_mark
from p2p_arena.ui.theme import CAPTION, GAP, NOTE, STEP

HEADINGS = {
    "damage": "Damage",
    "deaths": "Deaths",
    "goals": "Goals",
    "health": "Health",
    "hits": "Hits",
    "kills": "Kills",
    "lives": "Lives",
    "points": "Points",
    "returns": "Returns",
    "rounds": "Rounds",
    "shots": "Shots",
}
"""By the figure's ID."""

_HEADINGS_WIDTH, _WIDEST_COLUMN = 80, 280
_HIGHEST_LINE = 20


def groups_of(match: Match, result: Result, own_seats: list[int]) -> list[tuple[str, list[int]]]:
    """Seats under a caption: a team's, or in a free for all their place."""

    def rank(seat: int) -> tuple[int, int]:
        return result.finishers[seat].placing.place, match.seats[seat].team * match.in_teams

    seats = sorted(
        range(len(result.finishers)), key=lambda s: (rank(s), -result.finishers[s].placing.score)
    )
    groups = []
    for (place, _), members in groupby(seats, rank):
        group = list(members)
        caption = f"{place + 1}{({0: 'st', 1: 'nd', 2: 'rd'}).get(place, 'th')}"
        if match.in_teams:
            won, tied = result.won(result.finishers[group[0]]), not result.winners
            caption = "Won" if won else "Tied" if tied else "Lost"
            caption += " · your team" * bool(own_seats and {*own_seats} <= {*group})
        groups.append((caption, group))
    return groups


def draw_figures(
    canvas: Canvas, match: Match, result: Result, own_seats: list[int], area: Rect
) -> None:
    theme, ids = canvas.theme, list(result.finishers[0].placing.figures)
    line = min(_HIGHEST_LINE, area.height // (2 + len(ids)))
    labels, rest = area.cut_left(_HEADINGS_WIDTH)
    for index, figure in enumerate(ids):
        canvas.label(HEADINGS.get(figure, figure), labels.row(2 + index, line), NOTE, theme.muted)
    width, x = min(_WIDEST_COLUMN, rest.width // len(result.finishers)), rest.x
    for caption, seats in groups_of(match, result, own_seats):
        box, won = (
            Rect(x, rest.y, width * len(seats) - STEP / 2, rest.height),
            result.won(result.finishers[seats[0]]),
        )
        canvas.rect(box, theme.accent.fade(0.14) if won else theme.field.fade(0.5), radius=STEP)
        ink = theme.accent if won else theme.muted
        canvas.label(caption, box.inset(STEP, 1).row(0, line), CAPTION, ink)
        for seat in seats:
            column, finisher = (
                Rect(x, rest.y, width, rest.height).inset(STEP, 0),
                result.finishers[seat],
            )
            mark, name = column.row(1, line).cut_left(GAP, 6)
            draw_mark(canvas, match.seats[seat], *mark.centre, 8)
            canvas.label(short_name(finisher.name, name.width), name, CAPTION)
            for index, figure in enumerate(ids):
                value = str(finisher.placing.figures.get(figure, ""))
                canvas.label(value, name.shifted(0, (1 + index) * line), NOTE)
            x += width
