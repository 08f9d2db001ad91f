"""The real world of a match, which only sealed ticks advance."""

from array import array
from collections import deque
from typing import NamedTuple

from p2p_arena.sim.core import Tick, to_ticks
from p2p_arena.sim.tape import Tape
from p2p_arena.sim.world import Event, World

HISTORY: Tick = to_ticks(10)
SLICE: Tick = 6000
"""The most ticks to run between two looks at the network."""


class Flip(NamedTuple):
    """A desync on purpose: one bit changes after that tick's step, and before its hash."""

    tick: Tick
    field: str = ""
    """Empty, or unknown to this game, means its first fixed-point field, or else its last field."""

    def apply(self, world: World) -> None:
        paths = [field.path for field in world.fields if field.path == self.field]
        paths += [field.path for field in world.fields if field.unit == "fixed"]
        world.flip(paths[0] if paths else world.fields[-1].path)


class Simulation:
    """The sealed world, the hash of every tick, and the last 10 s of worlds."""

    def __init__(self, opening: World, flip: Flip | None = None) -> None:
        self.opening = opening
        self._flip = flip
        self.restart()

    def restart(self) -> None:
        self.hashes = array("I", [self.opening.hash()])
        """By tick."""
        self._history = deque([self.opening], maxlen=HISTORY + 1)

    @property
    def world(self) -> World:
        """It is never stepped in place, so it is safe to keep and to share."""
        return self._history[-1]

    @property
    def tick(self) -> Tick:
        return len(self.hashes) - 1

    def world_at(self, tick: Tick) -> World | None:
        age = self.tick - tick
        return self._history[-1 - age] if 0 <= age < len(self._history) else None

    def catch_up(self, tape: Tape) -> list[Event]:
        """Run toward the tape's end, for one slice at most. Only the last 10 s give events."""
        events: list[Event] = []
        if tape.ticks - self.tick > HISTORY:
            self._run(tape, min(self.tick + SLICE, tape.ticks - HISTORY), None)
            self._history = deque([self.world], maxlen=HISTORY + 1)
        if tape.ticks - self.tick <= HISTORY:
            for tick in range(self.tick + 1, tape.ticks + 1):
                self._run(tape, tick, events)
        return events

    def _run(self, tape: Tape, through: Tick, events: list[Event] | None) -> None:
        world = self.world.copy()
        world.run(tape.rows(self.tick, through), through - self.tick, self.hashes, events)
        if self._flip and self._flip.tick <= through:
            self._flip.apply(world)
            self.hashes[-1], self._flip = world.hash(), None
        self._history.append(world)

    def repair(self, rerun: "Simulation") -> Tick | None:
        """Become the rerun of the same ticks. Gives the first at which the two had parted."""
        if rerun.hashes == self.hashes:
            return None
        pairs = enumerate(zip(self.hashes, rerun.hashes, strict=True))
        parted = next(tick for tick, (own, fresh) in pairs if own != fresh)
        self.hashes, self._history = rerun.hashes, rerun._history
        return parted
