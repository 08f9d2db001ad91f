"""The loop that every soak shares."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterable
from typing import Generic, TypeVar

from p2p_arena.games.game import AnyGame
from p2p_arena.sim.core import MAX_TICKS, Tick, to_ticks
from p2p_arena.sim.world import Event, World

View = TypeVar("View")
NO_LIMIT: Tick = 2**63


class SoakError(AssertionError):
    """Something that must never happen did."""


class RandomMatch(ABC, Generic[View]):
    """One seeded match: where its inputs come from, and what must hold after each step."""

    longest: Tick = to_ticks(10 * 60)
    """A match that lasts longer is a fault."""
    cut_at: Tick = MAX_TICKS
    """A match that need not end is left here."""

    def __init__(self, game: AnyGame, world: World) -> None:
        self.game, self.world = game, world

    @abstractmethod
    def step(self, view: View) -> list[Event]:
        """Step the world on from that view."""

    @abstractmethod
    def check(self, before: View, after: View, events: list[Event]) -> list[str]:
        """Raise `SoakError` if the step did what it must not.

        It gives a word for each thing that happened, to show what the soak has been through.
        """


def soak(matches: Iterable[RandomMatch[View]], ticks: Tick = NO_LIMIT) -> Counter[str]:
    """Play until the matches or the ticks run out. It counts `ticks`, and what happened."""
    seen: Counter[str] = Counter()
    for number, match in enumerate(matches, 1):
        world, last = match.world, min(match.cut_at, ticks - seen["ticks"])
        view = match.game.view(world)
        try:
            while world.tick < last and not world.over:
                if world.tick > match.longest:
                    raise SoakError("the match does not end")
                events = match.step(view)
                before, view = view, match.game.view(world)
                seen.update(match.check(before, view, events))
        except SoakError as error:
            where = f"match {number} (seed {world.config.setup.seed}), tick {world.tick}"
            raise SoakError(f"{where}: {error}") from error
        seen["ticks"] += world.tick
        if seen["ticks"] >= ticks:
            break
    return seen
