"""The table of arsenal's weapons, and of what they break up into."""

import math

from p2p_arena.games.artillery.orders import InputLayout, Weapon
from p2p_arena.sim.core import lib, to_fixed, to_ticks, to_vector
from p2p_arena.sim.world import Config


def _row(
    damage: int, blast: float, crater: float = 0, push: float = 0, weight: float = 1, **more: int
) -> dict[str, object]:
    lengths = {"blast_radius": blast, "crater_radius": crater, "push": push, "weight": weight}
    return {"damage": damage, **{name: to_fixed(value) for name, value in lengths.items()}, **more}


def _goes_on(how: int, seconds: float, grip: float = 0) -> dict[str, object]:
    return {"on_ground": how, "fuse_ticks": to_ticks(seconds), "grip": to_fixed(grip)}


def _breaks_into(
    count: int, child: Weapon, kick: tuple[float, float], offset: tuple[float, float] = (0, 6)
) -> dict[str, object]:
    return {
        "children": count,
        "child_weapon": child.value,
        "child_kick": to_vector(*kick),
        "child_offset": to_vector(*offset),
    }


ROWS: dict[Weapon, Config] = {
    Weapon.SHOT: _row(18, 50, 26, 3, odds=14),
    Weapon.NUKE: _row(45, 120, 78, 5, odds=2, rare_odds=3),
    Weapon.FLOWER: _row(20, 40, 12, 1, odds=10, bloom_height=to_fixed(150))
    | _breaks_into(5, Weapon.PETAL, (0.7, 0.4), (0, 0)),
    Weapon.BULLET: _row(24, 32, 14, 4, weight=0.4, odds=9),
    Weapon.ROLLER: _row(22, 44, 24, 3.4, odds=10) | _goes_on(lib.ARENA_ARSENAL_ROLLS, 2.2, 0.99),
    Weapon.DIGGER: _row(16, 80, 34, 2, odds=8) | _goes_on(lib.ARENA_ARSENAL_DIGS, 0.5),
    Weapon.DIRT: _row(8, 50, odds=5, heap_radius=to_fixed(56)),
    Weapon.CLUSTER: _row(8, 36, 16, 1, odds=8, rare_odds=1)
    | _breaks_into(6, Weapon.BOMBLET, (0.5, 4), (6, 30)),
    Weapon.FIRE: _row(4, 30, odds=9) | _breaks_into(7, Weapon.FLAME, (0.35, 1.5)),
    Weapon.GRENADE: _row(30, 62, 32, 4.2, odds=10) | _goes_on(lib.ARENA_ARSENAL_BOUNCES, 1.2, 0.45),
    Weapon.AIR_STRIKE: _row(0, 8, odds=4, rare_odds=3)
    | _breaks_into(5, Weapon.BOMB, (0, -5), (38, 560)),
    Weapon.TELEPORT: _row(0, 8, odds=5, teleports=1),
    Weapon.PETAL: _row(7, 38, 10, 0.8),
    Weapon.BOMBLET: _row(8, 36, 14, 1.4),
    Weapon.FLAME: _row(1, 14, burn_ticks=to_ticks(0.4))
    | _goes_on(lib.ARENA_ARSENAL_ROLLS, 2.2, 0.9),
    Weapon.BOMB: _row(13, 38, 20, 1.6),
    Weapon.METEOR: _row(6, 40, 14, 1.8),
}
DEALT = tuple(weapon for weapon, row in ROWS.items() if "odds" in row)
INPUTS = InputLayout(
    DEALT,
    lib.ARENA_ARSENAL_WEAPON_SHIFT,
    lib.ARENA_ARSENAL_WEAPON_BITS,
    lib.ARENA_ARSENAL_STAMP_SHIFT,
)


def scaled_row(weapon: Weapon, scale: float) -> Config:
    """Gravity stays the same, so speeds go with the root of lengths."""
    row = dict(ROWS[weapon])
    for name in row.keys() & {"blast_radius", "crater_radius", "heap_radius", "bloom_height"}:
        row[name] = round(row[name] * scale)
    row["push"] = round(row["push"] * math.sqrt(scale))
    if "children" in row:
        row["child_kick"] = {
            axis: round(v * math.sqrt(scale)) for axis, v in row["child_kick"].items()
        }
        row["child_offset"] = row["child_offset"] | {"x": round(row["child_offset"]["x"] * scale)}
    return row
