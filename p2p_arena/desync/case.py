"""A bundle, worked out and put into plain words."""

from dataclasses import dataclass

from p2p_arena.desync.blame import Fault, Verdict, judge, opposed
from p2p_arena.desync.bundle import Bundle
from p2p_arena.desync.differences import Difference, between_worlds, world_from
from p2p_arena.lockstep.desync_report import DesyncReport
from p2p_arena.party.text import plain
from p2p_arena.replay.replay import Replay, read_replay
from p2p_arena.sim.world import World

_WHY: dict[Fault, str] = {
    "corrupted": "ran its own log again in a fresh world and got another state than it had, so its "
    "state was corrupted. It took the fresh world and played on.",
    "build": "got its own state again from the same log, and most of the others got theirs, so its "
    "build of the game is different. It was unseated.",
    "log": "held other inputs than the host. It fetched the host's log again and played on.",
}
_VOID = (
    "Each peer got its own state again from the same log, so their builds of the game differ. "
    "No build had a majority, so nobody is blamed and the match was void."
)
_UNEXPLAINED = "The peer whose hash was different left before it gave its evidence."


@dataclass(frozen=True)
class Case:
    bundle: Bundle
    replay: Replay
    verdict: Verdict
    trusted: DesyncReport
    suspect: DesyncReport
    worlds: tuple[World, World] | None
    """Those two peers' worlds. None if this build cannot read one of them."""
    differences: list[Difference]

    @property
    def blamed(self) -> list[str]:
        return [plain(t.name) for t in self.bundle.reports if t.peer in self.verdict.faults]

    @property
    def reasons(self) -> list[str]:
        faults = self.verdict.faults
        blamed = [t for t in self.bundle.reports if t.peer in faults]
        reasons = [f"{plain(t.name)} {_WHY[faults[t.peer]]}" for t in blamed]
        return [*reasons, _VOID] if self.verdict.void else reasons or [_UNEXPLAINED]

    @property
    def headline(self) -> str:
        verdict, who = self.verdict, " and ".join(self.blamed)
        if verdict.void:
            outcome = "the players' builds differ, so the match is void"
        elif verdict.unseated:
            outcome = f"{who} has a different build, and is unseated"
        else:
            outcome = f"{who} fell out of step, and is repaired" if who else "its cause has left"
        return f"Desync at tick {verdict.tick}: {outcome}"


def open_case(bundle: Bundle) -> Case:
    """Raises `ReplayError` if the log in it cannot be played."""
    replay = read_replay(bundle.replay)
    verdict = judge(bundle.tick, bundle.reports)
    trusted, suspect = opposed(verdict, bundle.reports)
    first, second = (world_from(replay.opening, side.state) for side in (trusted, suspect))
    worlds = (first, second) if first and second else None
    differences = between_worlds(*worlds) if worlds else []
    return Case(bundle, replay, verdict, trusted, suspect, worlds, differences)
