"""The area on the left, and on the right a white box with two tabs and the host's controls."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from p2p_arena.games.lineup import MIN_ENTRANTS
from p2p_arena.games.roulette.game import resting_view
from p2p_arena.party.entries import Reset, SetPaused
from p2p_arena.peer.api.snapshot import Frame
from p2p_arena.ui.drawing.canvas import Canvas
from p2p_arena.ui.events import Dropped, Input, KeyDown
from p2p_arena.ui.games.roulette.board import Board, draw_captions, draw_message, show_ground
from p2p_arena.ui.games.roulette.layout import AREA, HEADER_Y, INSIDE_BOX, STAGE
from p2p_arena.ui.games.roulette.logo import draw_logo
from p2p_arena.ui.games.roulette.marks import name_colours
from p2p_arena.ui.games.roulette.presentation import RoulettePresentation, logo_rect, odds
from p2p_arena.ui.games.stage import Stage
from p2p_arena.ui.geometry import Rect
from p2p_arena.ui.parts import notices
from p2p_arena.ui.screen import Screen
from p2p_arena.ui.screens.live_stage import LiveStage
from p2p_arena.ui.screens.roulette.editor import Editor
from p2p_arena.ui.screens.roulette.intake import Ask, Intake
from p2p_arena.ui.screens.roulette.names_tab import NamesTab, is_a_list
from p2p_arena.ui.screens.roulette.settings_tab import SettingsTab
from p2p_arena.ui.screens.visit import Visit
from p2p_arena.ui.shell import Shell
from p2p_arena.ui.theme import (
    BANNER,
    CONTROL_HEIGHT,
    GAP,
    HEIGHT,
    ROW_HEIGHT,
    STEP,
    TEXT,
    WIDTH,
    Theme,
    on_paper,
)
from p2p_arena.ui.widgets.button import Button
from p2p_arena.ui.widgets.control import Control, Look
from p2p_arena.ui.widgets.form import NO_FOCUS
from p2p_arena.ui.widgets.tab import Tab
from p2p_arena.ui.wording import counted

_TABS, _REST = INSIDE_BOX.shifted(0, -STEP).cut_top(CONTROL_HEIGHT, GAP)
_ACTIONS = INSIDE_BOX.cut_bottom(CONTROL_HEIGHT)[0]
_PAGE = _REST._replace(height=_ACTIONS.y - GAP - _REST.y)
_BACK = Rect(GAP, HEADER_Y - ROW_HEIGHT / 2, 136, ROW_HEIGHT)


@dataclass(kw_only=True)
class _OutsideButton(Button):
    """It stands outside the white box, and keeps the colours there."""

    theme: Theme

    def draw(self, canvas: Canvas, look: Look) -> None:
        with canvas.themed(self.theme):
            super().draw(canvas, look)


class RouletteScreen(Screen):
    def __init__(self, shell: Shell, visit: Visit, ask: Ask, leave: Callable[[], object]) -> None:
        super().__init__(shell)
        self._visit, self._leave = visit, leave
        self._editor = Editor(shell, visit)
        self._intake = Intake(shell, self._editor, ask)
        self._names = NamesTab(shell, self._editor, self._intake, _PAGE, not visit.local)
        self._settings = SettingsTab(self._editor, self._intake, _PAGE)
        self._tab = "Names"
        self._board = Board()
        self._draw: tuple[LiveStage, Frame] | None = None
        """The one that is running, or whose end is on show."""
        self._details = False
        self.form.focus = "name"

    def update(self) -> None:
        frame = self._visit.snapshot.frame
        if not frame or not frame.match.lineup or frame.match.reset:
            self.form.focus = "go" if self._draw else self.form.focus
            self._draw, self.title = None, "Roulette"
            return
        if self._draw and self._draw[1].match.id == frame.match.id:
            stage = self._draw[0]
        else:
            stage = LiveStage(self.shell, frame)
            self._tab, self.form.focus = "Names", "go"
            self._names.rewind_order()
        if frame.match.ended and self.form.focus == "go":
            # A press that was meant for Pause must not take the result away.
            self.form.focus = NO_FOCUS
        paused = frame.match.paused_by is not None
        stage.follow(frame)
        self._draw = stage, frame
        self.title = "Winner" if frame.match.ended else "Draw paused" if paused else "Draw"

    def controls(self) -> list[Control]:
        tabs = [
            Tab(name, rect, name, partial(self._open, name), selected=name == self._tab)
            for name, rect in zip(("Names", "Settings"), _TABS.columns(2), strict=True)
        ]
        if self._tab == "Settings":
            page = self._settings.controls()
        else:
            page = self._names.order_controls() if self._draw else self._names.controls()
        way_out = "Main menu" if self._visit.local else "Lobby"
        label = "Leave" if self._visit.party.live_match else way_out
        back = _OutsideButton(
            "back", _BACK, label, self.back, style="quiet", icon="left", theme=self.shell.theme
        )
        return [*tabs, *page, *(self._actions() if self._visit.snapshot.hosting else []), back]

    def _open(self, tab: str) -> None:
        self._tab = tab

    def _actions(self) -> list[Control]:
        post, (side, main) = self._visit.post, _ACTIONS.cut_right(112, STEP)
        reset = Button("reset", side, "Reset", partial(post, Reset()), enabled=bool(self._draw))
        if not self._draw:
            short = len(self._editor.lineup.entrants) < MIN_ENTRANTS
            why = "A draw needs at least two names" if short else ""
            ready = not short and not self._editor.lock
            start = self._editor.start
            return [
                Button("go", main, "Start", start, style="primary", enabled=ready, hint=why),
                reset,
            ]
        stage, frame = self._draw
        if not frame.match.ended:
            paused = frame.match.paused_by is not None
            toggle = partial(post, SetPaused(not paused))
            return [
                Button("go", main, "Continue" if paused else "Pause", toggle, style="primary"),
                reset,
            ]
        reset.rect = _ACTIONS
        winner = stage.scene.sealed.winner
        if winner is None or self._tab != "Names":
            return [reset]
        enough = len(frame.match.names) > MIN_ENTRANTS
        again = Button(
            "again",
            _ACTIONS.shifted(0, -CONTROL_HEIGHT - STEP),
            "Remove the winner and go again",
            partial(self._go_again, frame, winner),
            style="primary",
            enabled=enough,
            hint="" if enough else "Only one name would be left",
        )
        return [again, reset]

    def _go_again(self, frame: Frame, winner: int) -> None:
        assert frame.match.lineup
        entrants = frame.match.lineup.entrants
        self._editor.set_entrants(entrants[:winner] + entrants[winner + 1 :])
        self._editor.start()

    def back(self) -> None:
        self._leave()

    def handle(self, event: Input) -> None:
        match event:
            case KeyDown("F3"):
                self._details = not self._details
            case Dropped() if self._editor.lock:
                self.shell.toast(self._editor.lock)
            case Dropped(paths) if len(paths) == 1:
                self._intake.take_file(paths[0])
            case Dropped():
                self.shell.toast("Drop one file at a time")
            case KeyDown("V", command=True) | KeyDown("INSERT", shift=True) if (
                self._pastes_a_list()
            ):
                self._tab = "Names"
                self._names.paste()
            case _:
                super().handle(event)

    def _pastes_a_list(self) -> bool:
        """One name goes into the field like any text, where it can still be changed."""
        if self._editor.lock:
            return False
        return self.form.focus != "name" or is_a_list(self.shell.clipboard.get_clipboard_text())

    def draw(self, canvas: Canvas) -> None:
        self.paint(canvas)
        with canvas.themed(on_paper(canvas.theme)):
            self.form.draw(canvas, self.shell.now)

    def paint(self, canvas: Canvas) -> None:
        stage_theme, colours = canvas.theme, name_colours(canvas.theme)
        if self._draw:
            self._paint_draw(canvas, *self._draw)
        else:
            self._paint_at_rest(canvas)
        if not self._visit.local:
            with canvas.moved(STAGE.right - WIDTH, HEIGHT - 56):
                notices.draw_connection(canvas, self._visit.snapshot)
        with canvas.themed(on_paper(stage_theme)):
            if self._tab == "Settings":
                self._settings.paint(canvas, stage_theme)
            elif self._draw:
                scene = self._draw[0].scene
                self._names.paint_order(canvas, scene.sealed, scene.match.names, colours)
            else:
                self._names.paint(canvas, colours)
            if not self._visit.snapshot.hosting:
                canvas.label(self._editor.lock, _ACTIONS, TEXT, canvas.theme.muted, "centre")

    def _paint_at_rest(self, canvas: Canvas) -> None:
        lineup, accent = self._editor.lineup, canvas.theme.accent
        view, count = resting_view(self._editor.settings, lineup), len(lineup.entrants)
        show_ground(canvas)
        self._board.draw(canvas, view, lineup.names, self.shell.now)
        canvas.glow(*AREA.centre, 130, accent.fade(0.55))
        draw_logo(canvas, logo_rect(view, AREA.centre), lineup.picture, accent)
        wanting = {0: "Add two names to start", 1: "Add one more name"}
        draw_message(canvas, wanting.get(count, f"{counted(count, 'name')} in the draw"))
        draw_captions(canvas, view, odds(view))

    def _paint_draw(self, canvas: Canvas, stage: Stage, frame: Frame) -> None:
        assert isinstance(stage.presentation, RoulettePresentation)
        stage.presentation.draw_stage(canvas, stage.scene)
        if frame.match.paused_by is not None:
            canvas.fill(AREA, canvas.theme.field.fade(0.6))
            canvas.text("Paused", *AREA.centre, BANNER, align="centre")
        if self._details:
            with canvas.moved(AREA.right - WIDTH, AREA.y - 216):
                notices.draw_details(canvas, self._visit.snapshot, frame, self.shell.frame_seconds)
