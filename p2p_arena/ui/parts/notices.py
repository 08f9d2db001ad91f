"""What the window draws over any game: the countdown, the controls, the link and the details."""

import math

from p2p_arena.peer.api.snapshot import Frame, Snapshot
from p2p_arena.sim.core import Seconds
from p2p_arena.ui.drawing.canvas import Canvas
from p2p_arena.ui.drawing.typeface import width_of
from p2p_arena.ui.games.controls_help import Lines, draw_controls, help_size
from p2p_arena.ui.geometry import Rect, ease_out
from p2p_arena.ui.theme import (
    BANNER,
    CAPTION,
    FIGURE,
    GAP,
    HEIGHT,
    LABEL,
    MARGIN,
    NOTE,
    PADDING,
    PANEL_RADIUS,
    ROW_HEIGHT,
    STEP,
    WIDTH,
    Colour,
    Theme,
)
from p2p_arena.ui.widgets.icons import draw_spinner

_GO_SECONDS = 0.6
_BRIEFING_WIDTH = 1040
_NOTICE_WIDTH = 480
_GOOD_PING, _FAIR_PING = 40, 100


def _plate(canvas: Canvas, rect: Rect, radius: float) -> None:
    canvas.rect(rect, canvas.theme.panel.fade(0.92), radius=radius, border=canvas.theme.line)


def draw_count(canvas: Canvas, count: int, age: Seconds) -> None:
    """`age` is how long this number has shown. After 1 comes a short `GO!`."""
    theme, x, y = canvas.theme, WIDTH / 2, 224
    if count:
        _plate(canvas, Rect.around(x, y, 128, 128), 64)
        left = max(0, 1 - age) * math.tau
        canvas.ring(x, y, 64, 6, theme.accent, start=-math.pi / 2 - left, sweep=left)
        zoom = 1.4 - 0.4 * ease_out(age / 0.25)
        canvas.text(str(count), x, y, FIGURE, align="centre", zoom=zoom)
    elif age < _GO_SECONDS:
        with canvas.faded(1 - (age / _GO_SECONDS) ** 2):
            zoom = 1 + 0.4 * ease_out(age / _GO_SECONDS)
            canvas.text("GO!", x, y, BANNER, theme.accent, align="centre", zoom=zoom)


def draw_briefing(canvas: Canvas, goal: str, lines: Lines, clearance: float) -> None:
    width, height = help_size(lines, _BRIEFING_WIDTH)
    across = 2 * round(max(width, width_of(goal, LABEL)) / 2 + MARGIN)
    down = height + ROW_HEIGHT + 2 * GAP
    panel = Rect((WIDTH - across) / 2, HEIGHT - clearance - down, across, down)
    _plate(canvas, panel, PANEL_RADIUS)
    heading, rest = panel.inset(GAP).cut_top(ROW_HEIGHT)
    canvas.label(goal, heading, LABEL, align="centre")
    draw_controls(canvas, lines, Rect((WIDTH - width) // 2, rest.y, _BRIEFING_WIDTH, height))


def draw_notice(canvas: Canvas, text: str, waiting: bool, area: Rect, now: Seconds) -> None:
    """What holds the match up stands in its middle, and anything else in the message area."""
    if waiting:
        width = 2 * round(width_of(text, LABEL) / 2) + 88
        plate = Rect.around(WIDTH / 2, 288, width, 56)
        _plate(canvas, plate, 28)
        draw_spinner(canvas, plate.x + MARGIN, plate.centre[1], now)
        canvas.text(text, plate.x + 56, plate.centre[1], LABEL)
    elif text:
        width = min(_NOTICE_WIDTH, 2 * round(width_of(text, NOTE) / 2 + GAP))
        plate = area.cut_bottom(PADDING)[0].cut_right(width)[0].overlap(area)
        _plate(canvas, plate, 12)
        canvas.label(text, plate.inset(STEP, 0), NOTE, canvas.theme.muted, "centre")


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
