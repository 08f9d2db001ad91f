"""What each mode adds to the field: the closing walls, the zone, ghosts and the crown."""

import math

from p2p_arena.games.brawl.view import BrawlView, Mode
from p2p_arena.games.brawl.weapons import Weapon
from p2p_arena.games.tanks.view import Tank
from p2p_arena.ui.drawing.canvas import Canvas
from p2p_arena.ui.games.brawl.signs import draw_ghost
from p2p_arena.ui.games.scene import Scene
from p2p_arena.ui.games.tanks.battle import NOON, pose_of
from p2p_arena.ui.games.tanks.board import board_of
from p2p_arena.ui.games.tanks.figures import Pose
from p2p_arena.ui.geometry import Rect
from p2p_arena.ui.theme import Colour

_DASHES = 20


def holders(view: BrawlView) -> list[Tank]:
    """The tanks that count as in the zone."""
    inside = [
        tank
        for tank in view.tanks
        if tank.on_field
        and not (tank.shield_ticks or view.crews[tank.seat].mercy_ticks)
        and tank.distance_to(*view.hill) < view.party.hill_radius
    ]
    if view.party.nearest_holds:
        return sorted(inside, key=lambda tank: tank.distance_to(*view.hill))[:1]
    return inside


def draw_zone(canvas: Canvas, scene: Scene[BrawlView]) -> None:
    """It takes the colour of the side that holds it, and flickers while it is fought over."""
    view, theme = scene.current, scene.theme
    if view.party.mode is not Mode.HILL:
        return
    inside, radius, board = holders(view), view.party.hill_radius, board_of(view)
    sides = len({tank.side for tank in inside})
    colour = scene.colour_of(inside[0].seat) if sides == 1 else theme.text
    if sides > 1 and scene.now % 0.4 < 0.2:
        colour = theme.bad
    left = 1 - view.played_ticks % view.party.hill_ticks / view.party.hill_ticks
    for x, y in board.copies(*board.place(*view.hill), radius):
        canvas.box(x, y, 2 * radius, 2 * radius, colour.fade(0.3 if sides == 1 else 0.16),
                   radius=radius, border=colour, border_width=3)  # fmt: skip
        _draw_dashes(canvas, x, y, radius - 11, NOON, math.ceil(left * _DASHES), colour)
        if view.party.nearest_holds and inside:
            dx, dy = inside[0].way_to(*view.hill)
            canvas.line(x, y, x - dx, y + dy, 5, colour)
        draw_flag(canvas, x, y, colour)
    if view.next_hill != view.hill:
        for x, y in board.copies(*board.place(*view.next_hill), radius):
            _draw_dashes(canvas, x, y, radius, 2 * scene.now, _DASHES, theme.accent)
            draw_flag(canvas, x, y - 4 * math.sin(9 * scene.now), theme.accent)


def _draw_dashes(
    canvas: Canvas, x: float, y: float, radius: float, start: float, count: int, colour: Colour
) -> None:
    for dash in range(count):
        pose = Pose(x, y, start + dash * math.tau / _DASHES)
        canvas.box(*pose.at(radius), 4, 14, colour, radius=2, angle=pose.angle)


def draw_flag(canvas: Canvas, x: float, y: float, colour: Colour) -> None:
    canvas.line(x - 7, y + 14, x - 7, y - 18, 3, colour)
    canvas.triangle((x - 7, y - 19), (x - 7, y - 1), (x + 17, y - 10), colour)


def draw_closing(canvas: Canvas, scene: Scene[BrawlView]) -> None:
    (across, up), area = scene.current.open_half(), board_of(scene.current).area
    if 2 * across >= area.width:
        return
    bad, safe = scene.theme.bad, Rect.around(*area.centre, 2 * round(across), 2 * round(up))
    for part in area.outside(safe):
        canvas.fill(part, bad.mix(scene.theme.ground, 0.45).fade(0.55))
    for edge in safe.inset(-3).outside(safe):
        canvas.rect(edge, bad.fade(0.8 + 0.2 * math.sin(12 * scene.now)))


def draw_ghosts(canvas: Canvas, scene: Scene[BrawlView]) -> None:
    """One's own has an arrow for its heading, and a ring that fills until it can drop a shell."""
    view = scene.current
    for tank in filter(view.is_ghost, view.tanks):
        pose, colour, own = (
            pose_of(scene, tank.seat),
            scene.colour_of(tank.seat),
            tank.seat in scene.own_seats
            or (scene.theme.for_tv and bool(scene.player_in(tank.seat).owner)),
        )
        for x, y in board_of(view).copies(pose.x, pose.y, 36):
            with canvas.faded(0.85 if own else 0.45):
                draw_ghost(canvas, x, y + 2 * math.sin(5 * scene.now + tank.seat), 0.9, colour)
            if own:
                at = Pose(x, y, pose.angle)
                canvas.triangle(at.at(38), at.at(28, -7), at.at(28, 7), colour)
                ready = 1 - tank.cannon_ticks / view.rules.traits[Weapon.GHOST].shot_ticks
                canvas.ring(x, y, 25, 2.5, scene.theme.text, start=NOON, sweep=math.tau * ready)
