"""The area with its sections and names, before a raffle and during one."""

import math

from p2p_arena.games.lineup import Lineup
from p2p_arena.games.roulette.view import RouletteView
from p2p_arena.sim.core import Seconds
from p2p_arena.ui.drawing.backgrounds import paint_background
from p2p_arena.ui.drawing.canvas import Canvas
from p2p_arena.ui.games.hud import tag
from p2p_arena.ui.games.roulette.labels import Labels, shown_names
from p2p_arena.ui.games.roulette.layout import (
    AREA,
    BORDER_WIDTH,
    BOX,
    FOOTER_Y,
    HEADER_Y,
    STAGE,
    shortest,
    strips,
    zoom,
)
from p2p_arena.ui.games.roulette.marks import entry_colour
from p2p_arena.ui.games.roulette.odds import Odds
from p2p_arena.ui.geometry import Rect
from p2p_arena.ui.theme import (
    NOTE,
    PADDING,
    PANEL_RADIUS,
    STEP,
    STRONG,
    TITLE,
    WHITE,
)

_FLASH_SECONDS = 0.5
_NAME_FADE_RATE = 12


class Board:
    def __init__(self) -> None:
        self.hit_at: dict[int, Seconds] = {}
        """By entry."""
        self._entries: list[int] = []
        self._labels = Labels()
        self._drawn_at = -math.inf
        self._prepared = 0
        self._counting = False

    def draw(
        self,
        canvas: Canvas,
        view: RouletteView,
        lineup: Lineup,
        now: Seconds,
        turned: float = 0,
        shuffled: float = 1,
    ) -> None:
        """`turned` is the view's own, between ticks. At `shuffled` 0 the seats follow the list."""
        scale, theme = zoom(view), canvas.theme
        names = [lineup.names[entry] for entry in view.entries]
        colours = [entry_colour(theme, lineup, entry) for entry in view.entries]
        for entry, at in list(self.hit_at.items()):
            if 0 <= now - at < _FLASH_SECONDS and entry in view.entries:
                name = view.entries.index(entry)
                colours[name] = theme.text.mix(colours[name], (now - at) / _FLASH_SECONDS)
            else:
                del self.hit_at[entry]
        gap = 0 if len(view.owners) == 1 else 3 if len(view.owners) <= 60 else 1
        middles, shifts, radius = {}, {}, min(gap, 2)
        for name, start, end in zip(view.owners, view.bounds, view.bounds[1:], strict=False):
            start, length = (start - view.turned) * scale, (end - start) * scale
            shift = turned * scale
            if shuffled < 1:
                shift += shortest(name * length - start) * (1 - shuffled)
            middles[name], shifts[name] = start + length / 2, shift
            for strip in strips(start + shift, length, gap):
                canvas.rect(strip, colours[name], radius=radius)

        shown = {name: middles[name] for name in shown_names(view)}
        passed = now - self._drawn_at if now >= self._drawn_at else math.inf
        if view.entries != self._entries:
            self._entries, self._prepared = view.entries, 0
        if (view.countdown_ticks > 0) != self._counting:
            self._labels, self._counting = Labels(), view.countdown_ticks > 0
        self._labels.follow(shown, len(view.owners), passed)
        self._drawn_at = now
        if self._prepared < len(names):
            self._labels.prepare(canvas, names[self._prepared])
            self._prepared += 1
        # Names cross each other in mid-shuffle, where they could not be read.
        with canvas.faded(max(0, 1 - _NAME_FADE_RATE * min(shuffled, 1 - shuffled))):
            for name, place in self._labels.places.items() if view.winner is None else ():
                health, shift = (view.health[name], view.full_health[name]), shifts[name]
                section = middles[name] + shift
                self._labels.draw(
                    canvas, names[name], place + shift, section, health, colours[name]
                )


def show_ground(canvas: Canvas) -> None:
    canvas.layer("roulette", None, _paint_ground)


def _paint_ground(canvas: Canvas) -> None:
    theme, (x, y) = canvas.theme, AREA.centre
    paint_background(canvas)
    canvas.rect(AREA.inset(-BORDER_WIDTH).shifted(0, STEP), canvas.theme.shadow, radius=8, soft=56)
    canvas.rect(AREA.inset(-BORDER_WIDTH), theme.panel, radius=2)
    canvas.rect(AREA, theme.field)
    with canvas.clipped(AREA):
        canvas.glow(x, y, 520, theme.haze[0].fade(0.2))
        for across in range(40, int(AREA.width), 40):
            for down in range(40, int(AREA.height), 40):
                canvas.disc(AREA.x + across, AREA.y + down, 1.2, theme.line.fade(0.7))
    canvas.rect(BOX.shifted(0, STEP), canvas.theme.shadow, radius=PANEL_RADIUS, soft=40)
    canvas.rect(BOX, WHITE, radius=PANEL_RADIUS)


def draw_captions(canvas: Canvas, odds: Odds, remark: str = "") -> None:
    theme, x = canvas.theme, AREA.centre[0]
    canvas.text("Logo roulette", x, HEADER_Y, TITLE, align="centre")
    status, room = f"{odds.words} {remark}".strip(), STAGE.width - 2 * STEP
    canvas.text(status, x, FOOTER_Y, NOTE, theme.muted, align="centre", width=room)
    if odds.tag:
        tag(canvas, odds.tag, STAGE.right - PADDING, HEADER_Y, theme.accent, align="right")


def draw_message(canvas: Canvas, text: str) -> None:
    """Under the logo's place at the centre."""
    line = Rect.around(AREA.centre[0], AREA.centre[1] + 88, AREA.width - 2 * PADDING, PADDING)
    canvas.label(text, line, STRONG, canvas.theme.muted, "centre")
