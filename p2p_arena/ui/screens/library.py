"""The Replays screen: every replay and desync bundle on this machine, newest first."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from threading import Thread
from typing import NamedTuple

from p2p_arena.desync.bundle import BundleError
from p2p_arena.desync.case import Case
from p2p_arena.games.game import AnyGame
from p2p_arena.replay.chunks import ReplayError
from p2p_arena.sim.core import clock_time
from p2p_arena.store.bundles import load_recorded, recorded_paths
from p2p_arena.ui.drawing.canvas import Canvas
from p2p_arena.ui.events import Input, KeyDown
from p2p_arena.ui.geometry import Rect
from p2p_arena.ui.parts.catalogue import draw_thumbnail
from p2p_arena.ui.parts.page import BODY, FOOTER, back_button, paint_page
from p2p_arena.ui.replays.loading import date_of, outcome_of
from p2p_arena.ui.replays.watching import WatchScreen
from p2p_arena.ui.screen import Screen
from p2p_arena.ui.screens.party import PartyScreen
from p2p_arena.ui.shell import Shell
from p2p_arena.ui.theme import CAPTION, GAP, LABEL, NOTE, STEP, STRONG, TEXT
from p2p_arena.ui.widgets.button import Button
from p2p_arena.ui.widgets.control import Control
from p2p_arena.ui.widgets.icons import draw_icon
from p2p_arena.ui.widgets.panel import draw_panel, heading_of, inside
from p2p_arena.ui.widgets.scroll import Rows
from p2p_arena.ui.wording import counted, listed

_COLUMNS = {"": 40, "GAME": 152, "PLAYERS": 328, "DATE": 152, "LENGTH": 72, "RESULT": 324}
_ROW_HEIGHT = 50


def watch(shell: Shell, path: Path, leave: Callable[[], object] | None = None) -> Screen:
    """The viewer as a screen of its own, outside any party."""
    return WatchScreen(
        shell, path, leave or shell.go_home, lambda runner: shell.go(PartyScreen(shell, runner))
    )


class Listing(NamedTuple):
    game: AnyGame
    players: str
    date: str
    length: str
    outcome: str
    whole: bool


def _listing(path: Path) -> Listing | str:
    """Or why the file cannot be read."""
    try:
        recorded = load_recorded(path)
    except (BundleError, ReplayError) as error:
        return str(error).replace(str(path), path.name)
    if isinstance(recorded, Case):
        replay, whole = recorded.replay, False
        outcome = f"Desync at tick {recorded.verdict.tick}: {listed(recorded.blamed) or 'nobody'}"
    else:
        replay, whole, outcome = recorded, recorded.result is not None, outcome_of(recorded)
    players, length = listed(replay.match.names), clock_time(replay.tape.ticks)
    return Listing(replay.game, players, date_of(replay), length, outcome, whole)


class ReplaysScreen(Screen):
    """Only the rows in sight are read, and in the background, so the folder's size is no matter."""

    title = "Replays"

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self.listings: dict[Path, Listing | str] = {}
        self._paths = recorded_paths()
        self._rows = Rows(inside(BODY), _ROW_HEIGHT, 4)
        self._reader: Thread | None = None

    def controls(self) -> list[Control]:
        rows: list[Control] = [
            Button(
                path.name,
                row,
                "",
                partial(self._open, path),
                content=partial(self._draw_row, path, row),
            )
            for path, row in self._rows.place(self._paths)
        ]
        return [*rows, *self._rows.bar("replays"), back_button(self)]

    def _open(self, path: Path) -> None:
        self.shell.go(watch(self.shell, path, lambda: self.shell.go(self)))

    def handle(self, event: Input) -> None:
        page, whole = self._rows.room, len(self._paths)
        jumps = {"PAGEUP": -page, "PAGEDOWN": page, "HOME": -whole, "END": whole}
        if isinstance(event, KeyDown) and event.key in jumps:
            self._rows.scroll(jumps[event.key])
        else:
            super().handle(event)

    @property
    def unread(self) -> list[Path]:
        return [path for path, _ in self._rows.place(self._paths) if path not in self.listings]

    def update(self) -> None:
        if (unread := self.unread) and not (self._reader and self._reader.is_alive()):
            self._reader = Thread(target=self._read, args=(unread,), name="replays", daemon=True)
            self._reader.start()

    def _read(self, paths: list[Path]) -> None:
        for path in paths:
            self.listings[path] = _listing(path)

    def paint(self, canvas: Canvas) -> None:
        theme, count = canvas.theme, len(self._paths)
        canvas.layer("page", (self.title, bool(count)), self._paint_panel)
        advice = "Drop a replay or a desync bundle on the window to open it."
        total = f"{counted(count, 'file')}.  " * bool(count)
        canvas.label(total + advice, FOOTER, NOTE, theme.muted, "right")

    def _paint_panel(self, canvas: Canvas) -> None:
        paint_page(canvas, self.title)
        draw_panel(canvas, BODY)
        if self._paths:
            for heading, cell in zip(_COLUMNS, _cells(heading_of(BODY)), strict=True):
                canvas.label(heading, cell, CAPTION, canvas.theme.muted)
            return
        title, rest = Rect.around(*BODY.centre, 640, 80).cut_top(40)
        canvas.label("No replays yet", title, STRONG, align="centre")
        why = "Every match that you play or watch leaves one here."
        canvas.label(why, rest, TEXT, canvas.theme.muted, "centre")

    def _draw_row(self, path: Path, row: Rect, canvas: Canvas) -> None:
        theme, listing = canvas.theme, self.listings.get(path)
        emblem, game, players, date, length, outcome = _cells(row)
        if not isinstance(listing, Listing):
            words = game._replace(width=outcome.right - game.x)
            canvas.label(listing or path.name, words, NOTE, theme.bad if listing else theme.faint)
            if listing:
                draw_icon(canvas, "cross", *emblem.centre, theme.bad)
            return
        draw_thumbnail(canvas, listing.game, emblem.inset(0, 5))
        canvas.label(listing.game.title, game, STRONG)
        canvas.label(listing.players, players, TEXT)
        canvas.label(listing.date, date, NOTE, theme.muted)
        canvas.label(listing.length, length, NOTE, theme.muted)
        canvas.label(listing.outcome, outcome, LABEL, theme.accent if listing.whole else theme.bad)


def _cells(row: Rect) -> list[Rect]:
    cells, rest = [], row.inset(STEP, 0)
    for width in _COLUMNS.values():
        cell, rest = rest.cut_left(width, GAP)
        cells.append(cell)
    return cells
