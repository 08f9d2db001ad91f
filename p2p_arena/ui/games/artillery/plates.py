"""What is written around a tank: its name and health, its part in the turn, and its sights."""

import math
from typing import NamedTuple

from p2p_arena.games.artillery.orders import MAX_POWER, Aim
from p2p_arena.games.artillery.view import ArtilleryView, TurnStage
from p2p_arena.ui.drawing.canvas import Canvas
from p2p_arena.ui.drawing.typeface import width_of
from p2p_arena.ui.games.artillery.allegiance import Badge, badge_of, colour_of, draw_badge
from p2p_arena.ui.games.artillery.console import elevation_of
from p2p_arena.ui.games.artillery.figures import Pose
from p2p_arena.ui.games.artillery.layout import FIELD
from p2p_arena.ui.games.hud import seat_role, short_name, tag
from p2p_arena.ui.games.scene import Scene
from p2p_arena.ui.geometry import Rect, ease_out
from p2p_arena.ui.theme import CAPTION, STEP, STRONG, TITLE, Colour, Font
from p2p_arena.ui.widgets.icons import draw_icon

_BELOW, _ABOVE = 50, 66
_NARROWEST = 88
_HEIGHT = 40
_HEAVY_LOSS = 15


class _Plate(NamedTuple):
    x: int
    y: int
    room: float
    """How wide it can be without reaching a neighbour's. A player's own is never cut."""
    name: str
    badge: Badge


def draw_plate(
    canvas: Canvas, scene: Scene[ArtilleryView], seat: int, pose: Pose, ebbing: float
) -> None:
    """Under the tank, out of the line of fire, unless it has sunk too low. `ebbing` is its health
    of a moment ago."""
    view, low = scene.current, pose.y + _BELOW + 20 > FIELD.bottom
    y, tank = round(pose.y + (-_ABOVE if low else _BELOW)), scene.sealed.tanks[seat]
    if seat in scene.own_seats and not scene.has_phones:
        name, room = seat_role(scene, seat), math.inf
    else:
        name, room = scene.name_of(seat), _room(view, seat)
    plate = _Plate(round(pose.x), y, room, name, badge_of(scene, seat))
    if view.target:
        canvas.sketch(_draw_hits, plate, tank.hits)
    else:
        canvas.sketch(_draw_health, plate, tank.health, round(ebbing), view.rules.health)
    top = y - _HEIGHT / 2
    _draw_readiness(canvas, scene, seat, pose.x, top - 18 if low else pose.y - 48)


def _draw_health(canvas: Canvas, plate: _Plate, health: int, ebbing: int, most: int) -> None:
    """The figure is beside the bar, so that the name has a line to itself."""
    theme, colour, figure = canvas.theme, plate.badge.colour, str(health)
    name = short_name(plate.name, plate.room - 30)
    width = 2 * round(max(_NARROWEST - 30, width_of(name, CAPTION)) / 2) + 28
    rect = _draw_backing(canvas, plate, width, _HEIGHT)
    draw_badge(canvas, plate.badge, rect.x + 12, rect.y + 11)
    canvas.text(name, rect.x + 22, rect.y + 11, CAPTION)
    ink = colour.mix(theme.text, 0.35)
    canvas.text(figure, rect.right - 6, rect.y + 28, CAPTION, ink, align="right")
    bar = Rect(rect.x + 7, rect.y + 25, width - 44, 6)
    canvas.rect(bar, theme.line, radius=2.5)
    for amount, paint in ((ebbing, theme.text), (health, colour)):
        fraction = min(1, amount / most)
        canvas.rect(bar._replace(width=max(3, bar.width * fraction)), paint, radius=2.5)


def _draw_hits(canvas: Canvas, plate: _Plate, hits: int) -> None:
    name, figure = short_name(plate.name, plate.room - 12), str(hits)
    below = width_of(figure, CAPTION) + 16
    width = 2 * round(max(width_of(name, CAPTION), below) / 2) + 10
    rect = _draw_backing(canvas, plate, width, _HEIGHT)
    ink, left = plate.badge.colour.mix(canvas.theme.text, 0.35), rect.centre[0] - below // 2
    canvas.text(name, rect.centre[0], rect.y + 11, CAPTION, align="centre")
    draw_badge(canvas, plate.badge, left + 6, rect.y + 29)
    canvas.text(figure, left + 16, rect.y + 29, CAPTION, ink)


def _draw_backing(canvas: Canvas, plate: _Plate, width: float, height: float) -> Rect:
    x = round(max(width / 2, min(FIELD.right - width / 2, plate.x)))
    rect = Rect.around(x, plate.y, width, height)
    canvas.rect(rect, canvas.theme.ground.fade(0.72), radius=STEP)
    return rect


def _room(view: ArtilleryView, seat: int) -> float:
    x = view.tanks[seat].x
    gaps = [abs(tank.x - x) for tank in view.tanks if tank.seat != seat]
    return max(_NARROWEST, min([FIELD.width / len(view.tanks), *gaps]) // 4 * 4)


def _draw_readiness(
    canvas: Canvas, scene: Scene[ArtilleryView], seat: int, x: float, y: float
) -> None:
    theme, view = canvas.theme, scene.current
    if scene.countdown_ticks and seat in scene.own_seats and not scene.has_phones:
        y -= 3 + 3 * math.sin(scene.now * 6)
        tag(canvas, seat_role(scene, seat), x, y - 12, colour_of(scene, seat))
        canvas.triangle((x - 7, y - 1), (x + 7, y - 1), (x, y + 7), colour_of(scene, seat))
    elif view.stage is TurnStage.AIMING and view.tanks[seat].locked:
        canvas.disc(x, y, 12, theme.text)
        draw_icon(canvas, "check", x, y, theme.ground)
    elif view.awaits(seat) and seat not in scene.own_seats:
        canvas.box(x, y, 36, 18, theme.ground.fade(0.72), radius=9)
        for dot in (-1, 0, 1):
            beat = max(0, math.sin(6 * scene.now - dot))
            canvas.disc(x + 9 * dot, y - 2 * beat, 2.5, theme.text.fade(0.5 + 0.5 * beat))


def _tally(lost: int) -> tuple[str, Font]:
    return f"−{lost}", TITLE if lost >= _HEAVY_LOSS else STRONG


def prepare_figures(canvas: Canvas, amount: int) -> None:
    """A number in each way that plates, tallies and the console show one."""
    for font in (CAPTION, STRONG):
        canvas.prepare(str(amount), font)
    canvas.prepare(f"{amount}°", STRONG)
    canvas.prepare(f"×{amount}", CAPTION)
    canvas.prepare(*_tally(amount))


def draw_tally(canvas: Canvas, pose: Pose, lost: int, age: float) -> None:
    """The health just lost, on a dark ground so that it shows against a fireball."""
    y, opacity = pose.y - 36 - 32 * ease_out(age), min(1, 4 * (1 - age))
    text, font = _tally(lost)
    zoom = 1.5 - 0.5 * ease_out(6 * age)
    width, height = (width_of(text, font) + 2 * STEP) * zoom, (font.size + 4) * zoom
    canvas.box(pose.x, y, width, height, canvas.theme.ground.fade(0.8 * opacity), radius=height)
    canvas.text(text, pose.x, y, font, canvas.theme.text.fade(opacity), align="centre", zoom=zoom)


def draw_sights(canvas: Canvas, pose: Pose, aim: Aim, colour: Colour) -> None:
    """A protractor, and an arrow as long as the power. It does not give the shell's path away."""
    canvas.ring(pose.x, pose.y, 52, 1.5, canvas.theme.text.fade(0.3), start=math.pi, sweep=math.pi)
    for degrees in range(0, 181, 15):
        mark = pose._replace(barrel=-math.radians(degrees))
        ends = (*mark.along_barrel(52), *mark.along_barrel(55 if degrees % 45 else 59))
        canvas.line(*ends, 1.5, canvas.theme.text.fade(0.45))
    length = 62 + 96 * aim.power / MAX_POWER
    canvas.line(*pose.along_barrel(38), *pose.along_barrel(length), 3, colour)
    tip = Pose(*pose.along_barrel(length), pose.barrel, pose.barrel)
    canvas.triangle(tip.part(11, 0), tip.part(-2, -7), tip.part(-2, 7), colour)
    x, y = tip.part(24, 0)
    x = max(48, min(FIELD.right - 48, x + 24 * math.cos(pose.barrel)))
    canvas.box(x, y - 4, 76, 22, canvas.theme.ground.fade(0.72), radius=11)
    canvas.text(f"{elevation_of(aim)} · {aim.power}", x, y - 4, CAPTION, align="centre")
