"""The end of a cup: the best three on their steps, and everybody's award."""

import math

from p2p_arena.party.cup.awards import awards_of
from p2p_arena.party.cup.scoring import place_of, ranking
from p2p_arena.party.cup.types import Cup, CupScore
from p2p_arena.party.standings import relabelled_cup
from p2p_arena.ui.drawing.backgrounds import paint_background
from p2p_arena.ui.drawing.canvas import Canvas
from p2p_arena.ui.drawing.names import short_names
from p2p_arena.ui.geometry import Rect, ease_out
from p2p_arena.ui.parts.catalogue import draw_trophy
from p2p_arena.ui.parts.page import FOOTER
from p2p_arena.ui.parts.portrait import draw_mark, draw_portrait
from p2p_arena.ui.screens.party.client import PartyClient
from p2p_arena.ui.screens.party.result.post_match import PostMatchCallbacks, PostMatchScreen
from p2p_arena.ui.shell import Shell
from p2p_arena.ui.theme import (
    FIGURE,
    GAP,
    LABEL,
    MARGIN,
    NOTE,
    ROOM,
    STEP,
    STRONG,
    TEXT,
    WIDTH,
)
from p2p_arena.ui.widgets.button import Button
from p2p_arena.ui.widgets.control import Control
from p2p_arena.ui.widgets.panel import draw_panel
from p2p_arena.ui.widgets.scroll import Rows
from p2p_arena.ui.wording import counted, listed

_STAGE, _AWARDS = Rect(MARGIN, 100, WIDTH - 2 * MARGIN, 512).cut_left(408, GAP)
_STATUS = Rect(MARGIN, _STAGE.bottom, WIDTH - 2 * MARGIN, FOOTER.y - _STAGE.bottom)
_STEP_HEIGHTS = (240, 192, 152)
_MOST_ROWS, _HIGHEST_ROW = 16, 60
_NAME_WIDTH = 176
PAGE_SECONDS = 8
_CONFETTI_EVERY_SECONDS, _SHOWERS = 2.5, 3


class PodiumScreen(PostMatchScreen):
    def __init__(
        self, shell: Shell, client: PartyClient, callbacks: PostMatchCallbacks, cup: Cup
    ) -> None:
        super().__init__(shell, client, callbacks, surprising=True)
        self._cup = cup
        self._take_names()
        area, rows = _AWARDS.inset(GAP, GAP), min(_MOST_ROWS, max(1, len(self._ranked)))
        self._rows = Rows(area, min(_HIGHEST_ROW, area.height // rows))
        self._showers = 0

    def _take_names(self) -> None:
        self._roster = self.client.party.roster
        self._cup = cup = relabelled_cup(self._cup, self._roster)
        self._ranked, self._awards = ranking(cup), awards_of(cup)
        self._champions = [cup.scores[key].player for key in cup.champions if key in cup.scores]
        names = [player.name for player in self._champions]
        self.title = f"{listed(names)} {'wins' if len(names) == 1 else 'share'} the cup!"

    def controls(self) -> list[Control]:
        again, lobby, home = FOOTER.columns(3, GAP)
        return [
            self.again_button(again, "Another cup"),
            Button("lobby", lobby, "Back to lobby", self.back),
            Button("home", home, "Main menu", self.callbacks.leave),
            *self._rows.bar("awards"),
        ]

    def back(self) -> None:
        self.callbacks.lobby()

    def update(self) -> None:
        super().update()
        if self._roster is not self.client.party.roster:
            self._take_names()
        if self._showers < _SHOWERS and self.age >= self._showers * _CONFETTI_EVERY_SECONDS:
            colours = [self.shell.theme.player(player.colour) for player in self._champions]
            if self._showers:
                self.effects.confetti((*colours, self.shell.theme.accent), _AWARDS.x)
            else:
                self.celebrate(colours, lost=False, width=_AWARDS.x)
            self._showers += 1
        if self.shell.hands_off and self._rows.hidden:
            page = int(self.age / PAGE_SECONDS) % math.ceil(len(self._ranked) / _MOST_ROWS)
            self._rows.scroll(page * _MOST_ROWS - self._rows.first)

    def paint(self, canvas: Canvas) -> None:
        theme, rows = canvas.theme, self._rows.place(self._ranked)
        names = tuple(score.player.name for score in self._ranked)
        version = (self.title, self._cup.id, self._rows.first, names)
        canvas.layer("page", version, lambda canvas: self._paint_still(canvas, rows))
        for _, step in self._steps():
            # It falls behind the steps and beside the awards, so it covers no name.
            with canvas.clipped(Rect(step.x - STEP / 2, 0, step.width + STEP, step.y)):
                self.effects.draw(canvas)
        colour = theme.player(self._champions[0].colour) if self._champions else theme.text
        played = f"{self._cup.played} {'match' if self._cup.played == 1 else 'matches'}"
        self.paint_header(canvas, self.title, colour, ("The cup", played))
        for index, (score, step) in enumerate(self._steps()):
            # They drop onto their steps, the champion last.
            drop = 1 - ease_out((self.age - 0.4 * (2 - index)) / 0.5)
            won = score.player.key in self._cup.champions
            hop = 0 if self.effects.reduced_motion or not won else 10 * abs(math.sin(3 * self.age))
            x, y = step.centre[0], step.y - 56 - hop - 120 * drop
            with canvas.faded(1 - drop):
                draw_portrait(canvas, score.player, x, y, 112)
                if won:
                    draw_trophy(canvas, Rect.around(x, y - 120, 112, 112))
        canvas.label(self.who_is_ready, _STATUS, NOTE, theme.muted, "centre")

    def _steps(self) -> list[tuple[CupScore, Rect]]:
        second, first, third = _STAGE.columns(3, STEP)
        return [
            (score, column.cut_bottom(_STEP_HEIGHTS[place_of(self._cup, score) % 3])[0])
            for score, column in zip(self._ranked, (first, second, third), strict=False)
        ]

    def _paint_still(self, canvas: Canvas, rows: list[tuple[CupScore, Rect]]) -> None:
        theme = canvas.theme
        paint_background(canvas)
        everybody = tuple(score.player.name for score in self._ranked)
        on_steps = short_names(everybody, ROOM, _STAGE.width // 3 - GAP)
        for (score, step), name in zip(self._steps(), on_steps, strict=False):
            colour, place = theme.player(score.player.colour), place_of(self._cup, score)
            canvas.rect(
                step, theme.panel.mix(colour, 0.35), radius=STEP, bottom=theme.panel, border=colour
            )
            number, rest = step.inset(4, STEP).cut_top(72)
            canvas.label(
                str(place + 1), number, FIGURE, theme.text if place else theme.accent, "centre"
            )
            canvas.label(name, rest.row(0, 28), ROOM, align="centre")
            points = counted(score.points, "point")
            canvas.label(points, rest.row(1, 28), LABEL, theme.muted, "centre")
        draw_panel(canvas, _AWARDS)
        names = short_names(everybody, ROOM, _NAME_WIDTH)
        for score, row in rows:
            self._paint_award(canvas, score, names[self._ranked.index(score)], row)

    def _paint_award(self, canvas: Canvas, score: CupScore, name: str, row: Rect) -> None:
        theme, award = canvas.theme, self._awards[score.player.key]
        if self.client.owns(score.player):
            canvas.rect(row.inset(-STEP, 1), theme.control.fade(0.6), radius=STEP)
        number, rest = row.cut_left(28)
        mark, rest = rest.cut_left(28, 4)
        who, rest = rest.cut_left(_NAME_WIDTH)
        points, words = rest.cut_left(44, GAP)
        canvas.label(str(place_of(self._cup, score) + 1), number, STRONG, theme.muted)
        draw_mark(canvas, score.player, *mark.centre, 12)
        canvas.label(name, who, ROOM)
        canvas.label(str(score.points), points, ROOM, align="right")
        width = canvas.label(award.title, words.cut_right(176)[1], ROOM, theme.accent)
        canvas.label(award.proof, words.cut_left(width, 12)[1], TEXT, theme.muted)
