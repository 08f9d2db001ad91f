"""Two builds at one tick: the phase in which they parted, what differs, and how that reads."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher

from p2p_arena.desync.differences import Difference
from p2p_arena.desync.tracing import Side
from p2p_arena.lockstep.desync_report import Phase
from p2p_arena.party.text import plain
from p2p_arena.prose import joined
from p2p_arena.replay.replay import Replay
from p2p_arena.replay.transcript import describe_event
from p2p_arena.sim.core import ONE, Tick

START = "start"
"""The phase that makes the world of tick 0."""

_ROUNDING_STEPS = 4
_MOST_EVENTS_READ = 2


@dataclass(frozen=True)
class Comparison:
    replay: Replay
    tick: Tick
    first: Side
    second: Side

    @property
    def comparable(self) -> bool:
        return bool(self.first.after and self.second.after)

    @property
    def differences(self) -> list[Difference]:
        """Among the fields that both have."""
        ours, theirs = self.first.after, self.second.after
        shared = (path for path in ours if path in theirs and ours[path] != theirs[path])
        return [Difference(path, ours[path], theirs[path]) for path in shared]

    def only_in(self, side: Side) -> list[str]:
        other = self.second if side is self.first else self.first
        return [path for path in side.after if path not in other.after] if self.comparable else []

    def before(self, path: str) -> list[int | float | None]:
        return [(side.before or {}).get(path) for side in (self.first, self.second)]

    @property
    def parted_earlier(self) -> bool:
        hashes = self.first.before_hash, self.second.before_hash
        return None not in hashes and hashes[0] != hashes[1]

    @property
    def phase(self) -> str | None:
        """None if they parted earlier or outside the rules, or if a side has no trace."""
        # The first tick that peers compare may be tick 1.
        at_the_start = self.tick == 0 or (self.tick == 1 and self.parted_earlier)
        if at_the_start and self.first.hash != self.second.hash:
            return START
        if self.parted_earlier or not (self.first.phases and self.second.phases):
            return None
        hashed = self.first.before_hash
        for pair in _aligned(self.first.phases, self.second.phases):
            ends = {phases[-1].hash if phases else hashed for phases in pair}
            if len(ends) > 1:
                return plain(next(p.name for phases in pair for p in phases if p.hash != hashed))
            (hashed,) = ends
        return None

    @property
    def readings(self) -> list[str]:
        """What the evidence suggests, the most telling first."""
        return [*self._read_phases(), *self._read_fields(), *self._read_events()]

    def _read_phases(self) -> Iterator[str]:
        first, second, phase = self.first, self.second, self.phase
        if phase == START:
            yield "The two worlds differed from the start of the match."
        elif self.parted_earlier:
            yield f"They had parted before tick {self.tick}. `desync against` finds where."
        elif phase:
            ours, theirs = (
                sum(p.rolls for p in s.phases if p.name == phase) for s in (first, second)
            )
            gap, more = abs(theirs - ours), "more" if theirs > ours else "fewer"
            numbers = f"one {more} random number" if gap == 1 else f"{gap} {more} random numbers"
            if gap:
                yield f"In `{phase}`, {second.build} rolled {numbers} than {first.build}."
            for side, other in ((first, second), (second, first)):
                if all(each.name != phase for each in other.phases):
                    yield f"Only {side.build} ran `{phase}` in this tick."
        elif first.phases and second.phases and first.hash != second.hash:
            yield "Run again, that tick gives both the same state, so no phase can be named."

    def _read_fields(self) -> Iterator[str]:
        for side in (self.first, self.second):
            if own := self.only_in(side):
                yield f"Only {side.build} has the field {joined(own, most=1)}."
        fixed = [each for each in self.differences if isinstance(each.first, float)]
        tiny = [each for each in fixed if abs(each.first - each.second) * ONE <= _ROUNDING_STEPS]
        if self.phase and tiny and tiny == fixed:
            yield f"{tiny[0].path} differs only in its last bits, as after another rounding."

    def _read_events(self) -> Iterator[str]:
        """By kind and seats, as another rounding moves an event's place too."""
        for side, other in ((self.first, self.second), (self.second, self.first)):
            ours, theirs = (Counter(event[1:4] for event in each.events) for each in (side, other))
            extra = [event for event in side.events if event[1:4] in ours - theirs]
            for event in extra[:_MOST_EVENTS_READ] if other.phases else ():
                only = "Run again, only" if side.rerun else "Only"
                yield f"{only} {side.build} had the event: {describe_event(self.replay, event)}."


def _aligned(
    first: Sequence[Phase], second: Sequence[Phase]
) -> Iterator[tuple[Sequence[Phase], Sequence[Phase]]]:
    """Each phase that both ran as a pair, and between those whatever only one of them ran."""
    names = ([phase.name for phase in phases] for phases in (first, second))
    for kind, start, stop, other_start, other_stop in SequenceMatcher(
        None, next(names), next(names)
    ).get_opcodes():
        ours, theirs = first[start:stop], second[other_start:other_stop]
        if kind == "equal":
            yield from (([one], [other]) for one, other in zip(ours, theirs, strict=True))
        else:
            yield ours, theirs
