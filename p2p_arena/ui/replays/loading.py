"""A replay or a bundle, read from its file and made ready to seek in."""

import time
from dataclasses import dataclass
from pathlib import Path

from p2p_arena.desync.case import Case
from p2p_arena.replay.playback import Playback
from p2p_arena.replay.replay import Mismatch, Replay, verify
from p2p_arena.sim.core import clock_time
from p2p_arena.store.bundles import load_recorded
from p2p_arena.ui.wording import listed

CUT = "Cut short before the end"


@dataclass(frozen=True, eq=False)
class LoadedReplay:
    playback: Playback
    case: Case | None = None
    problem: str = ""
    """Why what plays is not the whole match as it was."""


def load_for_viewing(path: Path) -> LoadedReplay:
    """Raises `ReplayError` or `BundleError`. A long match takes seconds."""
    recorded = load_recorded(path)
    if isinstance(recorded, Case):
        # What came after the evidence would only hide it.
        recorded.replay.tape.cut(recorded.bundle.tick)
        return LoadedReplay(Playback(recorded.replay), recorded)
    problem = "" if recorded.result else CUT
    if isinstance(outcome := verify(recorded), Mismatch):
        problem = f"From {clock_time(outcome.tick)}, this build plays it differently"
    return LoadedReplay(Playback(recorded), None, problem)


def date_of(replay: Replay) -> str:
    return time.strftime("%d %b %Y, %H:%M", time.localtime(replay.match.date))


def outcome_of(replay: Replay) -> str:
    if replay.result is None:
        return CUT
    if winners := replay.result.winners:
        return f"{listed(winners)} won"
    finishers = replay.result.finishers
    if len(finishers) == 1:
        return f"Scored {finishers[0].placing.score}"
    return "A draw" if finishers else "Void, or ended by the host"
