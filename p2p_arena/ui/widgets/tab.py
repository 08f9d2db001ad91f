"""One of a row of tabs."""

from dataclasses import dataclass, replace

from p2p_arena.ui.drawing.canvas import Canvas
from p2p_arena.ui.theme import STRONG
from p2p_arena.ui.widgets.button import Button
from p2p_arena.ui.widgets.control import Look


@dataclass
class Tab(Button):
    selected: bool = False

    def draw(self, canvas: Canvas, look: Look) -> None:
        theme, rect = canvas.theme, self.rect
        canvas.rect(rect.cut_bottom(1)[0], theme.line)
        if self.selected or look.hover:
            lit = self.selected or look.pressed
            canvas.rect(rect.cut_bottom(3)[0], theme.accent if lit else theme.line, radius=1.5)
        ink = theme.text if self.selected or look.hover else theme.muted
        canvas.label(self.label, rect, STRONG, ink, "centre")
        replace(self, rect=rect.inset(4, 8)).draw_focus(canvas, look, 6)
