"""Who is at fault in a desync. Every peer reaches the same verdict from the same reports."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, TypeAlias

from p2p_arena.lockstep.desync_report import DesyncReport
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


def judge(tick: Tick, reports: Sequence[DesyncReport]) -> Verdict:
    """The host's report comes first. Its log is the log, by definition."""
    faults: dict[PeerId, Fault] = {}
    same_log = [t for t in reports if t.log_checksum == reports[0].log_checksum]
    ((usual, votes),) = Counter(t.rerun_hash for t in same_log).most_common(1)
    void = 2 * votes <= len(same_log)
    for report in reports:
        if report not in same_log:
            faults[report.peer] = "log"
        elif report.rerun_hash != usual and not void:
            faults[report.peer] = "build"
        elif report.corrupt_from is not None:
            faults[report.peer] = "corrupted"
    first_bad = min([tick, *(t.corrupt_from for t in reports if t.corrupt_from is not None)])
    return Verdict(first_bad, faults, void)


def opposed(verdict: Verdict, reports: Sequence[DesyncReport]) -> tuple[DesyncReport, DesyncReport]:
    """Two to compare: the most trusted, and one that disagrees with it."""
    ordered = sorted(reports, key=lambda report: report.peer in verdict.faults)
    others = (report for report in reversed(ordered) if report.hash != ordered[0].hash)
    return ordered[0], next(others, ordered[-1])
