"""The result of a match: the winner, each player's figures and the standings."""

from collections.abc import Callable
from pathlib import Path

from p2p_arena.games.registry import GAMES
from p2p_arena.party.entries import SetReady, Start
from p2p_arena.party.rules import start_obstacle
from p2p_arena.ui import sound
from p2p_arena.ui.drawing.canvas import Canvas
from p2p_arena.ui.drawing.typeface import width_of
from p2p_arena.ui.geometry import SCREEN, Rect, ease_out
from p2p_arena.ui.parts.dialog import Overlay
from p2p_arena.ui.screens.match import MatchScreen
from p2p_arena.ui.screens.roster import TEAM_NAMES
from p2p_arena.ui.screens.standings import draw_standings
from p2p_arena.ui.screens.visit import Visit
from p2p_arena.ui.shell import Shell
from p2p_arena.ui.theme import (
    BANNER,
    CAPTION,
    CONTROL_HEIGHT,
    GAP,
    LABEL,
    MARGIN,
    NOTE,
    PADDING,
    ROW_HEIGHT,
    STEP,
    STRONG,
    TEXT,
    WIDTH,
    Colour,
    Theme,
)
from p2p_arena.ui.widgets.button import Button
from p2p_arena.ui.widgets.control import Control
from p2p_arena.ui.widgets.icons import draw_icon
from p2p_arena.ui.widgets.panel import HEADING_HEIGHT, heading_of, inside
from p2p_arena.ui.widgets.scroll import Rows
from p2p_arena.ui.wording import counted, listed

_WIDTH = 1008
_HEADLINE_HEIGHT = 128
_FIGURE_WIDTH = 72
_MOST_ROWS = 8
_VOID = (
    "The players’ builds of the game disagreed, and none had a majority. "
    "Nobody scores. Install the same version on every machine."
)


class ResultDialog(Overlay):
    title = "Result"

    def __init__(
        self,
        shell: Shell,
        visit: Visit,
        match: MatchScreen,
        to_lobby: Callable[[], None],
        watch: Callable[[Path], None],
        leave: Callable[[], None],
    ) -> None:
        super().__init__(shell)
        assert match.result is not None
        self._visit, self._result, self._scene = visit, match.result, match.stage.scene
        self._to_lobby, self._watch, self._leave = to_lobby, watch, leave
        self._stage = match.stage
        self._opened_at = shell.now
        self._starting = False
        finishers = self._result.finishers
        self._winners = [seat for seat, one in enumerate(finishers) if self._result.won(one)]

        rows = min(_MOST_ROWS, max(len(finishers), len(visit.party.standings), 2 + (not finishers)))
        table = HEADING_HEIGHT + rows * ROW_HEIGHT + GAP
        height = _HEADLINE_HEIGHT + table + PADDING + CONTROL_HEIGHT + ROW_HEIGHT
        whole = Rect.around(*SCREEN.centre, _WIDTH, height).shifted(0, MARGIN)
        self._headline, rest = whole.cut_top(_HEADLINE_HEIGHT)
        tables, self._foot = rest.cut_top(table, PADDING)
        self._standings, self._figures = tables.cut_right(376, GAP)
        self._standing_rows = Rows(inside(self._standings), ROW_HEIGHT)

        own = self._scene.own_seats
        lost = bool(own and self._winners) and set(own).isdisjoint(self._winners)
        self._effects = shell.effects()
        self._effects.advance(shell.now)
        self._effects.play(sound.DEFEAT if lost or not finishers else sound.VICTORY)
        if self._winners and not lost:
            self._effects.confetti(shell.theme.players)

    def controls(self) -> list[Control]:
        visit, row = self._visit, self._foot.cut_top(CONTROL_HEIGHT)[0]
        first, middle, second, last = row.columns(4, GAP)
        label = "Rematch" if visit.party.game == self._result.game else "Ready"
        again = Button("rematch", first, label, self._rematch, style="primary")
        if visit.ready:
            again = Button("rematch", first, "Ready", self._rematch, style="done", icon="check")
        back = Button("lobby", second, "Back to lobby", self.back)
        home = Button("home", last, "Main menu", self._leave)
        path = visit.runner.replay_of(self._result.match_id)
        watch = Button("watch", middle, "Watch replay", lambda: path and self._watch(path))
        if not path:
            watch.enabled, watch.hint = False, "The replay could not be written"
        return [again, watch, back, home, *self._standing_rows.bar("standings")]

    def _rematch(self) -> None:
        self._visit.post(
            Start(force=True) if self._visit.local else SetReady(not self._visit.ready)
        )

    def back(self) -> None:
        self._to_lobby()

    def update(self) -> None:
        visit = self._visit
        self._effects.advance(self.shell.now)
        agreed = visit.ready and start_obstacle(visit.party, force=False) is None
        due = agreed and visit.snapshot.hosting and not visit.party.live_match
        if due and not self._starting:
            visit.post(Start())
        self._starting = due

    @property
    def _in_teams(self) -> bool:
        return self._scene.match.settings.get("teams") is True

    def _colour_of(self, theme: Theme, seat: int) -> Colour:
        """A verdict may name a team by its colour, whatever colour the game gave its tanks."""
        if self._in_teams:
            return theme.teams[self._scene.match.seats[seat].team]
        return self._stage.colour_of(seat)

    def _verdict(self) -> str:
        names, own = self._result.winners, self._scene.own_seats
        if not self._result.finishers:
            return "The match is void"
        if len(self._result.finishers) == 1:
            unit = self._stage.presentation.score_title.lower().removesuffix("s")
            return counted(self._result.finishers[0].placing.score, unit)
        if not names:
            return "It’s a draw"
        if len(own) == 1 and own[0] in self._winners:
            return "You win!" if len(names) == 1 else "Your team wins!"
        if self._in_teams:
            return f"{TEAM_NAMES[self._scene.match.seats[self._winners[0]].team]} team wins!"
        return f"{listed(names)} {'wins' if len(names) == 1 else 'win'}!"

    def panels(self) -> tuple[tuple[Rect, str], ...]:
        return (self._figures, GAMES[self._result.game].title), (self._standings, "Standings")

    def paint(self, canvas: Canvas) -> None:
        theme, visit, verdict = canvas.theme, self._visit, self._verdict()
        colour = self._colour_of(theme, self._winners[0]) if self._winners else theme.text
        fit = min(1, (WIDTH - 2 * MARGIN) / width_of(verdict, BANNER))
        zoom = fit * (0.6 + 0.4 * ease_out((self.shell.now - self._opened_at) / 0.35))
        x, y = self._headline.centre
        canvas.text(
            verdict, x, y - STEP, BANNER, theme.text, align="centre", zoom=zoom, bottom=colour
        )
        self._paint_figures(canvas)
        draw_standings(canvas, self._standing_rows, visit.party, visit.snapshot.me)
        canvas.label(self._status(), self._foot.cut_bottom(PADDING)[0], NOTE, theme.muted, "centre")
        self._effects.draw(canvas)

    def _status(self) -> str:
        visit = self._visit
        if visit.ready:
            return start_obstacle(visit.party, force=False) or "Waiting for the host to start"
        keen = [member.name for member in visit.party.present if member.ready]
        return f"Ready to go again: {listed(keen)}" if keen else ""

    def _paint_figures(self, canvas: Canvas) -> None:
        theme, result, panel = canvas.theme, self._result, self._figures
        if not result.finishers:
            canvas.paragraph(_VOID, inside(panel), TEXT, theme.muted)
            return
        headings = list(result.finishers[0].placing.figures)

        def cells(row: Rect) -> tuple[list[Rect], Rect]:
            figures, rest = row.cut_right(_FIGURE_WIDTH * len(headings), STEP)
            return figures.columns(len(headings)) if headings else [], rest

        for heading, cell in zip(headings, cells(heading_of(panel))[0], strict=True):
            canvas.label(heading, cell, CAPTION, theme.muted, "right")
        ranked = sorted(enumerate(result.finishers), key=lambda item: item[1].placing.place)
        for index, (seat, finisher) in enumerate(ranked):
            row, colour = inside(panel).row(index, ROW_HEIGHT), self._colour_of(theme, seat)
            figures, rest = cells(row)
            place, rest = rest.cut_left(PADDING, STEP)
            dot, name = rest.cut_left(GAP, STEP)
            won = seat in self._winners
            if won:
                canvas.rect(row.inset(-12, 2), colour.fade(0.14), radius=STEP)
                draw_icon(canvas, "crown", *place.centre, theme.accent)
            else:
                canvas.label(str(finisher.placing.place + 1), place, STRONG, theme.muted, "centre")
            canvas.disc(*dot.centre, 6, colour)
            canvas.label(finisher.name, name, STRONG if won else LABEL)
            for heading, cell in zip(headings, figures, strict=True):
                figure = str(finisher.placing.figures.get(heading, ""))
                canvas.label(figure, cell, STRONG if won else TEXT, align="right")
