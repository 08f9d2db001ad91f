"""Lists that are longer than their place: which rows show, and the bar that moves them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeVar

from p2p_arena.ui.drawing.canvas import Canvas
from p2p_arena.ui.events import KeyDown, Pointer
from p2p_arena.ui.geometry import Rect
from p2p_arena.ui.theme import GAP, STEP
from p2p_arena.ui.widgets.control import Control, Look

Item = TypeVar("Item")


class Rows:
    """A list's place and how far it is scrolled. Its screen keeps it."""

    def __init__(self, area: Rect, height: float, gap: float = 0, *, follow: bool = False) -> None:
        """With `follow`, a list that is at its end stays there as it grows."""
        self.area = area
        self.room = int((area.height + gap) // (height + gap))
        self.first = self.hidden = 0
        self._height, self._gap, self._follow = height, gap, follow

    def place(self, items: Sequence[Item]) -> list[tuple[Item, Rect]]:
        following = self._follow and self.first == self.hidden
        self.hidden = max(0, len(items) - self.room)
        self.first = self.hidden if following else min(self.first, self.hidden)
        shown = enumerate(items[self.first : self.first + self.room])
        return [(item, self.area.row(index, self._height, self._gap)) for index, item in shown]

    def scroll(self, rows: int) -> bool:
        before, self.first = self.first, min(max(self.first + rows, 0), self.hidden)
        return self.first != before

    def bar(self, name: str) -> "list[Control]":
        """Just right of the list, if it needs one."""
        track = Rect(self.area.right + STEP / 2, self.area.y, GAP, self.area.height)
        return [ScrollBar(name, track, self)] if self.hidden else []


@dataclass
class ScrollBar(Control):
    rows: Rows

    @property
    def _thumb_height(self) -> float:
        return max(2 * GAP, self.rect.height * self.rows.room / (self.rows.room + self.rows.hidden))

    def key(self, event: KeyDown) -> bool:
        page = self.rows.room
        steps = {"UP": -1, "DOWN": 1, "PAGEUP": -page, "PAGEDOWN": page}
        return self.rows.scroll(steps.get(event.key, 0))

    def drag(self, pointer: Pointer) -> bool:
        travel = max(1, self.rect.height - self._thumb_height)
        fraction = (pointer.y - self.rect.y - self._thumb_height / 2) / travel
        return self.rows.scroll(round(fraction * self.rows.hidden) - self.rows.first)

    def draw(self, canvas: Canvas, look: Look) -> None:
        theme, track = canvas.theme, self.rect.inset(5, 0)
        canvas.rect(track, theme.field, radius=3)
        down = (track.height - self._thumb_height) * self.rows.first / max(1, self.rows.hidden)
        colour = theme.accent if look.focused else theme.muted if look.hover else theme.faint
        canvas.rect(track.cut_top(self._thumb_height)[0].shifted(0, down), colour, radius=3)
