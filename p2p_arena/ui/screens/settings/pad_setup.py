"""Setting a gamepad up, by pressing each of its buttons when it is asked for."""

from collections.abc import Callable

from p2p_arena.ui import sound
from p2p_arena.ui.drawing.canvas import Canvas
from p2p_arena.ui.events import ControllerButton, Input, RawPad
from p2p_arena.ui.geometry import Rect
from p2p_arena.ui.parts.dialog import Answer, Dialog
from p2p_arena.ui.shell import Shell
from p2p_arena.ui.theme import CONTROL_HEIGHT, GAP, NOTE, STEP, TITLE

_WAYS = ("UP", "DOWN", "LEFT", "RIGHT")
STEPS = (
    *((way, f"Push the left stick {way.lower()}") for way in _WAYS),
    *((way, f"Press {way.lower()} on the cross") for way in _WAYS),
    ("A", "Press the bottom button (A)"),
    ("B", "Press the right button (B)"),
    ("X", "Press the left button (X)"),
    ("Y", "Press the top button (Y)"),
    ("LB", "Press the left shoulder (LB)"),
    ("RB", "Press the right shoulder (RB)"),
    ("LT", "Pull the left trigger (LT)"),
    ("RT", "Pull the right trigger (RT)"),
    ("BACK", "Press Back or Select"),
    ("START", "Press Start or Options"),
)
SETTLING_SECONDS = 0.2


class PadSetup(Dialog):
    """A control counts once it has been pressed and let go, and the pad is still."""

    width = 560.0

    def __init__(self, shell: Shell, close: Callable[[], object]) -> None:
        answers = [Answer("It has none: skip", self._advance), Answer("Cancel", close)]
        super().__init__(shell, "Set up a gamepad", "", answers, close)
        self._close = close
        self._step = 0
        self._model: str | None = None
        """Of the first pad to answer."""
        self._buttons: dict[str, str] = {}
        self._pressed: list[RawPad] = []
        self._held: set[RawPad] = set()
        self._moved_at = shell.now
        self._taken = False

    def handle(self, event: Input) -> None:
        if isinstance(event, RawPad) and self._model in {None, event.model}:
            self._take(event)
        elif not isinstance(event, ControllerButton):
            super().handle(event)

    def _take(self, event: RawPad) -> None:
        self._moved_at, press = self.shell.now, event._replace(down=True)
        if not event.down:
            self._held.discard(press)
            return
        # A trigger rests at its low end, so being pulled looks like leaving a press there.
        if event.source.endswith("+"):
            rest = event._replace(source=f"{event.source[:-1]}-")
            self._pressed = [each for each in self._pressed if each != rest]
        self._pressed.append(press)
        self._held.add(press)

    def update(self) -> None:
        done = [each for each in self._pressed if each not in self._held]
        if not done or self.shell.now - self._moved_at < SETTLING_SECONDS:
            return
        fresh = [each for each in done if each.source not in self._buttons]
        self._pressed, self._taken = [], not fresh
        if fresh:
            self._model, self._buttons[fresh[0].source] = fresh[0].model, STEPS[self._step][0]
            self.shell.speaker.play(sound.PRESS)
            self._advance()

    def _advance(self) -> None:
        self._pressed, self._taken = [], False
        if self._step + 1 < len(STEPS):
            self._step += 1
            return
        self._close()
        if self._model is not None:
            self.shell.gamepads.remap(self._model, self._buttons)
            self.shell.toast("The gamepad is set up")

    def body_height(self) -> float:
        return 2 * CONTROL_HEIGHT + GAP

    def paint_body(self, canvas: Canvas, area: Rect) -> None:
        theme = canvas.theme
        ask, rest = area.cut_top(CONTROL_HEIGHT + STEP)
        bar, note = rest.cut_bottom(STEP, STEP)
        canvas.label(STEPS[self._step][1], ask, TITLE, theme.accent, "centre")
        words = "That one is taken. Try another." if self._taken else "Then let it go."
        canvas.label(words, note, NOTE, theme.muted, "centre")
        for step, cell in enumerate(bar.columns(len(STEPS), 4)):
            canvas.rect(cell, theme.accent if step < self._step else theme.line, radius=2)
