"""The real world of a match, which only sealed ticks advance."""

from array import array
from collections import deque

from p2p_arena.sim.core import Tick, to_ticks
from p2p_arena.sim.tape import Tape
from p2p_arena.sim.world import Event, World

HISTORY: Tick = to_ticks(10)
SLICE: Tick = 6000
"""The most ticks to run between two looks at the network."""


class Simulation:
    def __init__(self, opening: World) -> None:
        self.opening = opening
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
        self._history.append(world)
