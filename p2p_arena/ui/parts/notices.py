"""What the window draws over any game: the countdown, the controls, the link and the details."""

import math
from functools import lru_cache

from p2p_arena.peer.api.snapshot import Frame, Snapshot
from p2p_arena.sim.core import Seconds
from p2p_arena.ui.drawing.canvas import Canvas
from p2p_arena.ui.drawing.typeface import width_of, wrapped
from p2p_arena.ui.games.controls_help import Lines, draw_controls, fitting, help_size
from p2p_arena.ui.geometry import Rect, ease_out
from p2p_arena.ui.theme import (
    BANNER,
    CAPTION,
    FIGURE,
    LABEL,
    MARGIN,
    NOTE,
    PADDING,
    ROW_HEIGHT,
    STEP,
    WIDTH,
    Colour,
    Theme,
)
from p2p_arena.ui.widgets.icons import draw_spinner

_GO_SECONDS = 0.6
_GOAL_LINE = 26
_SMALLEST_HELP = 0.85
_GOOD_PING, _FAIR_PING = 40, 100


def _plate(canvas: Canvas, rect: Rect, radius: float) -> None:
    canvas.rect(rect, canvas.theme.panel.fade(0.92), radius=radius, border=canvas.theme.line)


def draw_count(canvas: Canvas, count: int, age: Seconds) -> None:
    """`age` is how long this number has shown. After 1 comes a short `GO!`."""
    theme, x, y = canvas.theme, WIDTH / 2, 224
    if count:
        # It has no plate, as a player may start under it.
        left = max(0, 1 - age) * math.tau
        canvas.ring(x, y, 64, 6, theme.accent, start=-math.pi / 2 - left, sweep=left)
        zoom = 1.4 - 0.4 * ease_out(age / 0.25)
        for drop, ink in ((3, theme.ground.fade(0.5)), (0, theme.text.fade(0.85))):
            canvas.text(str(count), x, y + drop, FIGURE, ink, align="centre", zoom=zoom)
    elif age < _GO_SECONDS:
        with canvas.faded(1 - (age / _GO_SECONDS) ** 2):
            zoom = 1 + 0.4 * ease_out(age / _GO_SECONDS)
            canvas.text("GO!", x, y, BANNER, theme.accent, align="centre", zoom=zoom)


def draw_briefing(canvas: Canvas, goal: str, ink: Colour, lines: Lines, area: Rect) -> None:
    """The goal, and under it the keys, as large as the area allows."""
    theme, inner = canvas.theme, area.inset(STEP, 1)
    canvas.rect(area, theme.panel, radius=12, border=theme.line)
    words = wrapped(goal, theme.legible(LABEL), inner.width)
    heading, rest = inner.cut_top(len(words) * _GOAL_LINE)
    scale, columns = _arranged(lines, rest)
    height = ROW_HEIGHT * len(columns[0])
    spare = (rest.height - height * scale) // 2
    for index, line in enumerate(words):
        canvas.label(line, heading.shifted(0, spare).row(index, _GOAL_LINE), LABEL, ink, "centre")
    x, widths = 0.0, [help_size(column, math.inf)[0] + MARGIN for column in columns]
    with canvas.moved(rest.centre[0] - (sum(widths) - MARGIN) * scale // 2, rest.y + spare, scale):
        for column, width in zip(columns, widths, strict=True):
            draw_controls(canvas, column, Rect(x, 0, width, height))
            x += width


@lru_cache(maxsize=8)
def _arranged(lines: Lines, area: Rect) -> tuple[float, list[Lines]]:
    """In one column or two, and without the alternatives if they would make it small."""

    def in_columns(lines: Lines, count: int) -> tuple[float, list[Lines]]:
        rows = math.ceil(len(lines) / count)
        columns = [lines[n * rows : (n + 1) * rows] for n in range(count)]
        width = sum(help_size(column, math.inf)[0] + MARGIN for column in columns)
        return min(1, area.width / width, area.height / max(1, rows * ROW_HEIGHT)), columns

    for rows in range(len(lines), -1, -1):
        shown = fitting(lines, Rect(0, 0, math.inf, rows * ROW_HEIGHT))
        best = max(in_columns(shown, 1), in_columns(shown, 2), key=lambda each: each[0])
        if best[0] >= _SMALLEST_HELP:
            break
    return best


def draw_wait(canvas: Canvas, text: str, now: Seconds) -> None:
    """What holds the match up stands in its middle."""
    width = 2 * round(width_of(text, canvas.theme.legible(LABEL)) / 2) + 88
    plate = Rect.around(WIDTH / 2, 288, width, 56)
    _plate(canvas, plate, 28)
    draw_spinner(canvas, plate.x + MARGIN, plate.centre[1], now)
    canvas.text(text, plate.x + 56, plate.centre[1], LABEL)


def draw_notice(canvas: Canvas, text: str, area: Rect, ink: Colour | None = None) -> Rect:
    """At the right of the area. Returns what is left of that."""
    font = canvas.theme.legible(CAPTION if ink else NOTE)
    if not text:
        return area
    plate, rest = area.cut_right(min(area.width, 2 * round(width_of(text, font) / 2 + 10)), 4)
    _plate(canvas, plate, 12)
    canvas.label(text, plate.inset(6, 0), font, ink or canvas.theme.muted, "centre")
    return rest


def own_ping(snapshot: Snapshot) -> int | None:
    """A host has no link of its own, so it gets its slowest guest's."""
    if snapshot.hosting:
        return max(snapshot.pings.values(), default=0)
    return snapshot.pings.get(snapshot.me)


def link_quality(theme: Theme, ping: int | None) -> tuple[int, Colour]:
    """Bars out of three."""
    if ping is None:
        return 0, theme.faint
    if ping <= _GOOD_PING:
        return 3, theme.good
    return (2, theme.accent) if ping <= _FAIR_PING else (1, theme.bad)


def draw_connection(canvas: Canvas, snapshot: Snapshot) -> None:
    bars, colour = link_quality(canvas.theme, own_ping(snapshot))
    if snapshot.status != "live" or snapshot.awaited:
        bars, colour = 1, canvas.theme.bad
    for bar in range(3):
        height = 6 + 5 * bar
        rect = Rect(WIDTH - 36 + 7 * bar, 36 - height, 4, height)
        canvas.rect(rect, colour.fade(0.7) if bar < bars else canvas.theme.line, radius=1)


def draw_details(canvas: Canvas, snapshot: Snapshot, frame: Frame, frame_seconds: Seconds) -> None:
    ping = own_ping(snapshot)
    rows = {
        "Ping": "unknown" if ping is None else f"{ping} ms",
        "Preview": f"{frame.current.tick - frame.sealed.tick} ticks",
        "Tick": str(frame.sealed.tick),
        "Hash": f"{frame.sealed.hash():08x}",
        "Frame": f"{1000 * frame_seconds:.1f} ms",
    }
    plate = Rect(WIDTH - 152, 224, 144, len(rows) * PADDING + 2 * STEP)
    _plate(canvas, plate, STEP)
    for index, (name, value) in enumerate(rows.items()):
        row = plate.inset(12, STEP).row(index, PADDING)
        canvas.label(name, row, NOTE, canvas.theme.muted)
        canvas.label(value, row, CAPTION, align="right")
