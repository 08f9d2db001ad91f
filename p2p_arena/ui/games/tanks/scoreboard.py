"""The bar above the field: a badge for each tank around the clock, and under them the kill feed."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

from p2p_arena.games.tanks.view import Tank, TanksView
from p2p_arena.sim.core import TICK_SECONDS, Seconds, Tick
from p2p_arena.ui.drawing.canvas import Canvas
from p2p_arena.ui.drawing.emblems import draw_emblem
from p2p_arena.ui.drawing.typeface import width_of, wrapped
from p2p_arena.ui.games.presentation import Areas
from p2p_arena.ui.games.tanks.board import FIELD
from p2p_arena.ui.games.tanks.figures import draw_shell
from p2p_arena.ui.geometry import Rect
from p2p_arena.ui.theme import (
    CAPTION,
    CONTROL_HEIGHT,
    CONTROL_RADIUS,
    NOTE,
    PADDING,
    ROW_HEIGHT,
    STEP,
    STRONG,
    TITLE,
    WIDTH,
    Colour,
)
from p2p_arena.ui.widgets.icons import draw_heart

BAR = Rect(0, 0, WIDTH, FIELD.y)
FEED = Rect(STEP, BAR.bottom - PADDING - 2, WIDTH - 2 * STEP, PADDING)
FEED_LINES = 3
AREAS = Areas(FEED, FEED.cut_right(480)[0], BAR.inset(ROW_HEIGHT + 4, 0), None)
FEED_NAME_WIDTH = 13 * STEP

_HEART_SCALE = 1.2
_CLOCK_WIDTH = 13 * STEP
_WIDEST_BADGE = 36 * STEP
_ROOMY_BADGE = 28 * STEP
_FEED_SECONDS = 4
_FEED_WIDTH = WIDTH / 2 - 11 * STEP
_HURRY_SECONDS = 10

DrawSign = Callable[[Canvas, int, float, float, float], None]
"""Draws a power-up or a weapon at a point, in a size."""


class Kill(NamedTuple):
    at: Seconds
    shooter: int
    victim: int
    weapon: int


class Badge(NamedTuple):
    name: str
    role: str
    own: bool
    colour: Colour
    emblem: int
    out: bool
    score: int
    most: int
    """How many marks the score has, filled or not. With 0 it is a number."""
    hearts: bool
    note: str
    """Shown where there is room."""
    power: int


def reload_fraction(tank: Tank) -> float:
    """How much of a reload is done. A power-up can change its length half way."""
    return max(0, 1 - tank.cannon_ticks / tank.traits.reload_ticks)


def sides_of(view: TanksView, most: int) -> tuple[list[int], list[int]]:
    """The seats to the left of the clock and to its right. Each team has a side, if it fits."""
    tanks = sorted(view.tanks, key=lambda tank: tank.side)
    on_left = sum(tank.side == tanks[0].side for tank in tanks)
    if not view.rules.teams or max(on_left, len(tanks) - on_left) > most:
        on_left = (len(tanks) + 1) // 2
    seats = [tank.seat for tank in tanks]
    return seats[:on_left], seats[on_left:]


def badge_places(left: Sequence[int], right: Sequence[int]) -> dict[int, Rect]:
    room = (WIDTH - _CLOCK_WIDTH) / 2 - CONTROL_HEIGHT + STEP
    pitch = min(_WIDEST_BADGE, room // max(len(left), len(right)))
    places = {}
    for index, seat in enumerate((*left, *right), -len(left)):
        beside_clock = _CLOCK_WIDTH / 2 if index >= 0 else STEP - _CLOCK_WIDTH / 2
        places[seat] = Rect(WIDTH / 2 + index * pitch + beside_clock, 4, pitch - STEP, 48)
    return places


def name_width(badge: Rect) -> float:
    """It leaves room for a power-up, and where there is space for a role."""
    return badge.width - (90 if badge.width >= _ROOMY_BADGE else 46)


def draw_badge_ground(canvas: Canvas, badge: Badge, rect: Rect, hurt: float) -> None:
    theme, colour = canvas.theme, badge.colour
    canvas.rect(
        rect,
        theme.panel.mix(colour, 0 if badge.out else 0.2).mix(theme.bad, 0.6 * hurt),
        bottom=theme.panel,
        radius=CONTROL_RADIUS,
        border=colour if badge.own else colour.fade(0.3),
        border_width=2 if badge.own else 1,
    )


def draw_badge(canvas: Canvas, badge: Badge, rect: Rect, draw_sign: DrawSign) -> None:
    theme, roomy = canvas.theme, rect.width >= _ROOMY_BADGE
    left, right, top, low = rect.x + 10, rect.right - 10, rect.y + 14, rect.bottom - 14
    name_ends = right
    if badge.power:
        draw_sign(canvas, badge.power, right - 3, top + 1, 20)
        name_ends -= 20
    if roomy and badge.role:
        canvas.text(badge.role, name_ends, top, CAPTION, theme.muted, align="right")
    draw_emblem(canvas, badge.emblem, left + 4, top, 6, badge.colour)
    canvas.text(badge.name, left + 14, top, CAPTION, badge.colour)
    _draw_score(canvas, badge, left, low, room=5 if roomy else 3 if badge.hearts else 4)
    if roomy or (badge.out and badge.hearts):
        x = right - (0 if badge.out else 48)
        canvas.text(badge.note, x, low, NOTE, theme.muted, align="right")


def _draw_score(canvas: Canvas, badge: Badge, x: float, y: float, room: int) -> None:
    if badge.hearts and badge.out:
        canvas.text("OUT", x, y, CAPTION, badge.colour)
    elif 0 < badge.most <= room:
        for mark in range(badge.most):
            ink = badge.colour if mark < badge.score else canvas.theme.line
            if badge.hearts:
                draw_heart(canvas, x + 8 + 19 * mark, y, ink, _HEART_SCALE)
            else:
                canvas.disc(x + 6 + 16 * mark, y, 6, ink)
    elif badge.hearts:
        draw_heart(canvas, x + 8, y, badge.colour, _HEART_SCALE)
        canvas.text(str(badge.score), x + 21, y, CAPTION)
    else:
        width = canvas.text(str(badge.score), x, y, STRONG)
        canvas.text(
            f"/{badge.most}" * bool(badge.most), x + width + 2, y + 1, NOTE, canvas.theme.muted
        )


def draw_ammo(
    canvas: Canvas, ammo: int, magazine: int, reloaded: float | None, badge: Rect
) -> None:
    area = Rect(badge.right - 46, badge.bottom - 20, 36, 14)
    theme, y = canvas.theme, area.centre[1]
    if reloaded is not None:
        bar = area.inset(0, 4)
        canvas.rect(bar, theme.line, radius=3)
        canvas.rect(bar.cut_left(bar.width * reloaded)[0], theme.accent, radius=3)
        return
    if magazine > 4:
        draw_shell(canvas, area.right - 3, y, area.height, theme.text)
        canvas.text(str(ammo), area.right - 11, y, CAPTION, align="right")
        return
    for shell in range(magazine):
        x = area.right - 3 - 9 * (magazine - 1 - shell)
        draw_shell(canvas, x, y, area.height, theme.text if shell < ammo else theme.line)


def clock_y(canvas: Canvas) -> float:
    """On the TV, the note under it takes two lines."""
    return 17 if canvas.theme.for_tv else 28


def draw_time(canvas: Canvas, played: Tick, limit: Tick) -> None:
    """What is left of the limit, or with none what has been played."""
    seconds = math.ceil(max(0, limit - played) * TICK_SECONDS) if limit else played // 60
    colour = canvas.theme.bad if limit and seconds <= _HURRY_SECONDS else canvas.theme.text
    canvas.text(
        f"{seconds // 60}:{seconds % 60:02}",
        WIDTH / 2,
        clock_y(canvas),
        TITLE,
        colour,
        align="centre",
    )


def draw_note(canvas: Canvas, text: str, alarm: Seconds | None = None) -> None:
    """Under the clock. With the time as `alarm`, it pulses."""
    theme, font, ink = canvas.theme, NOTE, canvas.theme.muted
    if alarm is not None:
        font, ink = CAPTION, theme.bad.fade(0.75 + 0.25 * math.sin(alarm * 8))
    lines = wrapped(text, theme.legible(font), 132)
    for index, line in enumerate(lines):
        y = (58 - 10 * (len(lines) - 1) if theme.for_tv else FEED.centre[1]) + 21 * index
        canvas.text(line, WIDTH / 2, y, font, ink, align="centre")


def draw_team_scores(canvas: Canvas, scores: Sequence[int]) -> None:
    x, y, (first, second) = WIDTH / 2, FEED.centre[1], canvas.theme.teams
    canvas.text(str(scores[0]), x - STEP, y, STRONG, first, align="right")
    canvas.text(":", x, y - 1, CAPTION, canvas.theme.muted, align="centre")
    canvas.text(str(scores[1]), x + STEP, y, STRONG, second)


def draw_feed(
    canvas: Canvas,
    kills: Sequence[Kill],
    now: Seconds,
    seats: Sequence[tuple[str, Colour]],
    draw_sign: DrawSign,
) -> None:
    """The newest is on the left, and as many follow as fit."""
    x, y = FEED.x + STEP, FEED.centre[1]
    for at, shooter, victim, weapon in reversed(kills):
        cause = "Own goal" if shooter == victim else "Caught outside"
        by, colour = seats[shooter] if 0 <= shooter != victim else (cause, canvas.theme.muted)
        whom = seats[victim][0]
        width = width_of(by, CAPTION) + width_of(whom, CAPTION) + 4 * STEP
        if not 0 <= now - at < _FEED_SECONDS or x + width > _FEED_WIDTH:
            return
        between = x + canvas.text(by, x, y, CAPTION, colour) + 2 * STEP
        draw_sign(canvas, weapon, between, y, 20)
        canvas.text(whom, between + 2 * STEP, y, CAPTION, seats[victim][1])
        x += width + 3 * STEP
