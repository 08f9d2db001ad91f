"""The controls of one screen: which has the focus, which is under the mouse, and who gets a key."""

from collections.abc import Callable, Sequence

from p2p_arena.ui import sound
from p2p_arena.ui.drawing.canvas import Canvas
from p2p_arena.ui.drawing.typeface import width_of
from p2p_arena.ui.events import FocusLost, Input, KeyDown, Pointer, Typed, Wheel
from p2p_arena.ui.geometry import Rect
from p2p_arena.ui.theme import GAP, NOTE, STEP, WIDTH
from p2p_arena.ui.widgets.control import Control, Look
from p2p_arena.ui.widgets.field import Draft, Field
from p2p_arena.ui.widgets.scroll import ScrollBar

NO_FOCUS = "no focus"
"""As `Form.focus`: keys do nothing until Tab or a click."""

_DIRECTIONS = {"LEFT": (-1, 0), "RIGHT": (1, 0), "UP": (0, -1), "DOWN": (0, 1)}


class Form:
    """`build` lists the controls as they are now, in the order that Tab visits them."""

    def __init__(
        self, build: Callable[[], Sequence[Control]], play: Callable[[sound.Sound], None]
    ) -> None:
        self.focus = ""
        self.show_focus = True
        """The focus ring goes away while the mouse is in use."""
        self._build, self._play = build, play
        self._controls: Sequence[Control] = ()
        self._pointer: Pointer | None = None
        self._pressed = ""

    def handle(self, event: Input) -> bool:
        """Whether a control took it."""
        self._refresh()
        match event:
            case KeyDown():
                self.show_focus = True
                return self._key(event)
            case Typed(text):
                return bool((focused := self._focused) and focused.enabled and focused.write(text))
            case Pointer():
                return self._point(event)
            case Wheel(x, y, rows):
                return any(bar.rows.scroll(rows) for bar in self._bars_over(x, y))
            case FocusLost():
                self._pressed, self._pointer = "", None
        return False

    def draw(self, canvas: Canvas, now: float) -> None:
        self._refresh()
        hovered = self._hovered
        for control in self._controls:
            focused = control.id == self.focus and (self.show_focus or isinstance(control, Field))
            hover = self._pointer if control is hovered and control.enabled else None
            pressed = bool(hover) and control.id == self._pressed
            control.draw(canvas, Look(focused, hover, pressed, now))
        if (hinted := self._focused if self.show_focus else hovered) and hinted.hint:
            _draw_hint(canvas, hinted)

    @property
    def draft(self) -> Draft | None:
        """That of the field which has the focus, if one has."""
        self._refresh()
        focused = self._focused
        return focused.draft if isinstance(focused, Field) and focused.enabled else None

    def _refresh(self) -> None:
        self._controls = self._build()
        if self._focused is None and self.focus != NO_FOCUS and (choices := self._focusable):
            self.focus = choices[0].id

    @property
    def _focusable(self) -> list[Control]:
        return [control for control in self._controls if control.focusable]

    @property
    def _focused(self) -> Control | None:
        return next((control for control in self._focusable if control.id == self.focus), None)

    @property
    def _hovered(self) -> Control | None:
        if at := self._pointer:
            return next((c for c in reversed(self._controls) if c.rect.holds(at.x, at.y)), None)
        return None

    def _bars_over(self, x: float, y: float) -> list[ScrollBar]:
        bars = (control for control in self._controls if isinstance(control, ScrollBar))
        return [bar for bar in bars if bar.rows.area.holds(x, y) or bar.rect.holds(x, y)]

    def _key(self, event: KeyDown) -> bool:
        focused, choices = self._focused, self._focusable
        if focused is None:
            return event.key == "TAB" and bool(choices) and self._go(choices[0])
        if focused.enabled and focused.key(event):
            return True
        if event.key in {"ENTER", "SPACE"}:
            if focused.enabled and not event.repeat and focused.activate():
                self._play(sound.PRESS)
            return True
        if event.key == "TAB":
            index = choices.index(focused) + (-1 if event.shift else 1)
            return self._go(choices[index % len(choices)])
        return event.key in _DIRECTIONS and self._step(focused, *_DIRECTIONS[event.key])

    def _step(self, start: Control, across: int, down: int) -> bool:
        target = _nearest(start.rect, self._focusable, across, down)
        for bar in self._bars_over(*start.rect.centre) if down else ():
            leaving = not target or not bar.rows.area.holds(*target.rect.centre)
            if leaving and bar.rows.scroll(down):
                self._controls = self._build()
                return self._step(self._focused or bar, across, down)
        return target is not None and self._go(target)

    def _go(self, control: Control) -> bool:
        self.focus = control.id
        self._play(sound.MOVE)
        return True

    def _point(self, pointer: Pointer) -> bool:
        self._pointer, self.show_focus = pointer, False
        hovered = self._hovered
        if pointer.change == "press" and hovered and hovered.enabled:
            self._pressed = self.focus = hovered.id
        held = next((c for c in self._controls if c.id == self._pressed and c.enabled), None)
        if pointer.change == "release":
            self._pressed = ""
            if held and held is hovered and held.click(pointer):
                self._play(sound.PRESS)
        elif held:
            held.drag(pointer)
        return held is not None


def _nearest(start: Rect, controls: list[Control], across: int, down: int) -> Control | None:
    """The closest in that direction, and by far preferring one that is in line."""
    scored = []
    for order, control in enumerate(controls):
        rect = control.rect
        gaps = {
            (1, 0): rect.x - start.right,
            (-1, 0): start.x - rect.right,
            (0, 1): rect.y - start.bottom,
            (0, -1): start.y - rect.bottom,
        }
        aside = max(gaps[down, across], gaps[-down, -across])
        if (ahead := gaps[across, down]) >= -1 and (
            aside < 0 or not isinstance(control, ScrollBar)
        ):
            scored.append((ahead + (0 if aside < 0 else 100 + 4 * aside), order))
    return controls[min(scored)[1]] if scored else None


def _draw_hint(canvas: Canvas, control: Control) -> None:
    width, rect = min(WIDTH - 2 * GAP, width_of(control.hint, NOTE) + 2 * GAP), control.rect
    x = min(max(rect.centre[0], width / 2 + GAP), WIDTH - width / 2 - GAP)
    y = rect.y - 28 if rect.y > 48 else rect.bottom + 28
    bubble = Rect.around(round(x), y, 2 * round(width / 2), 4 * STEP)
    canvas.rect(bubble, canvas.theme.text, radius=STEP)
    canvas.label(control.hint, bubble.inset(STEP, 0), NOTE, canvas.theme.ground, "centre")
