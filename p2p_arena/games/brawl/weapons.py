"""The table of everything that can kill in a party mode of Tanked!"""

from enum import IntEnum

from p2p_arena.games.tanks.game import power_row
from p2p_arena.sim.core import TICK_SECONDS, to_angle, to_fixed, to_ticks
from p2p_arena.sim.world import Config


class Weapon(IntEnum):
    SHELL = 0
    SPREAD = 1
    MISSILE = 2
    MINE = 3
    LASER = 4
    MORTAR = 5
    BOMB = 6
    SHARD = 7
    BARREL = 8
    GHOST = 9


_DEADLY = 9


def _row(seconds: float, speed: float = 0, radius: float = 4, **more: int) -> Config:
    flight = {"flight_ticks": to_ticks(seconds), "speed": to_fixed(speed * TICK_SECONDS)}
    damage = _DEADLY if {"blast_radius", "beam_length"} & more.keys() else 1
    return {"damage": damage, "pellets": 1, "radius": to_fixed(radius)} | flight | more


ROWS: dict[Weapon, Config] = {
    Weapon.SHELL: _row(1.5, 420, bounces=1),
    Weapon.SPREAD: _row(0.65, 470, 3, charges=3, bounces=1, pellets=5, pellet_angle=to_angle(8)),
    # It turns in a circle 360 across, so wide that a late swerve escapes it.
    Weapon.MISSILE: _row(
        4,
        250,
        7,
        charges=2,
        arming_ticks=to_ticks(0.25),
        turn_rate=to_angle(80 * TICK_SECONDS),
        fragile=1,
        blast_radius=to_fixed(26),
    ),
    Weapon.MINE: _row(
        30,
        radius=8,
        charges=3,
        arming_ticks=to_ticks(1),
        trip_radius=to_fixed(50),
        fuse_ticks=to_ticks(0.4),
        fragile=1,
        blast_radius=to_fixed(56),
    ),
    Weapon.LASER: _row(0.75, charges=2, arming_ticks=to_ticks(0.5), beam_length=to_fixed(620)),
    Weapon.MORTAR: _row(
        0.9, 520, charges=3, airborne=1, shortest_lob=to_fixed(130), blast_radius=to_fixed(64)
    ),
    Weapon.BOMB: _row(
        2.4,
        260,
        8,
        charges=2,
        bounces=9,
        remote=1,
        blast_radius=to_fixed(30),
        shards=14,
        shard_weapon=Weapon.SHARD.value,
    ),
    Weapon.SHARD: _row(0.3, 500, 3),
    Weapon.BARREL: _row(0.3, blast_radius=to_fixed(76)),
    Weapon.GHOST: _row(1.5, airborne=1, blast_radius=to_fixed(44)),
}
IN_CRATES = tuple(weapon for weapon, row in ROWS.items() if "charges" in row)

_SHOT_SECONDS = {Weapon.SHELL: 0.25, Weapon.LASER: 1, Weapon.GHOST: 5}


def weapon_tuning(blast_damage: int = _DEADLY) -> Config:
    return {
        "weapon_count": len(Weapon),
        "crate_weapons": len(IN_CRATES),
        "barrel_weapon": Weapon.BARREL.value,
        "ghost_weapon": Weapon.GHOST.value,
        "weapons": [{**row, "damage": min(row["damage"], blast_damage)} for row in ROWS.values()],
        "powers": [power_row(shot_seconds=_SHOT_SECONDS.get(weapon, 0.5)) for weapon in Weapon],
    }
