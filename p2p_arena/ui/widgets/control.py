"""What a form knows about any control."""

from abc import ABC, abstractmethod
from dataclasses import KW_ONLY, dataclass
from typing import NamedTuple

from p2p_arena.ui.drawing.canvas import Canvas
from p2p_arena.ui.events import KeyDown, Pointer
from p2p_arena.ui.geometry import Rect
from p2p_arena.ui.theme import CLEAR, CONTROL_RADIUS


class Look(NamedTuple):
    focused: bool = False
    hover: Pointer | None = None
    pressed: bool = False
    now: float = 0


@dataclass
class Control(ABC):
    id: str
    """The same from frame to frame: the focus follows it."""
    rect: Rect
    _: KW_ONLY
    enabled: bool = True
    hint: str = ""
    """Shown on hover and focus. A disabled control says why here."""

    @property
    def focusable(self) -> bool:
        return self.enabled or bool(self.hint)

    @abstractmethod
    def draw(self, canvas: Canvas, look: Look) -> None: ...

    def activate(self) -> bool:
        """Enter or Space. Like each of these, it returns whether it did anything."""
        return False

    def click(self, pointer: Pointer) -> bool:
        """The button went down and up on it."""
        return self.activate()

    def drag(self, pointer: Pointer) -> bool:
        """The button went down on it, or the mouse has moved since."""
        return False

    def key(self, event: KeyDown) -> bool:
        """A key that it leaves alone may move the focus."""
        return False

    def write(self, text: str) -> bool:
        return False

    def draw_focus(self, canvas: Canvas, look: Look, radius: float = CONTROL_RADIUS) -> None:
        if look.focused:
            ring, colour = self.rect.inset(-4), canvas.theme.text
            canvas.rect(ring, CLEAR, radius=radius + 4, border=colour, border_width=2)
