"""Buttons."""

from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass
from typing import Literal

from p2p_arena.ui.drawing.canvas import Canvas, Paint
from p2p_arena.ui.drawing.typeface import shortened, width_of
from p2p_arena.ui.theme import (
    BLACK,
    CAPTION,
    CLEAR,
    CONTROL_RADIUS,
    ROW_HEIGHT,
    STEP,
    STRONG,
    WHITE,
    Colour,
    Theme,
)
from p2p_arena.ui.widgets.control import Control, Look
from p2p_arena.ui.widgets.icons import draw_icon

_ICON_ROOM = 28


@dataclass
class Button(Control):
    label: str
    action: Callable[[], object]
    _: KW_ONLY
    style: Literal["plain", "primary", "quiet", "danger", "done"] = "plain"
    icon: str = ""
    ink: Colour | None = None
    content: Paint | None = None
    """Draws a face of its own, such as a row or a tile."""

    def activate(self) -> bool:
        self.action()
        return True

    def draw(self, canvas: Canvas, look: Look) -> None:
        fill, ink = self._colours(canvas.theme, look)
        rect = self.rect.shifted(0, 1) if look.pressed else self.rect
        if fill.alpha:
            rim = WHITE if canvas.theme.dark else canvas.theme.text
            edge = fill.mix(rim, 0.1) if self.enabled else canvas.theme.control
            # A light fill shows the same shade far more than a dark one.
            lower = fill.mix(BLACK, 0.2 * (1 - fill.green) + 0.02)
            lower = fill.mix(canvas.theme.fire, 0.2) if self.style == "primary" else lower
            shade = lower if self.enabled and not self.content else None
            canvas.rect(rect, fill, radius=CONTROL_RADIUS, bottom=shade, border=edge)
        font, (x, y) = STRONG if rect.height > ROW_HEIGHT else CAPTION, rect.centre
        label = shortened(self.label, font, rect.width - STEP - _ICON_ROOM * bool(self.icon))
        if self.icon:
            icon_x = x - (width_of(label, font) + STEP) / 2 if self.label else x
            draw_icon(canvas, self.icon, icon_x, y, ink)
            x += _ICON_ROOM / 2
        canvas.text(self.label and label, x, y, font, ink, align="centre")
        if self.content:
            self.content(canvas)
        self.draw_focus(canvas, look)

    def _colours(self, theme: Theme, look: Look) -> tuple[Colour, Colour]:
        if not self.enabled:
            return theme.panel if theme.dark else theme.control.fade(0.45), self.ink or theme.faint
        fill, ink = {
            "plain": (theme.control, theme.text),
            "primary": (theme.accent, theme.on_accent),
            "quiet": (theme.control, theme.text) if look.hover else (CLEAR, theme.muted),
            "danger": (
                (theme.control if theme.dark else theme.panel).mix(theme.bad, 0.15),
                theme.bad.mix(theme.text, 0.3),
            ),
            "done": (theme.panel.mix(theme.good, 0.22), theme.good),
        }[self.style]
        if look.pressed:
            fill = fill.mix(BLACK, 0.2)
        elif look.hover:
            fill = fill.mix(
                WHITE, 0.25 if self.style == "primary" else 0.08 if theme.dark else 0.45
            )
        return fill, self.ink or ink
