"""The name screen, which also says whose computer this is."""

import random
from dataclasses import replace
from functools import partial

from p2p_arena.party.roster.types import Person
from p2p_arena.party.text import MAX_NAME, TextError, clean_name, isolated
from p2p_arena.ui.drawing.backgrounds import paint_background, show_background
from p2p_arena.ui.drawing.canvas import Canvas
from p2p_arena.ui.events import Input
from p2p_arena.ui.geometry import Rect
from p2p_arena.ui.parts.dialog import Answer, Dialog, Overlay
from p2p_arena.ui.parts.who import (
    Known,
    Question,
    WhoDialog,
    as_known,
    brief,
    namesakes,
    new_person,
    offer_dialog,
)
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
_OTHER = Rect.around(WIDTH / 2, _PANEL.bottom + 48, _PANEL.width, CONTROL_HEIGHT)
_SOMEBODY_ELSE = Question(
    "Somebody else",
    "Who plays at this computer? Each person has scores and lifetime figures of their own.",
    "Play",
)


class NameScreen(Screen):
    title = "Name"

    def __init__(self, shell: Shell, name: str) -> None:
        super().__init__(shell)
        self._draft = Draft(shell.clipboard, MAX_NAME, name)
        self._draft.select_all()
        self._general = random.choice(GENERALS)
        self._dialog: Screen | None = None

    @property
    def top(self) -> Screen:
        return self._dialog or self

    def _show(self, dialog: Screen | None = None) -> None:
        self._dialog, self.title = dialog, dialog.title if dialog else NameScreen.title

    def handle(self, event: Input) -> None:
        if self._dialog:
            self._dialog.handle(event)
        else:
            super().handle(event)

    def controls(self) -> list[Control]:
        controls: list[Control] = [
            Field("name", _FIELD, self._draft, self._accept, placeholder=self._general, font=TITLE),
            Button("general", _BUTTONS[0], "Pick one for me", self._pick_general),
            Button("continue", _BUTTONS[1], "Continue", self._accept, style="primary"),
        ]
        if name := self.shell.options.profile.name:
            label = f"Not {brief(name)}? Somebody else"
            controls.append(Button("other", _OTHER, label, self._ask_who))
        return controls

    def _pick_general(self) -> None:
        self._draft.set(random.choice([name for name in GENERALS if name != self._draft.text]))

    def _accept(self) -> None:
        try:
            name = clean_name(self._draft.text)
        except TextError:
            name = self._general
        old = self.shell.options.profile.name
        if old and old.casefold() != name.casefold():
            self._ask_whose(old, name)
        else:
            self._rename(name)

    def _known(self) -> list[Known]:
        people = self.shell.options.profile.people
        return as_known(person for person in people.named if person.id != people.first_id)

    def _ask_whose(self, old: str, name: str) -> None:
        """A friend who types their own name here must not get the owner's figures."""
        others = [
            Answer("Somebody new", partial(self._become, new_person(name))),
            Answer(f"Rename {isolated(old)}", partial(self._rename, name)),
            Answer("Back", self._show),
        ]
        if found := namesakes(name, self._known()):
            self._show(offer_dialog(self.shell, found, self._become, others, self._show))
        else:
            message = (
                f"Is {isolated(name)} somebody new, or another name for {isolated(old)}? "
                "Rename keeps the scores and lifetime figures."
            )
            self._show(Dialog(self.shell, "Who is this?", message, others, self._show))

    def _ask_who(self) -> None:
        dialog = WhoDialog(
            self.shell,
            _SOMEBODY_ELSE,
            known=self._known,
            pick=self._become,
            show=self._show,
            cancel=self._show,
        )
        self._show(dialog)

    def _become(self, person: Person) -> None:
        self.shell.options.profile.people.make_usual(person, 0)
        self._rename(person.name)

    def _rename(self, name: str) -> None:
        self.shell.options = replace(self.shell.options, name=name)
        self.shell.options.profile.remember_name(name)
        self.shell.go_home()

    def back(self) -> None:
        self._draft.set(self.shell.options.profile.name)
        self._accept()

    def draw(self, canvas: Canvas) -> None:
        if isinstance(self._dialog, Overlay):
            self._dialog.draw_over(canvas, show_background, self)
        else:
            super().draw(canvas)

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
