"""A made-up desync, and a replay opened in the real viewer."""

import time
from pathlib import Path

from p2p_arena.desync.bundle import Bundle
from p2p_arena.desync.case import Case, open_case
from p2p_arena.desync.tracing import trace_tick
from p2p_arena.lockstep.desync_report import DesyncReport
from p2p_arena.lockstep.simulation import Flip
from p2p_arena.party.roster.types import Build
from p2p_arena.replay.playback import Playback
from p2p_arena.sim.core import Tick
from p2p_arena.sim.world import World
from p2p_arena.store.replays import load_replay, selftest_path
from p2p_arena.ui.replays.viewer import ViewerScreen
from p2p_arena.ui.replays.watching import WatchScreen
from p2p_arena.ui.shell import Shell

_PATIENCE_SECONDS = 120


def posed_case(game: str, tick: Tick, *fields: str, state: bytes | None = None) -> Case:
    """Sam's world has those fields flipped, or else that state."""
    path = selftest_path(game)
    playback = Playback(load_replay(path))
    good = playback.world_at(tick)
    trace = trace_tick(playback.world_at(tick - 1), playback.replay.tape.row(tick))
    bad = good.copy()
    for field in fields:
        Flip(tick, field).apply(bad)

    def report(number: int, name: str, world: World, saved: bytes) -> DesyncReport:
        hashes = (world.hash() + number, 0, good.hash())
        peer, corrupt_from = f"{number:012x}", tick if number else None
        return DesyncReport(peer, name, Build(), saved, *hashes, corrupt_from, trace=trace)

    ada = report(0, "Ada", good, good.save())
    sam = report(1, "Sam", bad, bad.save() if state is None else state)
    return open_case(Bundle(ada.peer, tick, tick, (ada, sam), path.read_bytes()))


def opened(shell: Shell, path: Path) -> ViewerScreen:
    shell.screen.watch(path)
    screen, deadline = shell.screen, time.monotonic() + _PATIENCE_SECONDS
    assert isinstance(screen, WatchScreen)
    while screen.title == "Opening" and time.monotonic() < deadline:
        time.sleep(0.01)
        screen.update()
    assert isinstance(screen.shown, ViewerScreen)
    return screen.shown
