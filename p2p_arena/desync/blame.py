"""Who is at fault in a desync. Every peer reaches the same verdict from the same testimonies."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, TypeAlias

from p2p_arena.lockstep.testimony import Testimony
from p2p_arena.party.model import PeerId
from p2p_arena.sim.core import Tick

Fault: TypeAlias = Literal["log", "corrupted", "build"]


@dataclass(frozen=True)
class Verdict:
    tick: Tick
    """The first bad one."""
    faults: dict[PeerId, Fault]
    void: bool
    """The builds differ, and none of them has a majority."""

    @property
    def unseated(self) -> list[PeerId]:
        return [peer for peer, fault in self.faults.items() if fault == "build"]

    @property
    def repaired(self) -> bool:
        return bool(self.faults) and not self.void and not self.unseated


def judge(tick: Tick, testimonies: Sequence[Testimony]) -> Verdict:
    """The host's testimony comes first. Its log is the log, by definition."""
    faults: dict[PeerId, Fault] = {}
    same_log = [t for t in testimonies if t.log_checksum == testimonies[0].log_checksum]
    ((usual, votes),) = Counter(t.rerun_hash for t in same_log).most_common(1)
    void = 2 * votes <= len(same_log)
    for testimony in testimonies:
        if testimony not in same_log:
            faults[testimony.peer] = "log"
        elif testimony.rerun_hash != usual and not void:
            faults[testimony.peer] = "build"
        elif testimony.corrupt_from is not None:
            faults[testimony.peer] = "corrupted"
    first_bad = min([tick, *(t.corrupt_from for t in testimonies if t.corrupt_from is not None)])
    return Verdict(first_bad, faults, void)


def opposed(verdict: Verdict, testimonies: Sequence[Testimony]) -> tuple[Testimony, Testimony]:
    """Two to compare: the most trusted, and one that disagrees with it."""
    ordered = sorted(testimonies, key=lambda testimony: testimony.peer in verdict.faults)
    others = (testimony for testimony in reversed(ordered) if testimony.hash != ordered[0].hash)
    return ordered[0], next(others, ordered[-1])
