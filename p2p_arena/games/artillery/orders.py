"""Artillery's input word: a whole aim, stamped with the turn that it is meant for."""

from enum import IntEnum, IntFlag
from functools import cache
from typing import NamedTuple

from p2p_arena.games.game import InputFormat
from p2p_arena.sim.core import lib

MAX_ANGLE: int = lib.ARENA_ARTILLERY_MAX_ANGLE
MAX_POWER: int = lib.ARENA_ARTILLERY_MAX_POWER

_POWER_SHIFT: int = lib.ARENA_ARTILLERY_POWER_SHIFT
_POWER_BITS: int = lib.ARENA_ARTILLERY_POWER_BITS


class Weapon(IntEnum):
    """The classic game has the first four. `arsenal` deals twelve, and the rest come of those."""

    SHOT = 0
    NUKE = 1
    FLOWER = 2
    BULLET = 3
    ROLLER = 4
    DIGGER = 5
    DIRT = 6
    CLUSTER = 7
    FIRE = 8
    GRENADE = 9
    AIR_STRIKE = 10
    TELEPORT = 11
    PETAL = 12
    BOMBLET = 13
    FLAME = 14
    BOMB = 15
    METEOR = 16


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


class InputLayout(NamedTuple):
    """The weapons of one version of the rules, and where its word keeps a weapon and a stamp."""

    weapons: tuple[Weapon, ...]
    weapon_shift: int
    weapon_bits: int
    stamp_shift: int

    def order(self, turn: int, aim: Aim, keys: int = 0) -> int:
        angle, power, weapon = aim.within_limits()
        stamp = 1 + turn % (0xFFFFFFFF >> self.stamp_shift)
        rest = weapon << self.weapon_shift | stamp << self.stamp_shift | int(keys)
        return angle | power << _POWER_SHIFT | rest

    @property
    def format(self) -> InputFormat:
        numbers = {
            "stamp": (self.stamp_shift, 32 - self.stamp_shift),
            "angle": (0, _POWER_SHIFT),
            "power": (_POWER_SHIFT, _POWER_BITS),
            "weapon": (self.weapon_shift, self.weapon_bits),
        }
        return InputFormat([*ArtilleryKey], numbers)

    def describe(self, word: int) -> str:
        if not word >> self.stamp_shift:
            return ""
        power, angle = divmod(word % (1 << _POWER_SHIFT + _POWER_BITS), 1 << _POWER_SHIFT)
        number = (word >> self.weapon_shift) % (1 << self.weapon_bits)
        weapon = [weapon.name for weapon in self.weapons if weapon == number]
        keys = [str(key.name) for key in ArtilleryKey if word & key]
        return " ".join([f"{angle}°", f"{power}%", *weapon, *keys]).lower()


@cache
def input_layout(rules_version: int) -> InputLayout:
    row = lib.arena_artillery_versions[rules_version - 1]
    weapons = tuple(Weapon)[: row.weapons]
    return InputLayout(weapons, row.weapon_shift, row.weapon_bits, row.stamp_shift)
