"""Whose side each tank is on, for the viewer: its colour, and a shape that says the same."""

import math
from typing import Literal, NamedTuple

from p2p_arena.games.arsenal.view import ArsenalView
from p2p_arena.games.artillery.view import ArtilleryView
from p2p_arena.ui.drawing.canvas import Canvas
from p2p_arena.ui.drawing.emblems import draw_roundel
from p2p_arena.ui.games.scene import Scene
from p2p_arena.ui.theme import Colour

Allegiance = Literal["own", "ally", "enemy"]


def _has_a_side(scene: Scene[ArtilleryView]) -> bool:
    """A spectator has none, and nor has a screen that is shared by both teams or by phones."""
    if scene.for_the_room:
        return False
    sides = {scene.current.tanks[seat].side for seat in scene.own_seats}
    return len(sides) == 1 or (bool(sides) and not scene.current.rules.teams)


def allegiance_of(scene: Scene[ArtilleryView], seat: int) -> Allegiance:
    """Every tank that is played from here is "own". With no side, seat 0's team is the friend."""
    view = scene.current
    if seat in scene.own_seats and not scene.for_the_room:
        return "own"
    viewer = scene.own_seats[0] if _has_a_side(scene) else 0
    return "ally" if view.target or view.tanks[seat].side == view.tanks[viewer].side else "enemy"


def colour_of(scene: Scene[ArtilleryView], seat: int) -> Colour:
    theme, view = scene.theme, scene.current
    if isinstance(view, ArsenalView) or not (
        _has_a_side(scene) or (view.rules.teams and not scene.own_seats)
    ):
        return scene.colour_of(seat)
    return {"own": theme.own, "ally": theme.ally, "enemy": theme.enemy}[allegiance_of(scene, seat)]


class Badge(NamedTuple):
    shape: Allegiance | int
    """Or the player's emblem."""
    colour: Colour


def badge_of(scene: Scene[ArtilleryView], seat: int) -> Badge:
    """In Arsenal, and to whoever has no side in a free for all, a tank goes by its emblem."""
    sided = (scene.own_seats and not scene.for_the_room) or scene.current.rules.teams
    if isinstance(scene.current, ArsenalView) or not sided:
        return Badge(scene.player_in(seat).emblem, colour_of(scene, seat))
    return Badge(allegiance_of(scene, seat), colour_of(scene, seat))


def draw_badge(canvas: Canvas, badge: Badge, x: float, y: float) -> None:
    """A triangle for your own tank, a ring for a friend, and a diamond for an enemy."""
    if isinstance(badge.shape, int):
        draw_roundel(canvas, badge.shape, x, y, 10 if canvas.theme.for_tv else 8, badge.colour)
    elif badge.shape == "own":
        canvas.triangle((x - 6, y + 5), (x + 6, y + 5), (x, y - 6), badge.colour)
    elif badge.shape == "ally":
        canvas.ring(x, y, 5.5, 2.5, badge.colour)
    else:
        canvas.box(x, y, 8.5, 8.5, badge.colour, angle=math.pi / 4)
