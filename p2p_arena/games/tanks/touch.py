"""Tanked! on a phone: a stick that points where to drive, and a button that fires."""

import math

from p2p_arena.games.tanks.bot import angle_to
from p2p_arena.games.tanks.view import Tank, TanksKey, TanksView
from p2p_arena.games.touch import Button, Panel, Stick, Touch

STICK = Stick("Point where to drive. A light push only aims")

_DEAD_ZONE, _DRIVES_FROM = 0.15, 0.6
_FORWARD_WITHIN, _BACK_BEYOND = math.radians(45), math.radians(135)
"""In between it turns on the spot, as a wide curve would scrape along walls."""


def keys_for(tank: Tank, touch: Touch) -> int:
    """The tank always turns toward the stick, and meanwhile takes the gear that moves it that way.

    So it sets off at once, in reverse if need be, although a half turn takes most of a second.
    """
    keys = TanksKey.FIRE if "fire" in touch.held else TanksKey(0)
    if not touch.stick or (push := math.hypot(*touch.stick)) < _DEAD_ZONE:
        return keys
    off = angle_to(tank, touch.stick)
    if abs(off) > 0.6 * tank.traits.turn_rate:
        keys |= TanksKey.LEFT if off > 0 else TanksKey.RIGHT
    if push >= _DRIVES_FROM and not _FORWARD_WITHIN < abs(off) < _BACK_BEYOND:
        keys |= TanksKey.FORWARD if abs(off) <= _FORWARD_WITHIN else TanksKey.BACK
    return keys


def fire_button(weapon: str, shots: int) -> Button:
    return Button("Fire", "fire", f"{weapon} ×{shots}" if shots else "Reloading")


class TanksTouch:
    def __init__(self, seat: int) -> None:
        self._seat = seat

    def panel(self, view: TanksView) -> Panel:
        tank = view.tanks[self._seat]
        status = f"Lives: {tank.lives}" if tank.lives else "Out"
        return Panel((STICK, fire_button("Shell", tank.ammo)), status)

    def word(self, view: TanksView, touch: Touch) -> int:
        return keys_for(view.tanks[self._seat], touch)
