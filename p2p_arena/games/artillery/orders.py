"""Artillery's input word: a whole aim, stamped with the turn that it is meant for."""

from enum import IntEnum, IntFlag
from typing import NamedTuple

from p2p_arena.sim.core import lib

MAX_ANGLE: int = lib.ARENA_ARTILLERY_MAX_ANGLE
MAX_POWER: int = lib.ARENA_ARTILLERY_MAX_POWER

_POWER_SHIFT: int = lib.ARENA_ARTILLERY_POWER_SHIFT
_WEAPON_SHIFT: int = lib.ARENA_ARTILLERY_WEAPON_SHIFT
_STAMP_SHIFT: int = lib.ARENA_ARTILLERY_STAMP_SHIFT
_STAMPS: int = lib.ARENA_ARTILLERY_STAMPS


class Weapon(IntEnum):
    SHOT = 0
    NUKE = 1
    FLOWER = 2
    BULLET = 3


class ArtilleryKey(IntFlag):
    LEFT = lib.ARENA_ARTILLERY_LEFT
    RIGHT = lib.ARENA_ARTILLERY_RIGHT
    FIRE = lib.ARENA_ARTILLERY_FIRE


class Aim(NamedTuple):
    angle: int
    """Degrees, counter-clockwise from the right."""
    power: int
    weapon: Weapon

    def within_limits(self) -> "Aim":
        angle, power = max(0, min(MAX_ANGLE, self.angle)), max(0, min(MAX_POWER, self.power))
        return Aim(angle, power, self.weapon)


def order(turn: int, aim: Aim, keys: int = 0) -> int:
    angle, power, weapon = aim.within_limits()
    stamp = 1 + turn % _STAMPS
    return (
        angle | power << _POWER_SHIFT | weapon << _WEAPON_SHIFT | stamp << _STAMP_SHIFT | int(keys)
    )


def describe_order(word: int) -> str:
    if not word >> _STAMP_SHIFT:
        return ""
    power, angle = divmod(word % (1 << _WEAPON_SHIFT), 1 << _POWER_SHIFT)
    weapon = Weapon((word >> _WEAPON_SHIFT) % len(Weapon))
    keys = [str(key.name) for key in ArtilleryKey if word & key]
    return " ".join([f"{angle}°", f"{power}%", weapon.name, *keys]).lower()
