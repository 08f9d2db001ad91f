"""The high scores, with a tab for each game and mode."""

from functools import partial

from p2p_arena.games.registry import GAMES
from p2p_arena.store.scores import Score, ScoreBook, ScoreError
from p2p_arena.ui.drawing.canvas import Canvas
from p2p_arena.ui.games.registry import PRESENTATIONS
from p2p_arena.ui.geometry import Rect
from p2p_arena.ui.parts.catalogue import draw_thumbnail, places_by_kind
from p2p_arena.ui.parts.page import BODY, back_button, paint_page
from p2p_arena.ui.screen import Screen
from p2p_arena.ui.shell import Shell
from p2p_arena.ui.theme import (
    CAPTION,
    GAP,
    LABEL,
    MARGIN,
    PADDING,
    ROW_HEIGHT,
    STEP,
    STRONG,
    TEXT,
    TITLE,
)
from p2p_arena.ui.widgets.control import Control
from p2p_arena.ui.widgets.icons import draw_icon
from p2p_arena.ui.widgets.panel import draw_panel
from p2p_arena.ui.widgets.scroll import Rows
from p2p_arena.ui.widgets.tab import Tab
from p2p_arena.ui.wording import dated

_TABS, _REST = BODY.inset(PADDING, GAP).cut_top(2 * ROW_HEIGHT, GAP)
_SIDE, _TABLE = _REST.cut_left(272, MARGIN)
_THUMBNAIL, _CHAMPION = _SIDE.cut_top(200, GAP)
_HEADINGS, _LIST = _TABLE.cut_top(MARGIN, STEP)
_MOST_ROWS = 100


class ScoresScreen(Screen):
    title = "High scores"

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        book = ScoreBook(shell.options.profile.folder)
        self._scores: dict[str, list[Score]] = {}
        self._problem = ""
        try:
            for game, scores in book.by_game().items():
                self._scores[game] = [score for score in scores if score.score]
        except ScoreError as error:
            self._problem = str(error)
        for warning in book.warnings:
            shell.toast(warning)
        self._games = [name for name in PRESENTATIONS if not GAMES[name].seatless]
        self._open(max(self._games, key=self._last_played))

    def _last_played(self, game: str) -> int:
        return max((score.date for score in self._scores.get(game, ())), default=0)

    def _open(self, game: str) -> None:
        self._game = self.form.focus = game
        self._rows = Rows(_LIST, ROW_HEIGHT)
        self._rows.place(self.listed)

    @property
    def listed(self) -> list[Score]:
        return self._scores.get(self._game, [])[:_MOST_ROWS]

    def controls(self) -> list[Control]:
        places = places_by_kind([GAMES[game] for game in self._games], _TABS, 0, _TABS.width)
        tabs = [
            Tab(game, rect, GAMES[game].title, partial(self._open, game), game == self._game)
            for game, rect in zip(self._games, places, strict=True)
        ]
        return [*tabs, *self._rows.bar("scores"), back_button(self)]

    def paint(self, canvas: Canvas) -> None:
        theme, listed, game = canvas.theme, self.listed, GAMES[self._game]
        unit = PRESENTATIONS[game.name].score_title
        canvas.layer("page", (self.title, game.name), self._paint_panel)
        if not listed:
            title, rest = Rect.around(*_TABLE.centre, 560, 160).cut_top(ROW_HEIGHT)
            canvas.label("No scores yet", title, STRONG, align="centre")
            advice = self._problem or f"Score in a match of {game.title}, alone or with friends."
            canvas.paragraph(advice, rest, TEXT, theme.muted, "centre")
            return
        best = f"{listed[0].score} {unit.lower()}"
        canvas.label("THE RECORD", _CHAMPION.row(0, MARGIN), CAPTION, theme.muted, "centre")
        canvas.label(best, _CHAMPION.row(1, 36), TITLE, theme.accent, "centre")
        canvas.label(listed[0].name, _CHAMPION.row(2, 36), LABEL, align="centre")
        _, name, points, date = _cells(_HEADINGS)
        canvas.label("NAME", name, CAPTION, theme.muted)
        canvas.label(unit.upper(), points, CAPTION, theme.muted, "right")
        canvas.label("DATE", date, CAPTION, theme.muted, "right")
        for (index, score), row in self._rows.place(list(enumerate(listed))):
            if not index % 2:
                canvas.rect(row, theme.field.fade(0.55), radius=STEP)
            self._paint_row(canvas, score, row)

    def _paint_row(self, canvas: Canvas, score: Score, row: Rect) -> None:
        theme, (place, name, points, date) = canvas.theme, _cells(row)
        if better := sum(other.score > score.score for other in self.listed):
            canvas.label(str(better + 1), place, STRONG, theme.muted, "centre")
        else:
            draw_icon(canvas, "crown", *place.centre, theme.accent)
        people = self.shell.options.profile.people
        who = people.person_in_seat(score.player, score.name, score.date, people.names)
        own = (who or people.namesake(score.name, self.shell.options.name)) == people.first_id
        canvas.label(score.name, name, LABEL, theme.accent if own else theme.text)
        canvas.label(str(score.score), points, STRONG, align="right")
        canvas.label(dated(score.date), date, TEXT, theme.muted, "right")

    def _paint_panel(self, canvas: Canvas) -> None:
        paint_page(canvas, self.title)
        draw_panel(canvas, BODY)
        draw_thumbnail(canvas, GAMES[self._game], _THUMBNAIL)


def _cells(row: Rect) -> tuple[Rect, Rect, Rect, Rect]:
    place, rest = row.inset(GAP, 0).cut_left(ROW_HEIGHT, GAP)
    date, rest = rest.cut_right(200, GAP)
    points, name = rest.cut_right(96, GAP)
    return place, name, points, date
