"""The chi-square test of counts against their chances."""

import math
from collections.abc import Sequence


def p_of_uniform(counts: Sequence[int]) -> float:
    return p_of_fit(counts, [1] * len(counts))


def p_of_fit(counts: Sequence[int], weights: Sequence[float]) -> float:
    scale = sum(counts) / sum(weights)
    pairs = zip(counts, (scale * weight for weight in weights), strict=True)
    chi_square = sum((count - expected) ** 2 / expected for count, expected in pairs)
    return chi_square_tail(chi_square, len(counts) - 1)


def chi_square_tail(value: float, freedom: int) -> float:
    """The closed form for whole degrees of freedom, built up two at a time."""
    half = value / 2
    if half == 0:
        return 1
    tail = math.erfc(math.sqrt(half)) if freedom % 2 else math.exp(-half)
    for degrees in range(2 - freedom % 2, freedom, 2):
        tail += math.exp(degrees / 2 * math.log(half) - half - math.lgamma(degrees / 2 + 1))
    return tail
