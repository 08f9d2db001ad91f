"""The HUD: a card for each tank around the clock, and the kill feed."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from p2p_arena.games.tanks.view import Tank, TanksView
from p2p_arena.sim.core import TICK_SECONDS, Seconds
from p2p_arena.ui.drawing.canvas import Align, Canvas
from p2p_arena.ui.drawing.typeface import shortened, width_of
from p2p_arena.ui.games.hud import seat_role
from p2p_arena.ui.games.scene import Scene
from p2p_arena.ui.games.tanks.figures import draw_power, draw_shell
from p2p_arena.ui.games.tanks.ground import FIELD
from p2p_arena.ui.geometry import Rect, ease_out
from p2p_arena.ui.theme import (
    CAPTION,
    CONTROL_HEIGHT,
    CONTROL_RADIUS,
    NOTE,
    PADDING,
    STEP,
    TITLE,
    WIDTH,
    Colour,
)
from p2p_arena.ui.widgets.icons import draw_heart
from p2p_arena.ui.wording import counted

BAR = Rect(0, 0, WIDTH, FIELD.y)
FEED_LINES = 3

_HEART_SCALE = 1.3
_CLOCK_WIDTH = 13 * STEP
_WIDEST_CARD = 36 * STEP
_ROOMY_CARD = 28 * STEP
_FEED_SECONDS = 4
_FEED_NAME_WIDTH = 16 * STEP
_HURRY_SECONDS = 10


class Kill(NamedTuple):
    at: Seconds
    shooter: int
    victim: int


def reload_share(tank: Tank) -> float:
    """How much of a reload is done. A power-up can change its length half way."""
    return max(0, 1 - tank.cannon_ticks / tank.traits.reload_ticks)


def card_places(view: TanksView) -> dict[int, Rect]:
    """By seat. Each team has its own side of the clock, if it fits there."""
    tanks = sorted(view.tanks, key=lambda tank: tank.side)
    on_left = sum(tank.side == tanks[0].side for tank in tanks)
    if not view.rules.teams or max(on_left, len(tanks) - on_left) > 4:
        on_left = (len(tanks) + 1) // 2
    room = (WIDTH - _CLOCK_WIDTH) / 2 - CONTROL_HEIGHT + STEP
    pitch = min(_WIDEST_CARD, room // max(on_left, len(tanks) - on_left))
    places = {}
    for index, tank in enumerate(tanks, -on_left):
        x = (
            WIDTH / 2
            + index * pitch
            + (_CLOCK_WIDTH / 2 if index >= 0 else STEP - _CLOCK_WIDTH / 2)
        )
        places[tank.seat] = Rect(x, STEP, pitch - STEP, BAR.height - 2 * STEP)
    return places


def draw_scoreboard(canvas: Canvas, scene: Scene[TanksView], kills: Sequence[Kill]) -> None:
    canvas.rect(BAR.cut_bottom(1)[0], scene.theme.line)
    cards = [(s, _card_of(scene, s), rect) for s, rect in card_places(scene.sealed).items()]
    # Their grounds come first, as the program that draws text is slow over so much.
    for seat, card, rect in cards:
        hit_at = max((kill.at for kill in kills if kill.victim == seat), default=-math.inf)
        canvas.sketch(_draw_ground, card, rect, 1 - ease_out((scene.now - hit_at) / 0.9))
    for seat, card, rect in cards:
        tank = scene.current.tanks[seat]
        canvas.sketch(_draw_card, card, rect)
        if card.lives:
            ammo = tank.ammo if tank.on_field else 0
            reloaded = reload_share(tank) if tank.on_field and not ammo else None
            canvas.sketch(_draw_ammo, ammo, scene.current.rules.magazine, reloaded, rect)
    _draw_clock(canvas, scene)
    fresh = [kill for kill in kills if 0 <= scene.now - kill.at < _FEED_SECONDS]
    for line, kill in enumerate(reversed(fresh)):
        _draw_kill(canvas, scene, kill, FIELD.y + 20 + line * (PADDING + 4))


class _Card(NamedTuple):
    name: str
    role: str
    own: bool
    colour: Colour
    lives: int
    most_lives: int
    kills: int
    power: int


def _card_of(scene: Scene[TanksView], seat: int) -> _Card:
    sealed, tank = scene.sealed.tanks[seat], scene.current.tanks[seat]
    return _Card(
        name=scene.name_of(seat),
        role=seat_role(scene, seat),
        own=seat in scene.own_seats,
        colour=scene.colour_of(seat) if sealed.lives else scene.theme.faint,
        lives=sealed.lives,
        most_lives=scene.sealed.rules.lives,
        kills=sealed.kills,
        power=tank.power if tank.on_field else 0,
    )


def _draw_ground(canvas: Canvas, card: _Card, rect: Rect, hurt: float) -> None:
    theme, colour = canvas.theme, card.colour
    canvas.rect(
        rect,
        theme.panel.mix(colour, 0.2 if card.lives else 0).mix(theme.bad, 0.6 * hurt),
        bottom=theme.panel,
        radius=CONTROL_RADIUS,
        border=colour if card.own else colour.fade(0.3),
        border_width=2 if card.own else 1,
    )


def _draw_card(canvas: Canvas, card: _Card, rect: Rect) -> None:
    theme, colour, roomy = canvas.theme, card.colour, rect.width >= _ROOMY_CARD
    left, right, top, low = rect.x + 10, rect.right - 10, rect.y + 19, rect.bottom - 19
    name_ends = right
    if card.power:
        draw_power(canvas, card.power, right - 10, top, 20)
        name_ends -= PADDING
    if roomy and card.role:
        role_width = canvas.text(card.role, name_ends, top, CAPTION, theme.muted, align="right")
        name_ends -= role_width + STEP
    canvas.text(card.name, left, top, CAPTION, colour, width=name_ends - left)
    _draw_lives(canvas, card.lives, card.most_lives, left, low, colour, 5 if roomy else 3)
    if roomy or not card.lives:
        x = right - (48 if card.lives else 0)
        canvas.text(counted(card.kills, "kill"), x, low, NOTE, theme.muted, align="right")


def _draw_lives(
    canvas: Canvas, lives: int, most: int, x: float, y: float, colour: Colour, room: int
) -> None:
    if not lives:
        canvas.text("OUT", x, y, CAPTION, colour)
    elif most > room:
        draw_heart(canvas, x + 8, y, colour, _HEART_SCALE)
        canvas.text(str(lives), x + 21, y, CAPTION)
    else:
        for life in range(most):
            ink = colour if life < lives else canvas.theme.line
            draw_heart(canvas, x + 8 + 19 * life, y, ink, _HEART_SCALE)


def _draw_ammo(
    canvas: Canvas, ammo: int, magazine: int, reloaded: float | None, card: Rect
) -> None:
    area = Rect(card.right - 46, card.bottom - 27, 36, 16)
    theme, y = canvas.theme, area.centre[1]
    if reloaded is not None:
        bar = area.inset(0, 5)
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


def _draw_clock(canvas: Canvas, scene: Scene[TanksView]) -> None:
    view, theme, x = scene.sealed, scene.theme, WIDTH / 2
    limit, colour = view.rules.limit_ticks, theme.text
    if limit:
        seconds = math.ceil(max(0, limit - view.played_ticks) * TICK_SECONDS)
        colour = theme.bad if seconds <= _HURRY_SECONDS else colour
    else:
        seconds = int(view.played_ticks * TICK_SECONDS)
    canvas.text(f"{seconds // 60}:{seconds % 60:02}", x, 31, TITLE, colour, align="centre")
    if view.overtime:
        pulse = theme.bad.fade(0.75 + 0.25 * math.sin(scene.now * 8))
        canvas.text("NEXT KILL", x, 59, CAPTION, pulse, align="centre")
    elif view.rules.teams:
        canvas.text(":", x, 58, CAPTION, theme.muted, align="centre")
        for side, team in enumerate(theme.teams):
            lives = sum(tank.lives for tank in view.tanks if tank.side == side)
            align: Align = "left" if side else "right"
            canvas.text(str(lives), x + (STEP if side else -STEP), 59, CAPTION, team, align=align)
    else:
        alive = sum(tank.lives > 0 for tank in view.tanks)
        note = "Duel" if len(view.tanks) == 2 else f"{alive} standing"
        canvas.text(note, x, 59, NOTE, theme.muted, align="centre")


def _draw_kill(canvas: Canvas, scene: Scene[TanksView], kill: Kill, y: float) -> None:
    age, theme = scene.now - kill.at, scene.theme
    opacity = min(1, 2 * (_FEED_SECONDS - age))
    shooter, victim = (
        shortened(scene.name_of(seat), CAPTION, _FEED_NAME_WIDTH) for seat in kill[1:]
    )
    if kill.shooter == kill.victim:
        shooter = "Own goal"
    width = width_of(shooter, CAPTION) + width_of(victim, CAPTION) + 7 * STEP
    x = WIDTH - STEP - width * ease_out(age / 0.25)
    canvas.rect(Rect(x, y - 12, width, PADDING), theme.ground.fade(0.7 * opacity), radius=12)
    x += 12 + canvas.text(shooter, x + 12, y, CAPTION, scene.colour_of(kill.shooter).fade(opacity))
    canvas.line(x + 8, y, x + 20, y, 2, theme.muted.fade(opacity))
    canvas.disc(x + 21, y, 3.5, theme.text.fade(opacity))
    canvas.text(victim, x + 32, y, CAPTION, scene.colour_of(kill.victim).fade(opacity))
