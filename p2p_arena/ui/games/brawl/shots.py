"""Each weapon in flight. No two share a shape, and each is in its owner's colour."""

import math
from collections.abc import Callable

from p2p_arena.games.brawl.view import BrawlView, Shot
from p2p_arena.games.brawl.weapons import Weapon
from p2p_arena.sim.core import Seconds
from p2p_arena.ui.drawing.canvas import Canvas
from p2p_arena.ui.games.brawl.signs import draw_barrel
from p2p_arena.ui.games.scene import Scene
from p2p_arena.ui.games.tanks.battle import MUZZLE, NOON
from p2p_arena.ui.games.tanks.board import board_of
from p2p_arena.ui.games.tanks.figures import Pose, draw_bullet
from p2p_arena.ui.geometry import Rect
from p2p_arena.ui.theme import BARREL, BLACK, WHITE, Colour

_IRON = WHITE.mix(BLACK, 0.88)
_LOB_HEIGHT = 70


def _tail(shot: Shot, ticks: float) -> float:
    """After a bounce a long one would reach into the wall."""
    return min(1.5 if shot.bounces else ticks, shot.age_ticks) * shot.arm.speed


def _shell(canvas: Canvas, shot: Shot, pose: Pose, colour: Colour, now: Seconds) -> None:
    draw_bullet(canvas, pose, shot.arm.radius, _tail(shot, 6), colour)


def _pellet(canvas: Canvas, shot: Shot, pose: Pose, colour: Colour, now: Seconds) -> None:
    canvas.line(pose.x, pose.y, *pose.at(-_tail(shot, 3)), 2, colour.fade(0.6))
    canvas.box(pose.x, pose.y, 9, 9, WHITE, angle=pose.angle + math.pi / 4,
               border=colour, border_width=2.5)  # fmt: skip


def _missile(canvas: Canvas, shot: Shot, pose: Pose, colour: Colour, now: Seconds) -> None:
    flame = pose.at(-22 - 6 * math.sin(50 * now))
    canvas.line(*pose.at(-10), *flame, 6, canvas.theme.fire, soft=5)
    canvas.triangle(pose.at(0), pose.at(-13, -9), pose.at(-13, 9), colour)
    canvas.box(
        pose.x, pose.y, 22, 9, WHITE, radius=3, angle=pose.angle, border=_IRON, border_width=1
    )
    canvas.triangle(pose.at(17), pose.at(8, -5), pose.at(8, 5), colour)


def _mine(canvas: Canvas, shot: Shot, pose: Pose, colour: Colour, now: Seconds) -> None:
    x, y, _ = pose
    tripped = shot.ticks_left <= shot.arm.fuse_ticks
    if tripped:
        _warn(canvas, x, y, shot.arm.blast_radius, shot.ticks_left / shot.arm.fuse_ticks, colour)
    for spike in range(3):
        canvas.box(x, y, 25, 4, _IRON, radius=2, angle=spike * math.pi / 3)
    canvas.box(x, y, 18, 18, _IRON, radius=9, border=colour, border_width=2.5)
    lit = shot.armed and (now * (12 if tripped else 1.5)) % 1 < 0.4
    canvas.disc(x, y, 3.5, WHITE if lit else colour.mix(_IRON, 0.6))


def _mortar(canvas: Canvas, shot: Shot, pose: Pose, colour: Colour, now: Seconds) -> None:
    left = shot.ticks_left / shot.arm.flight_ticks
    height = 4 * left * (1 - left)
    canvas.box(pose.x, pose.y, 12, 8, BLACK.fade(0.45), radius=6, soft=4)
    size, y = 13 + 11 * height, pose.y - _LOB_HEIGHT * height
    canvas.box(pose.x, y, 1.5 * size, size, colour.mix(WHITE, 0.6), bottom=colour, radius=size,
               angle=9 * now, border=_IRON, border_width=2)  # fmt: skip


def _bomb(canvas: Canvas, shot: Shot, pose: Pose, colour: Colour, now: Seconds) -> None:
    fuse = Pose(pose.x, pose.y, 7 * now)
    canvas.line(pose.x, pose.y, *fuse.at(16), 3, WHITE)
    canvas.box(pose.x, pose.y, 23, 23, _IRON, radius=12, border=colour, border_width=3)
    canvas.disc(pose.x - 3, pose.y - 3, 2.5, WHITE.fade(0.7))
    canvas.glow(*fuse.at(17), 14 + 4 * math.sin(40 * now), canvas.theme.accent)


def _shard(canvas: Canvas, shot: Shot, pose: Pose, colour: Colour, now: Seconds) -> None:
    canvas.triangle(pose.at(8), pose.at(-7, -4), pose.at(-4, 4), colour.mix(WHITE, 0.5))


def _barrel(canvas: Canvas, shot: Shot, pose: Pose, colour: Colour, now: Seconds) -> None:
    heat = 1 - shot.ticks_left / shot.arm.flight_ticks
    draw_barrel(canvas, pose.x, pose.y, 15 + 5 * heat, BARREL.mix(WHITE, heat))


def _ghost_shell(canvas: Canvas, shot: Shot, pose: Pose, colour: Colour, now: Seconds) -> None:
    left = shot.ticks_left / shot.arm.flight_ticks
    y = pose.y - 110 * (1 - (1 - left) ** 3)
    canvas.line(pose.x, y - 14, pose.x, y, 7, colour.fade(0.7), soft=6)
    canvas.disc(pose.x, y, 4, WHITE)


def _warn(canvas: Canvas, x: float, y: float, radius: float, left: float, colour: Colour) -> None:
    """A ring where a blast will be, which closes as its time runs out."""
    canvas.box(x, y, 2 * radius, 2 * radius, canvas.theme.bad.fade(0.3 * (1 - left)), radius=radius,
               border=colour, border_width=2)  # fmt: skip
    for side in range(4):
        mark = Pose(x, y, NOON + side * math.pi / 2)
        canvas.line(*mark.at(left * (radius - 12)), *mark.at(left * (radius - 12) + 10), 3, colour)


_FIGURES: dict[Weapon, Callable[[Canvas, Shot, Pose, Colour, Seconds], None]] = {
    Weapon.SHELL: _shell,
    Weapon.SPREAD: _pellet,
    Weapon.MISSILE: _missile,
    Weapon.MINE: _mine,
    Weapon.MORTAR: _mortar,
    Weapon.BOMB: _bomb,
    Weapon.SHARD: _shard,
    Weapon.BARREL: _barrel,
    Weapon.GHOST: _ghost_shell,
}


def _draw_beam(canvas: Canvas, area: Rect, shot: Shot, pose: Pose, colour: Colour) -> None:
    """It is drawn again from beyond each seam that it crosses."""
    end_x, end_y = pose.at(shot.reach)
    across = {0, -area.width * (end_x // area.width)}
    down = {0, -area.height * (end_y // area.height)}
    for start in (Pose(pose.x + dx, pose.y + dy, pose.angle) for dx in across for dy in down):
        ends = (*start.at(min(MUZZLE, shot.reach)), *start.at(shot.reach))
        if shot.armed:
            strength = min(1, shot.ticks_left / 6)
            canvas.line(*ends, 10 * strength, colour, soft=8)
            canvas.line(*ends, 5 * strength, WHITE)
        else:
            charged = shot.age_ticks / shot.arm.arming_ticks
            canvas.line(*ends, 1.5 + 1.5 * charged, colour.mix(WHITE, shot.age_ticks // 4 % 2 / 2))
            canvas.ring(*start.at(MUZZLE), 22 - 16 * charged, 2.5, colour)


def draw_shots(canvas: Canvas, scene: Scene[BrawlView], *, high: bool) -> None:
    """Those that are drawn over the tanks, or those under them, with the rings of the high ones."""
    behind, board = 1 - scene.blend, board_of(scene.current)
    for shot in scene.current.shots:
        arm, colour = shot.arm, scene.colour_of(shot.owner)
        if arm.airborne and not high:
            left = shot.ticks_left / arm.flight_ticks
            for at in board.copies(*board.place(*shot.landing), arm.blast_radius):
                _warn(canvas, *at, arm.blast_radius, left, colour)
        if high != bool(arm.airborne or arm.beam_length):
            continue
        x, y = board.place(shot.x - behind * shot.vx, shot.y - behind * shot.vy)
        if arm.beam_length:
            _draw_beam(canvas, board.area, shot, Pose(x, y, -shot.heading), colour)
            continue
        for at in board.copies(x, y, 56):
            _FIGURES[arm.weapon](canvas, shot, Pose(*at, -shot.heading), colour, scene.now)
