"""Choosing a file: by walking through folders, or by typing or pasting its path."""

import os
from collections.abc import Callable
from functools import partial
from itertools import islice
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

from p2p_arena.party.text import isolated, plain
from p2p_arena.store.home import explain
from p2p_arena.ui.drawing.canvas import Canvas
from p2p_arena.ui.geometry import Rect
from p2p_arena.ui.parts.dialog import Answer, Dialog
from p2p_arena.ui.shell import Shell
from p2p_arena.ui.theme import CAPTION, CONTROL_HEIGHT, GAP, NOTE, PADDING, ROW_HEIGHT, STEP, TEXT
from p2p_arena.ui.widgets.button import Button
from p2p_arena.ui.widgets.control import Control
from p2p_arena.ui.widgets.field import Draft, Field
from p2p_arena.ui.widgets.icons import draw_icon
from p2p_arena.ui.widgets.scroll import Rows

_ROWS = 8
_MOST_ENTRIES = 5000
_LONGEST_PATH = 1024


class FileChooser(Dialog):
    width = 720.0

    def __init__(
        self,
        shell: Shell,
        title: str,
        folder: Path,
        suffixes: tuple[str, ...],
        chosen: Callable[[Path], object],
        cancel: Callable[[], object],
    ) -> None:
        """It lists only files with those suffixes, but takes any that is typed."""
        super().__init__(shell, title, "", [Answer("Cancel", cancel)], cancel)
        self._suffixes, self._chosen = suffixes, chosen
        self._draft = Draft(shell.clipboard, _LONGEST_PATH)
        self._typed, rest = self.body.cut_top(CONTROL_HEIGHT, STEP)
        self._where, rest = rest.cut_top(PADDING, STEP)
        self._rows = Rows(rest, ROW_HEIGHT)
        self._folder, self.problem = folder, ""
        self._entries: list[tuple[str, Path, bool]] = []
        self._enter(folder)

    def body_height(self) -> float:
        return CONTROL_HEIGHT + PADDING + 2 * STEP + _ROWS * ROW_HEIGHT

    def controls(self) -> list[Control]:
        go, field = self._typed.cut_right(104, STEP)
        hint = "Type or paste a path, or pick below"
        controls: list[Control] = [
            Field("path", field, self._draft, self._submit, placeholder=hint),
            Button(
                "open", go, "Open", self._submit, style="primary", enabled=bool(self._draft.text)
            ),
        ]
        for (name, path, is_folder), row in self._rows.place(self._entries):
            face = partial(_draw_entry, name, is_folder, row)
            opens = partial(self._open, path)
            controls.append(Button(f"entry {name}", row, "", opens, style="quiet", content=face))
        return [*controls, *self._rows.bar("entries"), *super().controls()]

    def _submit(self) -> None:
        # File managers copy a path in quotes, or as a URL.
        typed = self._draft.text.strip().strip("\"'")
        typed = url2pathname(urlsplit(typed).path) if typed.startswith("file:///") else typed
        self._open(self._folder / os.path.expanduser(typed))  # noqa: PTH111

    def _open(self, path: Path) -> None:
        try:
            is_folder = path.is_dir()
            if not is_folder and not path.is_file():
                self.problem = f"There is no file {plain(str(path))}"
                return
        except OSError as error:
            self.problem = explain(error)
            return
        (self._enter if is_folder else self._chosen)(path)

    def _enter(self, folder: Path) -> None:
        try:
            folder = folder.resolve()
            with os.scandir(folder) as listing:
                found = [(e.is_dir(), e.name) for e in islice(listing, _MOST_ENTRIES)]
        except OSError as error:
            self.problem = f"Cannot open {isolated(plain(folder.name))}: {explain(error)}"
            return
        self._entries = [("..", folder.parent, True)] if folder.parent != folder else []
        self._entries += [
            (plain(name), folder / name, is_folder)
            for is_folder, name in sorted(found, key=lambda e: (not e[0], e[1].casefold()))
            if name[0] != "." and (is_folder or Path(name).suffix.lower() in self._suffixes)
        ]
        self._folder, self.problem, self._rows.first = folder, "", 0
        self._draft.set("")

    def paint_body(self, canvas: Canvas, area: Rect) -> None:
        theme = canvas.theme
        if self.problem:
            canvas.label(self.problem, self._where, CAPTION, theme.bad)
        else:
            canvas.label(plain(str(self._folder)), self._where, NOTE, theme.muted)
        canvas.rect(self._rows.area, theme.field, radius=10)


def _draw_entry(name: str, is_folder: bool, row: Rect, canvas: Canvas) -> None:
    icon, text = row.inset(GAP, 0).cut_left(PADDING, STEP)
    colour = canvas.theme.accent if is_folder else canvas.theme.muted
    draw_icon(
        canvas, "left" if name == ".." else "folder" if is_folder else "file", *icon.centre, colour
    )
    canvas.label("Up one folder" if name == ".." else name, text, TEXT)
