"""The name screen."""

import random
from dataclasses import replace

from p2p_arena.party.text import MAX_NAME, TextError, clean_name
from p2p_arena.ui.drawing.backgrounds import paint_background
from p2p_arena.ui.drawing.canvas import Canvas
from p2p_arena.ui.geometry import Rect
from p2p_arena.ui.screen import Screen
from p2p_arena.ui.shell import Shell
from p2p_arena.ui.theme import CONTROL_HEIGHT, GAP, MARGIN, NOTE, TITLE, WIDTH
from p2p_arena.ui.widgets.button import Button
from p2p_arena.ui.widgets.control import Control
from p2p_arena.ui.widgets.field import Draft, Field
from p2p_arena.ui.widgets.panel import draw_logo, draw_panel

GENERALS = (
    "General Ironsides",
    "Marshal Treadwell",
    "General Rumble",
    "Marshal Ricochet",
    "General Mayhem",
    "General Turret",
    "Marshal Mudguard",
    "General Clatter",
    "Brigadier Boom",
    "General Hatch",
    "Marshal Muzzle",
    "General Periscope",
    "Brigadier Bogie",
    "General Salvo",
    "Marshal Gearbox",
    "General Crater",
)

_PANEL = Rect.around(WIDTH / 2, 440, 560, 288)
_HEADING, _REST = _PANEL.inset(MARGIN).cut_top(32, GAP)
_FIELD, _REST = _REST.cut_top(64)
_NOTE = _REST.cut_top(48)[0]
_BUTTONS = _REST.cut_bottom(CONTROL_HEIGHT)[0].columns(2, GAP)


class NameScreen(Screen):
    title = "Name"

    def __init__(self, shell: Shell, name: str) -> None:
        super().__init__(shell)
        self._draft = Draft(shell.clipboard, MAX_NAME, name)
        self._draft.select_all()
        self._general = random.choice(GENERALS)

    def controls(self) -> list[Control]:
        return [
            Field("name", _FIELD, self._draft, self._accept, placeholder=self._general, font=TITLE),
            Button("general", _BUTTONS[0], "Pick one for me", self._pick_general),
            Button("continue", _BUTTONS[1], "Continue", self._accept, style="primary"),
        ]

    def _pick_general(self) -> None:
        self._draft.set(random.choice([name for name in GENERALS if name != self._draft.text]))

    def _accept(self) -> None:
        try:
            name = clean_name(self._draft.text)
        except TextError:
            name = self._general
        self.shell.options = replace(self.shell.options, name=name)
        self.shell.options.profile.remember_name(name)
        self.shell.go_home()

    def back(self) -> None:
        self._draft.set(self.shell.options.profile.name)
        self._accept()

    def paint(self, canvas: Canvas) -> None:
        canvas.layer("page", self.title, _paint_page)
        count = f"{len(self._draft.text)} / {MAX_NAME}"
        canvas.label(count, _NOTE, NOTE, canvas.theme.faint, "right")


def _paint_page(canvas: Canvas) -> None:
    paint_background(canvas)
    draw_logo(canvas, WIDTH / 2, 184)
    draw_panel(canvas, _PANEL)
    canvas.label("What’s your name?", _HEADING, TITLE)
    canvas.label("Leave it empty to play as a tank general.", _NOTE, NOTE, canvas.theme.muted)
