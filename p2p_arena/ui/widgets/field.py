"""A line of text to edit, with a caret, a selection and the clipboard."""

import unicodedata
from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass
from typing import Protocol

from p2p_arena.party.text import plain
from p2p_arena.ui.drawing.canvas import Canvas
from p2p_arena.ui.drawing.carets import caret_at, caret_x, stretches
from p2p_arena.ui.drawing.direction import reads_right_to_left
from p2p_arena.ui.drawing.typeface import width_of
from p2p_arena.ui.events import KeyDown, Pointer
from p2p_arena.ui.geometry import Rect
from p2p_arena.ui.theme import CONTROL_RADIUS, GAP, TEXT, Font
from p2p_arena.ui.widgets.control import Control, Look

_MIRRORED = {"LEFT": "RIGHT", "RIGHT": "LEFT"}


class Clipboard(Protocol):
    def get_clipboard_text(self) -> str: ...
    def set_clipboard_text(self, text: str) -> None: ...


class Draft:
    """What a field holds. Its screen keeps it, as the field itself lasts one frame."""

    def __init__(self, clipboard: Clipboard, limit: int, text: str = "") -> None:
        self._clipboard = clipboard
        self.limit = limit
        self.scroll = 0.0
        self.set(text)

    def set(self, text: str) -> None:
        self.text = text[: self.limit]
        self.caret = self.anchor = len(self.text)

    def select_all(self) -> None:
        self.anchor, self.caret = 0, len(self.text)

    @property
    def selection(self) -> slice:
        return slice(min(self.caret, self.anchor), max(self.caret, self.anchor))

    def move(self, caret: int, *, selecting: bool = False) -> None:
        self.caret = min(max(caret, 0), len(self.text))
        if not selecting:
            self.anchor = self.caret

    def insert(self, text: str) -> None:
        """In place of the selection, as one plain line, and as much as fits."""
        before, after = self.text[: self.selection.start], self.text[self.selection.stop :]
        # Between two signs, the spaces at its ends are kept.
        text = plain(f"_{text}_")[1:-1]
        text = text if before else text.lstrip()
        before += text[: self.limit - len(before) - len(after)]
        self.text = before + after
        self.move(len(before))

    def paste(self) -> None:
        if text := plain(self._clipboard.get_clipboard_text()):
            self.insert(text)

    def edit(self, event: KeyDown) -> bool:
        selected = self.text[self.selection]
        back = self.text.rfind(" ", 0, max(0, self.caret - 1)) + 1
        on = (self.text + " ").find(" ", min(len(self.text), self.caret + 1))
        if not event.command:
            back, on = self.caret - 1, self.caret + 1
        if reads_right_to_left(self.text):
            event = event._replace(key=_MIRRORED.get(event.key, event.key))
        match event:
            case KeyDown("V", command=True) | KeyDown("INSERT", shift=True):
                self.paste()
            case KeyDown("A", command=True):
                self.select_all()
            case KeyDown("C" | "X", command=True) if selected:
                self._clipboard.set_clipboard_text(selected)
                if event.key == "X":
                    self.insert("")
            case KeyDown("BACKSPACE" | "DELETE"):
                if not selected:
                    self.move(back if event.key == "BACKSPACE" else on, selecting=True)
                self.insert("")
            case KeyDown("LEFT" | "RIGHT", shift=False) if selected:
                self.move(self.selection.start if event.key == "LEFT" else self.selection.stop)
            case KeyDown("LEFT" | "RIGHT" | "HOME" | "END"):
                before = self.caret
                places = {"LEFT": back, "RIGHT": on, "HOME": 0, "END": len(self.text)}
                self.move(places[event.key], selecting=event.shift)
                # At either end, a fresh press of an arrow goes on to the next control.
                return self.caret != before or event.repeat or event.shift
            case _:
                return False
        return True


@dataclass
class Field(Control):
    draft: Draft
    submit: Callable[[], object]
    _: KW_ONLY
    placeholder: str = ""
    font: Font = TEXT

    @property
    def _inner(self) -> Rect:
        return self.rect.inset(GAP, 0)

    def activate(self) -> bool:
        self.submit()
        return True

    def click(self, pointer: Pointer) -> bool:
        return False

    def drag(self, pointer: Pointer) -> bool:
        reach = pointer.x - self._inner.x + self.draft.scroll
        caret = caret_at(self.draft.text, self.font, reach)
        self.draft.move(caret, selecting=pointer.change == "move")
        return True

    def key(self, event: KeyDown) -> bool:
        return event.key == "SPACE" or self.draft.edit(event)

    def write(self, text: str) -> bool:
        if plain(text) or (text and unicodedata.category(text[0]) == "Zs"):
            self.draft.insert(text)
        return True

    def draw(self, canvas: Canvas, look: Look) -> None:
        theme, draft, inner, font = canvas.theme, self.draft, self._inner, self.font
        editing = look.focused and self.enabled
        edge = theme.accent if editing else theme.faint if look.hover else theme.line
        canvas.rect(
            self.rect, theme.field, radius=CONTROL_RADIUS, border=edge, border_width=1 + editing
        )
        caret = caret_x(draft.text, font, draft.caret)
        overflow = max(0, width_of(draft.text, font) - inner.width)
        draft.scroll = min(max(draft.scroll, caret - inner.width), caret, overflow)
        x, y, height = inner.x - draft.scroll, inner.centre[1], font.size * 1.15
        with canvas.clipped(inner.inset(-2, 0)):
            if editing and draft.caret != draft.anchor:
                for left, right in stretches(draft.text, font, draft.selection):
                    middle = x + (left + right) / 2
                    canvas.box(middle, y, right - left, height, theme.accent.fade(0.3))
            if draft.text:
                canvas.text(draft.text, x, y, font, theme.text if self.enabled else theme.faint)
            else:
                canvas.label(self.placeholder, inner, font, theme.faint)
            if editing and look.now % 1 < 0.6:
                canvas.box(round(x + caret), y, 2, height, theme.accent)
