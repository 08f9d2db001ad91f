"""A keyboard on the screen, on which a gamepad types into a field."""

from collections.abc import Callable
from functools import partial

from p2p_arena.ui.drawing.canvas import Canvas
from p2p_arena.ui.events import ControllerButton, Input, KeyDown, Typed, menu_key
from p2p_arena.ui.geometry import SCREEN, Rect
from p2p_arena.ui.sound import Sound
from p2p_arena.ui.theme import CONTROL_HEIGHT, GAP, NOTE, PADDING, STEP, TITLE
from p2p_arena.ui.widgets.button import Button
from p2p_arena.ui.widgets.control import Control, Look
from p2p_arena.ui.widgets.field import Draft, Field
from p2p_arena.ui.widgets.form import Form
from p2p_arena.ui.widgets.panel import draw_panel

_ROWS = ("1234567890", "qwertyuiop", "asdfghjkl-", "zxcvbnm.:!")
_PANEL = Rect.around(*SCREEN.centre, 720, 448)
_TEXT, _REST = _PANEL.inset(PADDING).cut_top(64, GAP)
_HELP, _KEYS = _REST.cut_bottom(PADDING, STEP)


class OnScreenKeyboard:
    """It sends the events of a real keyboard, so a screen needs to know nothing of it."""

    def __init__(
        self, draft: Draft, send: Callable[[Input], None], play: Callable[[Sound], None]
    ) -> None:
        self.open = True
        self.form = Form(self.controls, play)
        self.form.focus = "g"
        self._draft, self._send = draft, send
        self._shifted = False

    @property
    def _capitals(self) -> bool:
        """At the start of a word, unless Shift says otherwise."""
        before = self._draft.text[: self._draft.selection.start]
        return (before[-1:] in ("", " ")) != self._shifted

    def controls(self) -> list[Control]:
        controls: list[Control] = []
        for index, row in enumerate(_ROWS):
            places = _KEYS.row(index, CONTROL_HEIGHT, STEP).columns(len(row), STEP)
            for key, place in zip(row, places, strict=True):
                letter = key.upper() if self._capitals else key
                controls.append(Button(key, place, letter, partial(self._type, letter)))
        shift, space, delete, done = _KEYS.row(len(_ROWS), CONTROL_HEIGHT, STEP).columns(4, STEP)
        return [
            *controls,
            Button("shift", shift, "Shift", self._shift),
            Button("space", space, "Space", partial(self._type, " ")),
            Button("delete", delete, "Delete", self._delete),
            Button("done", done, "Done", self._done, style="primary"),
        ]

    def _type(self, text: str) -> None:
        self._shifted = False
        self._send(Typed(text))

    def _shift(self) -> None:
        self._shifted = not self._shifted

    def _delete(self) -> None:
        self._send(KeyDown("BACKSPACE"))

    def _done(self) -> None:
        self.open = False
        self._send(KeyDown("ENTER"))

    def handle(self, event: Input) -> None:
        match event:
            case ControllerButton(_, "B", True) | KeyDown("ESCAPE"):
                self.open = False
            case ControllerButton(_, "START", True):
                self._done()
            case ControllerButton(_, "X", True):
                self._delete()
            case ControllerButton(_, "Y", True):
                self._type(" ")
            case ControllerButton() if key := menu_key(event):
                self.form.handle(key)
            case KeyDown() | Typed():
                # Somebody has a real keyboard after all.
                self.open = False
                self._send(event)
            case _:
                self.form.handle(event)

    def draw(self, canvas: Canvas, now: float) -> None:
        canvas.fill(SCREEN, canvas.theme.ground.fade(0.8))
        draw_panel(canvas, _PANEL, shadow=False)
        Field("", _TEXT, self._draft, self._done, font=TITLE).draw(canvas, Look(True, now=now))
        legend = "A types  ·  X deletes  ·  Y is a space  ·  Start is done  ·  B goes back"
        canvas.label(legend, _HELP, NOTE, canvas.theme.muted, "centre")
        self.form.draw(canvas, now)
