"""The lobby: its ID, the players, chat, the standings, the next game, and getting ready."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from p2p_arena.games.registry import GAMES
from p2p_arena.party.entries import SetOpen, SetReady, Start
from p2p_arena.party.model import Member
from p2p_arena.party.rules import start_obstacle
from p2p_arena.party.text import isolated
from p2p_arena.ui.drawing.backgrounds import paint_background
from p2p_arena.ui.drawing.canvas import Canvas
from p2p_arena.ui.drawing.typeface import width_of, wrapped
from p2p_arena.ui.games.controls_card import draw_controls, fitting, lines_for
from p2p_arena.ui.games.registry import PRESENTATIONS
from p2p_arena.ui.geometry import Rect
from p2p_arena.ui.parts.page import BODY, FOOTER, HEADER, back_button
from p2p_arena.ui.screen import Screen
from p2p_arena.ui.screens.chat import ChatPanel
from p2p_arena.ui.screens.roster import RosterPanel
from p2p_arena.ui.screens.setup import SetupPanel
from p2p_arena.ui.screens.standings import draw_standings
from p2p_arena.ui.screens.visit import Visit
from p2p_arena.ui.share.dialog import ShareControl
from p2p_arena.ui.shell import Shell
from p2p_arena.ui.theme import (
    BANNER,
    CAPTION,
    FIGURE,
    GAP,
    LABEL,
    NOTE,
    PADDING,
    ROW_HEIGHT,
    STEP,
    TEXT,
)
from p2p_arena.ui.widgets.button import Button
from p2p_arena.ui.widgets.control import Control
from p2p_arena.ui.widgets.panel import draw_panel, inside
from p2p_arena.ui.widgets.scroll import Rows
from p2p_arena.ui.widgets.stepper import Stepper
from p2p_arena.ui.wording import counted

_SETUP, _LEFT = BODY.cut_right(392, GAP)
_STATUS = FOOTER.cut_left(176, GAP)[1].cut_right(_SETUP.width, PADDING)[1]
_ACTIONS = FOOTER.cut_right(_SETUP.width)[0]
_ID_Y = HEADER.y + 48
_ADDRESS_LINES, _ADDRESS_PITCH = 3, 18
_OWN_SETTINGS, _ADMISSION = Rect(
    _SETUP.x, _ID_Y - ROW_HEIGHT / 2, _SETUP.width, ROW_HEIGHT
).cut_right(112, GAP)
_SHARE = Rect(_SETUP.x, _ADMISSION.y - STEP - ROW_HEIGHT, _SETUP.width, ROW_HEIGHT)


class _Panels(NamedTuple):
    players: Rect
    standings: Rect
    chat: Rect
    """With nobody to chat to, it has the controls."""


def _panels(players_width: float, standings_height: float) -> _Panels:
    players, middle = _LEFT.cut_left(players_width, GAP)
    return _Panels(players, *middle.cut_top(standings_height, GAP))


_SHARED, _LOCAL = _panels(472, 208), _panels(344, 160)


class LobbyScreen(Screen):
    title = "Lobby"

    def __init__(
        self,
        shell: Shell,
        visit: Visit,
        leave: Callable[[], None],
        kick: Callable[[Member], None],
        open_draw: Callable[[], None],
        open_settings: Callable[[], None],
        share: ShareControl,
    ) -> None:
        super().__init__(shell)
        self._visit, self._leave, self._open_draw = visit, leave, open_draw
        self._open_settings, self._share = open_settings, share
        self._setup = SetupPanel(shell, visit, _SETUP)
        self._kick = kick
        self._lay_out(_SHARED)

    def _lay_out(self, panels: _Panels) -> None:
        self._panels = panels
        self._roster = RosterPanel(self.shell, self._visit, self._setup, panels.players, self._kick)
        self._chat = ChatPanel(self.shell, self._visit, panels.chat)
        self._standings = Rows(inside(panels.standings), PADDING)

    def controls(self) -> list[Control]:
        shared: list[Control] = []
        if not self._visit.local:
            place = Rect(self._beside_id(), _ID_Y - ROW_HEIGHT / 2, 104, ROW_HEIGHT)
            shared = [
                Button("copy", place, "Copy", self._copy, icon="copy"),
                *self._chat.controls(),
                self._admission(),
                Button("share", _SHARE, self._share.label, self._share.open),
            ]
        return [
            *self._actions(),
            *self._setup.controls(),
            *self._roster.controls(),
            *self._standings.bar("standings"),
            *shared,
            Button("own settings", _OWN_SETTINGS, "My settings", self._open_settings),
            back_button(self, "Main menu" if self._visit.local else "Leave"),
        ]

    def _admission(self) -> Control:
        visit = self._visit
        return Stepper(
            "open",
            _ADMISSION,
            visit.party.plan.open,
            (False, True),
            lambda is_open: visit.post(SetOpen(is_open)),
            lambda is_open: "Open to anyone here" if is_open else "Joining needs the ID",
            enabled=visit.snapshot.hosting,
        )

    def _actions(self) -> list[Control]:
        visit = self._visit
        force = partial(visit.post, Start(force=True))
        if GAMES[visit.party.game].seatless:
            return self._draw_actions()
        if visit.local:
            return [Button("start", _ACTIONS, "Start match", force, style="primary")]
        playing, hosting = bool(visit.me and visit.me.local), visit.snapshot.hosting
        places = _ACTIONS.columns(max(1, playing + hosting), GAP)
        actions: list[Control] = []
        if playing:
            toggle = partial(visit.post, SetReady(not visit.ready))
            ready = Button("ready", places[0], "I’m ready", toggle, style="primary")
            if visit.ready:
                ready = Button("ready", places[0], "Ready", toggle, style="done", icon="check")
            actions.append(ready)
        if hosting and start_obstacle(visit.party, force=False):
            why = start_obstacle(visit.party, force=True) or ""
            actions.append(
                Button("start", places[-1], "Force start", force, enabled=not why, hint=why)
            )
        elif hosting:
            start = partial(visit.post, Start())
            actions.append(Button("start", places[-1], "Start match", start, style="primary"))
        return actions

    def _draw_actions(self) -> list[Control]:
        """Nobody need be ready for a draw, unless the command line made that its start."""
        visit = self._visit
        if not visit.party.plan.start_with or visit.ready:
            return [Button("start", _ACTIONS, "Open the draw", self._open_draw, style="primary")]
        first, second = _ACTIONS.columns(2, GAP)
        ready = partial(visit.post, SetReady(True))
        return [
            Button("ready", first, "I’m ready", ready, style="primary"),
            Button("start", second, "Open the draw", self._open_draw),
        ]

    def _beside_id(self) -> float:
        return HEADER.x + round(width_of(self._visit.snapshot.lobby_id, FIGURE)) + PADDING

    def _copy(self) -> None:
        self.shell.clipboard.set_clipboard_text(self._visit.snapshot.lobby_id)
        self.shell.toast("Copied the lobby ID")

    def back(self) -> None:
        self._leave()

    def update(self) -> None:
        if self._visit.local and self._panels != _LOCAL:
            self._lay_out(_LOCAL)
        self._chat.update()

    def _status(self) -> str:
        party, hosting = self._visit.party, self._visit.snapshot.hosting
        if party.live_match:
            unseated = self._visit.snapshot.me in party.live_match.unseated
            return "A match is on without you" if unseated else "Fetching the match"
        if hosting and len(party.present) == 1 and not party.plan.start_with:
            return "Nobody else has joined yet"
        unready = [member for member in party.present if member.local and not member.ready]
        if unready == [self._visit.me] and not GAMES[party.game].seatless:
            return "Waiting for you to be ready"
        blocked = start_obstacle(party, force=True) if hosting and self._visit.ready else None
        if obstacle := blocked or start_obstacle(party, force=False):
            return obstacle
        if (missing := party.plan.start_with - sum(m.local for m in party.present)) > 0:
            return f"Waiting for {counted(missing, 'more player')}"
        if hosting and GAMES[party.game].seatless:
            return "Everyone sees the draw as soon as you start it"
        if hosting:
            return "Everyone is ready"
        return f"Waiting for {isolated(party.name_of(party.term.host))} to start"

    def paint(self, canvas: Canvas) -> None:
        visit, theme = self._visit, canvas.theme
        canvas.layer("page", (self.title, visit.local), self._paint_panels)
        players = visit.me.local if visit.me else 1
        if visit.local:
            canvas.label("Same keyboard" if players > 1 else "Single player", HEADER, BANNER)
            look, area = PRESENTATIONS[visit.party.game], inside(self._panels.chat)
            schemes = [
                look.schemes_for(player, players, self.shell.keys) for player in range(players)
            ]
            draw_controls(canvas, fitting(lines_for(schemes), area), area)
        else:
            self._paint_header(canvas)
            self._chat.paint(canvas)
            canvas.label(self._status(), _STATUS, TEXT, theme.muted, "right")
        self._roster.paint(canvas)
        self._setup.paint(canvas)
        draw_standings(canvas, self._standings, visit.party, visit.snapshot.me)

    def _paint_header(self, canvas: Canvas) -> None:
        theme, snapshot = canvas.theme, self._visit.snapshot
        canvas.text("LOBBY ID", HEADER.x, HEADER.y + 4, CAPTION, theme.muted)
        canvas.text(snapshot.lobby_id, HEADER.x, _ID_Y, FIGURE, theme.accent)
        x = self._beside_id() + 104 + PADDING
        addresses, width = f"Address {' or '.join(snapshot.addresses)}", _SETUP.x - GAP - x
        lines = wrapped(addresses, NOTE, width)[:_ADDRESS_LINES]
        top = _ID_Y + 13 - (len(lines) - 1) * _ADDRESS_PITCH
        canvas.text("Friends choose Join and type this ID.", x, top - 25, LABEL)
        for index, line in enumerate(lines):
            canvas.text(line, x, top + index * _ADDRESS_PITCH, NOTE, theme.muted)

    def _paint_panels(self, canvas: Canvas) -> None:
        paint_background(canvas)
        draw_panel(canvas, self._panels.players, "Players")
        draw_panel(canvas, self._panels.standings, "Standings")
        draw_panel(canvas, self._panels.chat, "Controls" if self._visit.local else "Chat")
        draw_panel(canvas, _SETUP, "Next game")
