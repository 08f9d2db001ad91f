"""Arsenal's four landscapes: the shape of each, its water and its gravity."""

import math
from collections.abc import Callable, Sequence
from functools import partial
from itertools import pairwise
from random import Random
from typing import Literal, NamedTuple

from p2p_arena.games.artillery.hills import ROLLING, Relief, raise_hills
from p2p_arena.games.artillery.view import FIELD_WIDTH, SPAN, Ground

LandscapeChoice = Literal["any", "desert", "peaks", "islands", "moon"]

_DUNES = ROLLING._replace(lowest=(130, 150))
_PEAKS = Relief(
    (120, 140), (380, 430), (((330, 470), 1.0), ((700, 1100), 0.4), ((110, 150), 0.13)), 1.45
)
_SHOALS = ROLLING._replace(lowest=(146, 150), highest=(175, 200))
_PLAINS = ROLLING._replace(lowest=(170, 190), highest=(220, 260))
_SEA_BED = 44
_SHORE_SLOPE = 1.4
_SHELF = 60
"""How far from a tank the sea is, at the least."""


def _islands(random: Random, places: Sequence[float], scale: float) -> Ground:
    """There is a strait wherever two tanks leave room for one."""
    straits = []
    for left, right in pairwise(sorted(places)):
        count = max(1, round((right - left) / 400))
        pitch = (right - left) / count
        half = min(pitch / 2 - _SHELF - 40, random.uniform(50, 80))
        straits += [(left + (n + 0.5) * pitch, half) for n in range(count)]
    if len(places) > 4:
        every = 2 if scale == 1 else 4
        straits = [(middle, 14 if scale == 1 else 2) for middle, _ in straits[every - 1 :: every]]
    slope = _SHORE_SLOPE / scale

    def height_at(x: float, land: float) -> float:
        ashore = min(abs(x - middle) - half for middle, half in straits)
        return min(land, max(_SEA_BED, LANDSCAPES["islands"].water + slope * ashore))

    land = raise_hills(random, places, scale, _SHOALS)
    return tuple(height_at(point * SPAN, height) for point, height in enumerate(land))


def _moon(random: Random, places: Sequence[float], scale: float) -> Ground:
    ground = raise_hills(random, places, scale, _PLAINS)
    for _ in range(round(9 / scale**4)):
        middle, radius = random.uniform(0, FIELD_WIDTH), random.uniform(36, 90) * scale**2
        if all(abs(middle - x) > 0.9 * radius for x in places):
            ground = tuple(
                height + radius * _crater(abs(point * SPAN - middle) / radius)
                for point, height in enumerate(ground)
            )
    return ground


def _crater(out: float) -> float:
    """A bowl inside a rim, in radii."""
    return 0.12 * math.exp(-(((out - 1) / 0.25) ** 2)) - 0.3 * max(0, 1 - out**2)


class Landscape(NamedTuple):
    ground: Callable[[Random, Sequence[float], float], Ground]
    water: float
    gravity: float = 0.12
    wind: float = 0.15
    """At its strongest, as a fraction of gravity."""


LANDSCAPES = {
    "desert": Landscape(partial(raise_hills, relief=_DUNES), water=30),
    "peaks": Landscape(partial(raise_hills, relief=_PEAKS), water=30, wind=0.2),
    "islands": Landscape(_islands, water=112),
    "moon": Landscape(_moon, water=30, gravity=0.06, wind=0.1),
}
