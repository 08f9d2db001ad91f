"""Three ways to find the range by trial and error.

Each keeps a `trim`: how far the gunner throws, as a fraction of how far the mark looks. It starts
as a misjudgment, and only the fall of shot corrects it.
"""

from abc import ABC, abstractmethod
from random import Random
from typing import ClassVar

from p2p_arena.games.settings import Skill


class Ranging(ABC):
    misjudgment: ClassVar[tuple[float, float]]
    """The least and the most that the first guess is out by."""
    tremble: ClassVar[float]
    """The spread of every throw."""
    reads_wind: ClassVar[bool] = False
    dodges: ClassVar[bool] = False

    def __init__(self, random: Random) -> None:
        self.trim = 1 + random.choice((-1, 1)) * random.uniform(*self.misjudgment)

    @abstractmethod
    def correct(self, overshoot: float) -> None:
        """Learn from a shell that fell this fraction of the distance too far; short is negative."""


class Bracketing(Ranging):
    """Sees only "short" or "long". It walks toward the mark, and halves its stride on passing."""

    misjudgment = (0.25, 0.45)
    tremble = 0.022

    def __init__(self, random: Random) -> None:
        super().__init__(random)
        self._stride = 0.09
        self._was_long: bool | None = None

    def correct(self, overshoot: float) -> None:
        long = overshoot > 0
        if self._was_long is not None and long != self._was_long:
            self._stride = max(0.02, self._stride / 2)
        elif self._was_long is not None and self._stride < 0.04:
            self._stride *= 1.5
        self._was_long = long
        self.trim *= 1 - self._stride if long else 1 + self._stride


class Nudging(Ranging):
    """Sees how far off it was, and takes back most of that."""

    misjudgment = (0.15, 0.3)
    tremble = 0.014

    def correct(self, overshoot: float) -> None:
        self.trim *= 1 - 0.66 * overshoot


class Scaling(Ranging):
    """Knows that range scales with the throw, so that one fall of shot gives the whole answer."""

    misjudgment = (0.06, 0.16)
    tremble = 0.006
    reads_wind = True
    dodges = True

    def correct(self, overshoot: float) -> None:
        self.trim /= 1 + overshoot


RANGINGS: dict[Skill, type[Ranging]] = {"easy": Bracketing, "normal": Nudging, "hard": Scaling}
