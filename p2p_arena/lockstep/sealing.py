"""The host's side of a tick: gather each seat's input, and judge when the tick can be sealed.

Under `wait`, no tick is sealed without every person's input. Under `carry_on`, a seat that is six
ticks late keeps its held keys, and is not waited for again until an input of its comes on time.
"""

from collections import deque
from collections.abc import Iterable, Sequence
from typing import Literal, TypeAlias

from p2p_arena.lockstep.latch import Latch
from p2p_arena.lockstep.pacing import MAX_DEPTH
from p2p_arena.sim.core import Seconds, Tick

Policy: TypeAlias = Literal["wait", "carry_on"]

PATIENCE: Tick = 6
SILENCE_BEFORE_A_BOT: dict[Policy, Seconds] = {"wait": 10.0, "carry_on": 2.0}


class _Lane:
    """One seat's queue of inputs."""

    def __init__(self, latch: Latch, through: Tick) -> None:
        self.latch = latch
        self.through = through
        self.coming: deque[tuple[Tick, int]] = deque()
        self.late = False
        self.missed_since: Seconds | None = None


class Sealer:
    """Queues each seat's inputs by tick, and gives the row of words for the next tick."""

    def __init__(self, policy: Policy, tap_bits: int, sealed: Tick, row: Sequence[int]) -> None:
        self._policy = policy
        self._sealed = sealed
        self._lanes = [_Lane(Latch(tap_bits, word), sealed) for word in row]

    def offer(self, seat: int, tick: Tick, word: int) -> bool:
        """Take a seat's word from that tick on. True if it came before that tick was sealed.

        A late word is not dropped, and no tick is run again: it counts from the next tick.
        """
        lane = self._lanes[seat]
        if tick > self._sealed + MAX_DEPTH:
            return False
        lane.missed_since = None
        if tick <= self._sealed:
            lane.latch.put(word)
            return False
        # A guest that has attached again counts its ticks afresh.
        while lane.coming and lane.coming[-1][0] >= tick:
            lane.coming.pop()
        lane.coming.append((tick, word))
        lane.through, lane.late = tick, False
        return True

    def can_seal(self, people: Iterable[int], local_tick: Tick) -> bool:
        """Whether the next tick need wait no longer for these seats."""
        overdue = local_tick - self._sealed - 1
        if overdue < 0:
            return False
        missing = [lane for seat in people if (lane := self._lanes[seat]).through <= self._sealed]
        if self._policy == "carry_on" and overdue >= PATIENCE:
            for lane in missing:
                lane.late = True
        return all(lane.late for lane in missing)

    def seal(self) -> list[int]:
        self._sealed += 1
        for lane in self._lanes:
            if lane.coming and lane.coming[0][0] == self._sealed:
                lane.latch.put(lane.coming.popleft()[1])
        return [lane.latch.take() for lane in self._lanes]

    def silences(self, people: Iterable[int], local_tick: Tick, now: Seconds) -> dict[int, Seconds]:
        """For how long each of these seats has owed an input and sent nothing."""
        found = {}
        for seat in people:
            lane = self._lanes[seat]
            if lane.through < local_tick:
                lane.missed_since = now if lane.missed_since is None else lane.missed_since
                found[seat] = now - lane.missed_since
        return found

    def forgive(self) -> None:
        """Nobody owes an input during a pause."""
        for lane in self._lanes:
            lane.missed_since = None
