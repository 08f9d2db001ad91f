"""Each weapon's colour and shape, in the air and on the console."""

import math
from collections.abc import Callable
from functools import lru_cache

from p2p_arena.games.artillery.orders import Weapon
from p2p_arena.ui.drawing.canvas import Canvas
from p2p_arena.ui.games.artillery.figures import Pose
from p2p_arena.ui.theme import BLACK, BRICK, WHITE, Colour, Theme

_IRON = WHITE.mix(BLACK, 0.82)


@lru_cache(maxsize=64)
def colour_of_weapon(theme: Theme, weapon: Weapon) -> Colour:
    cyan, pink, lime, yellow, violet, orange, blue, silver = theme.players
    return {
        Weapon.NUKE: yellow,
        **dict.fromkeys((Weapon.FLOWER, Weapon.PETAL), pink.mix(WHITE, 0.3)),
        Weapon.BULLET: cyan,
        Weapon.ROLLER: silver,
        Weapon.DIGGER: blue.mix(WHITE, 0.3),
        Weapon.DIRT: BRICK,
        **dict.fromkeys((Weapon.CLUSTER, Weapon.BOMBLET, Weapon.AIR_STRIKE), theme.bad),
        Weapon.GRENADE: lime,
        Weapon.TELEPORT: violet,
        Weapon.METEOR: orange,
    }.get(weapon, theme.fire)


def _shot(canvas: Canvas, pose: Pose, colour: Colour, now: float) -> None:
    canvas.disc(pose.x, pose.y, 6, colour)
    canvas.disc(*pose.part(0.8, -0.8), 3.8, WHITE.mix(canvas.theme.accent, 0.25))


def _nuke(canvas: Canvas, pose: Pose, colour: Colour, now: float) -> None:
    theme, (x, y, heading, _) = canvas.theme, pose
    canvas.triangle(pose.part(-3, 0), pose.part(-15, -8), pose.part(-15, 8), theme.bad)
    canvas.box(x, y, 24, 16, colour, bottom=colour.mix(theme.fire, 0.6), radius=8, angle=heading)
    for blade in range(3):
        start = heading + blade * math.tau / 3
        canvas.ring(x, y, 6.2, 4.6, theme.on_accent, start=start, sweep=math.tau / 6)


def _around(pose: Pose, count: int, radius: float, turn: float) -> list[tuple[float, float]]:
    spokes = (pose._replace(barrel=turn + n * math.tau / count) for n in range(count))
    return [spoke.along_barrel(radius) for spoke in spokes]


def _flower(canvas: Canvas, pose: Pose, colour: Colour, now: float) -> None:
    for petal in _around(pose, 5, 6.5, 5 * now - math.pi / 2):
        canvas.disc(*petal, 4.4, colour)
    canvas.disc(pose.x, pose.y, 3.8, canvas.theme.players[3])


def _bullet(canvas: Canvas, pose: Pose, colour: Colour, now: float) -> None:
    canvas.triangle(pose.part(3, -3.5), pose.part(3, 3.5), pose.part(12, 0), WHITE)
    canvas.box(*pose.part(-3, 0), 14, 7, colour, radius=1.5, angle=pose.tilt)


def _roller(canvas: Canvas, pose: Pose, colour: Colour, now: float) -> None:
    canvas.box(pose.x, pose.y, 20, 20, _IRON, radius=10, border=colour, border_width=3)
    for end in _around(pose, 3, 7, pose.x / 10):
        canvas.line(pose.x, pose.y, *end, 2.5, colour)


def _digger(canvas: Canvas, pose: Pose, colour: Colour, now: float) -> None:
    canvas.box(*pose.part(-9, 0), 8, 10, canvas.theme.accent, radius=2, angle=pose.tilt)
    canvas.triangle(pose.part(-6, -8), pose.part(-6, 8), pose.part(15, 0), colour)
    for thread in range(3):
        ahead = 6 * thread + 30 * now % 6 - 6
        half = (15 - ahead) / 3
        canvas.line(*pose.part(ahead, -half), *pose.part(ahead + 2, half), 1.5, _IRON)


def _dirt(canvas: Canvas, pose: Pose, colour: Colour, now: float) -> None:
    for shade, lump in enumerate(_around(pose, 4, 4.5, 3 * now)):
        canvas.box(*lump, 13, 11, colour.mix(BLACK, 0.4 - 0.12 * shade), radius=4, angle=shade)


def _cluster(canvas: Canvas, pose: Pose, colour: Colour, now: float) -> None:
    for x, y in _around(pose, 3, 5.5, 7 * now):
        _bomblet(canvas, Pose(x, y, 0, 0), colour, now)


def _bomblet(canvas: Canvas, pose: Pose, colour: Colour, now: float) -> None:
    canvas.box(pose.x, pose.y, 10, 10, colour, radius=5, border=WHITE, border_width=1.5)


def _flame(canvas: Canvas, pose: Pose, colour: Colour, now: float) -> None:
    x, y, flicker = pose.x, pose.y, math.sin(23 * now + pose.x)
    for size, paint in ((1, colour), (0.55, canvas.theme.accent.mix(WHITE, 0.5))):
        tip = x + 3 * flicker * size, y - (17 + 3 * flicker) * size
        canvas.triangle((x - 6 * size, y - 1), (x + 6 * size, y - 1), tip, paint)
        canvas.disc(x, y, 6 * size, paint)


def _fire(canvas: Canvas, pose: Pose, colour: Colour, now: float) -> None:
    _flame(canvas, pose._replace(y=pose.y + 5), colour, now)
    canvas.box(pose.x, pose.y + 9, 17, 6, _IRON, radius=3, border=colour, border_width=1.5)


def _grenade(canvas: Canvas, pose: Pose, colour: Colour, now: float) -> None:
    spun = pose._replace(tilt=pose.x / 14 * bool(now))
    canvas.box(*spun.part(0, -10), 8, 5, WHITE, radius=1, angle=spun.tilt)
    canvas.box(
        pose.x, pose.y, 15, 18, colour, bottom=colour.mix(BLACK, 0.4), radius=7, angle=spun.tilt
    )
    for ends in (((-6, -3), (6, -3)), ((-6, 3), (6, 3)), ((0, -8), (0, 8))):
        canvas.line(*spun.part(*ends[0]), *spun.part(*ends[1]), 1, _IRON)


def _beacon(canvas: Canvas, pose: Pose, colour: Colour, now: float) -> None:
    canvas.ring(pose.x, pose.y, 9, 2.5, colour)
    for outer, inner in zip(
        _around(pose, 4, 12, 4 * now), _around(pose, 4, 4, 4 * now), strict=True
    ):
        canvas.line(*outer, *inner, 2, WHITE)


def _teleport(canvas: Canvas, pose: Pose, colour: Colour, now: float) -> None:
    canvas.box(pose.x, pose.y, 16, 16, colour, angle=math.pi / 4 + 6 * now, radius=2)
    canvas.box(pose.x, pose.y, 8, 8, WHITE, angle=math.pi / 4 - 6 * now)


def _petal(canvas: Canvas, pose: Pose, colour: Colour, now: float) -> None:
    turn = 9 * now + pose.x / 20
    canvas.box(pose.x, pose.y, 12, 7, colour.mix(WHITE, 0.4), bottom=colour, radius=4, angle=turn)


def _bomb(canvas: Canvas, pose: Pose, colour: Colour, now: float) -> None:
    canvas.triangle(pose.part(-3, 0), pose.part(-14, -6), pose.part(-14, 6), WHITE)
    canvas.box(
        pose.x, pose.y, 18, 9, _IRON, radius=5, angle=pose.tilt, border=WHITE, border_width=1.5
    )


def _meteor(canvas: Canvas, pose: Pose, colour: Colour, now: float) -> None:
    canvas.triangle(pose.part(0, -7), pose.part(0, 7), pose.part(-24, 0), colour.fade(0.8))
    canvas.box(
        pose.x,
        pose.y,
        14,
        13,
        canvas.theme.smoke,
        radius=5,
        angle=5 * now,
        border=colour,
        border_width=2,
    )


_FIGURES: dict[Weapon, Callable[[Canvas, Pose, Colour, float], None]] = {
    Weapon.SHOT: _shot,
    Weapon.NUKE: _nuke,
    Weapon.FLOWER: _flower,
    Weapon.BULLET: _bullet,
    Weapon.ROLLER: _roller,
    Weapon.DIGGER: _digger,
    Weapon.DIRT: _dirt,
    Weapon.CLUSTER: _cluster,
    Weapon.FIRE: _fire,
    Weapon.GRENADE: _grenade,
    Weapon.AIR_STRIKE: _beacon,
    Weapon.TELEPORT: _teleport,
    Weapon.PETAL: _petal,
    Weapon.BOMBLET: _bomblet,
    Weapon.FLAME: _flame,
    Weapon.BOMB: _bomb,
    Weapon.METEOR: _meteor,
}


def draw_shell(
    canvas: Canvas, weapon: Weapon, x: float, y: float, heading: float, now: float
) -> None:
    colour = colour_of_weapon(canvas.theme, weapon)
    _FIGURES[weapon](canvas, Pose(x, y, heading, heading), colour, now)
