"""One of a few values, or a number in a range, between two arrows."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from p2p_arena.ui.drawing.canvas import Canvas
from p2p_arena.ui.events import KeyDown, Pointer
from p2p_arena.ui.theme import CONTROL_RADIUS, LABEL, STEP
from p2p_arena.ui.widgets.control import Control, Look
from p2p_arena.ui.widgets.icons import draw_icon

Choice = TypeVar("Choice")

_ARROW_WIDTH = 4 * STEP


def spoken(value: object) -> str:
    if isinstance(value, bool):
        return "On" if value else "Off"
    return str(value).replace("_", " ").capitalize()


@dataclass
class Stepper(Control, Generic[Choice]):
    """A range stops at its ends, and other choices go round. Shift steps a range by ten."""

    value: Choice
    choices: Sequence[Choice]
    change: Callable[[Choice], object]
    wording: Callable[[Choice], str] = spoken

    def _neighbour(self, steps: int) -> Choice:
        index = self.choices.index(self.value) + steps if self.value in self.choices else 0
        if isinstance(self.choices, range):
            index = min(max(index, 0), len(self.choices) - 1)
        return self.choices[index % len(self.choices)]

    def _step(self, steps: int) -> bool:
        neighbour = self._neighbour(steps)
        if neighbour != self.value:
            self.change(neighbour)
        return neighbour != self.value

    def _way(self, pointer: Pointer) -> int:
        return -1 if pointer.x < self.rect.centre[0] else 1

    def activate(self) -> bool:
        return self._step(1)

    def click(self, pointer: Pointer) -> bool:
        return self._step(self._way(pointer))

    def key(self, event: KeyDown) -> bool:
        if way := {"LEFT": -1, "RIGHT": 1}.get(event.key):
            self._step(way * (10 if event.shift and isinstance(self.choices, range) else 1))
        return bool(way)

    def draw(self, canvas: Canvas, look: Look) -> None:
        theme, rect = canvas.theme, self.rect
        ground = theme.field if self.enabled else theme.field.fade(0.45)
        canvas.rect(
            rect, ground, radius=CONTROL_RADIUS, border=theme.line if self.enabled else None
        )
        arrows = {-1: rect.cut_left(_ARROW_WIDTH)[0], 1: rect.cut_right(_ARROW_WIDTH)[0]}
        for way, arrow in arrows.items() if self.enabled else ():
            possible = self._neighbour(way) != self.value
            if possible and look.hover and self._way(look.hover) == way:
                lit = theme.panel if look.pressed else theme.control
                canvas.rect(arrow.inset(3), lit, radius=CONTROL_RADIUS - 3)
            colour = theme.accent if possible else theme.line
            draw_icon(canvas, "left" if way < 0 else "right", *arrow.centre, colour)
        canvas.label(self.wording(self.value), rect.inset(_ARROW_WIDTH, 0), LABEL, align="centre")
        self.draw_focus(canvas, look)
