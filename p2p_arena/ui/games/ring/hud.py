"""What is written round the ring."""

import math
from collections.abc import Iterable
from typing import NamedTuple

from p2p_arena.games.ring.view import Power, RingView
from p2p_arena.party.text import isolated
from p2p_arena.sim.core import TICKS_PER_SECOND, Seconds
from p2p_arena.ui.drawing.canvas import Canvas
from p2p_arena.ui.drawing.emblems import draw_roundel
from p2p_arena.ui.drawing.typeface import width_of
from p2p_arena.ui.games.hud import seat_role, tag
from p2p_arena.ui.games.ring.camera import RADIUS, Camera
from p2p_arena.ui.games.ring.figures import draw_item
from p2p_arena.ui.games.scene import Scene
from p2p_arena.ui.theme import CAPTION, HEIGHT, LABEL, NOTE, PADDING, STEP, STRONG, WIDTH, Colour

FEED_SECONDS = 4
FEED_LINES = 3

_NAME_WIDTH = 214
_FEED_WIDTH = 330
_ROUNDEL_ROOM = 26
_MOST_PIPS = 5
_PIP_SPACING = 15
_LEGEND = {Power.WIDE: "Wide paddle", Power.CURVE: "Three curve shots", Power.SPLIT: "Split ball"}


class FeedLine(NamedTuple):
    at: Seconds
    text: str
    colour: Colour


def goal_text(scene: Scene[RingView], scorer: int, conceder: int) -> str:
    name = isolated(scene.name_of(conceder))
    if scorer < 0:
        return f"{name} missed a serve"
    if scorer == conceder:
        return f"{name} scored an own goal"
    return f"{isolated(scene.name_of(scorer))} scored on {name}"


def draw_hud(
    canvas: Canvas, scene: Scene[RingView], camera: Camera, feed: Iterable[FeedLine]
) -> None:
    view, theme = scene.sealed, scene.theme
    for seat, own in enumerate(view.seats):
        if own.lives:
            _draw_plate(canvas, scene, camera, seat)
    if view.shrinking:
        canvas.text("The paddles are shrinking", 64, 26, STRONG, theme.bad)
    elif view.next_ball_in is not None and not scene.over:
        seconds = math.ceil(view.next_ball_in / TICKS_PER_SECOND)
        colour = theme.accent if seconds <= 3 else theme.muted
        canvas.text(f"Another ball in {seconds}", 64, 26, LABEL, colour)
    if not scene.over and any(not view.seats[seat].lives for seat in scene.own_seats):
        canvas.text("Out, but not done:", 64, 64, STRONG, theme.accent)
        canvas.text("steer your bumper into the balls", 64, 88, NOTE)
    for row, line in enumerate(reversed([*feed])):
        if (left := FEED_SECONDS - (scene.now - line.at)) > 0:
            zoom = min(1, _FEED_WIDTH / width_of(line.text, CAPTION))
            y = HEIGHT - PADDING * (1 + row)
            canvas.text(line.text, PADDING, y, CAPTION, line.colour.fade(min(1, left)), zoom=zoom)
    canvas.sketch(_draw_legend)


def _draw_plate(canvas: Canvas, scene: Scene[RingView], camera: Camera, seat: int) -> None:
    """A name and its lives, just outside the middle of its arc."""
    view, colour, name = scene.sealed, scene.colour_of(seat), scene.name_of(seat)
    lives, role = view.seats[seat].lives, seat_role(scene, seat)
    zoom = min(1, _NAME_WIDTH / max(1, width_of(name, LABEL)))
    pips = view.most_lives if view.most_lives <= _MOST_PIPS else 0
    lives_width = pips * _PIP_SPACING or 2 * _PIP_SPACING
    role_width = width_of(role, CAPTION) + 3 * STEP + 4 if role else 0
    width = role_width + _ROUNDEL_ROOM + width_of(name, LABEL) * zoom + STEP + lives_width
    middle = scene.current.seats[seat].middle
    x, y = camera.around(middle, RADIUS + 36)
    x += width / 2 * (max(-1, min(1, 3 * math.cos(camera.direction(middle)))) - 1)
    if role:
        tag(canvas, role, x, y, colour, align="left")
    draw_roundel(canvas, scene.player_in(seat).emblem, x + role_width + 10, y, 10, colour)
    canvas.text(name, x + role_width + _ROUNDEL_ROOM, y, LABEL, colour, zoom=zoom)
    x += width - lives_width
    for pip in range(pips):
        ink = colour if pip < lives else scene.theme.line
        canvas.disc(x + (pip + 0.5) * _PIP_SPACING, y, 5.5, ink)
    if not pips:
        canvas.text(str(lives), x, y, STRONG)


def _draw_legend(canvas: Canvas) -> None:
    for row, (power, text) in enumerate(reversed(_LEGEND.items())):
        x, y = WIDTH - 184, HEIGHT - PADDING - 28 * row
        draw_item(canvas, power, x, y, 12)
        canvas.text(text, x + 20, y, NOTE, canvas.theme.muted)
