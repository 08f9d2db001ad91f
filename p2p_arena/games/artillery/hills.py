"""A battlefield from a seed: where the tanks start, and the hills under them."""

import math
from collections.abc import Sequence
from itertools import pairwise
from random import Random
from typing import NamedTuple

from p2p_arena.games.artillery.view import FIELD_WIDTH, SPAN, SPANS, Ground, height_at

MARGIN = 96
_LEDGE = 56


class Relief(NamedTuple):
    lowest: tuple[float, float]
    highest: tuple[float, float]
    waves: tuple[tuple[tuple[float, float], float], ...]
    """The range of each one's length, and its fraction of the height."""
    steepest: float


ROLLING = Relief(
    (96, 128),
    (250, 340),
    (((620, 1100), 1.0), ((300, 460), 0.42), ((150, 210), 0.1), ((60, 90), 0.02)),
    0.95,
)
"""Gentle enough to drive over."""


def spread_out(
    count: int, random: Random, width: float = FIELD_WIDTH, margin: float = MARGIN
) -> list[float]:
    """Places from left to right, about evenly spaced."""
    if count == 1:
        return [margin + random.uniform(0, 120)]
    pitch = (width - 2 * margin) / (count - 1)
    inward = min(120, pitch / 6)
    return [
        margin + n * pitch + random.uniform(-inward * (n > 0), inward * (n < count - 1))
        for n in range(count)
    ]


def raise_hills(
    random: Random, ledges: Sequence[float], scale: float = 1, relief: Relief = ROLLING
) -> Ground:
    """Nearly level at each of `ledges`. A `scale` under 1 makes narrower hills, and more."""
    waves = [
        (math.tau * SPAN / random.uniform(*lengths) / scale, random.uniform(0, math.tau), fraction)
        for lengths, fraction in relief.waves
    ]
    shape = [
        sum(fraction * math.sin(pace * point + shift) for pace, shift, fraction in waves)
        for point in range(SPANS + 1)
    ]
    ground = tuple(shape)
    ledge = _LEDGE * scale**2
    for x in ledges:
        level = height_at(ground, x)
        ground = tuple(
            height + (level - height) * 0.9 * math.exp(-(((point * SPAN - x) / ledge) ** 2))
            for point, height in enumerate(ground)
        )
    low, high, bottom = random.uniform(*relief.lowest), random.uniform(*relief.highest), min(ground)
    steepest = max(abs(right - left) for left, right in pairwise(ground)) / SPAN
    stretch = min((high - low) / (max(ground) - bottom), relief.steepest / steepest)
    return tuple(low + (height - bottom) * stretch for height in ground)
