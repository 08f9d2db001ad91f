"""What parted first between two replays: the config, the inputs or the simulation."""

from dataclasses import dataclass, field
from typing import Literal

from p2p_arena.desync.differences import Difference, between_values
from p2p_arena.replay.replay import Replay
from p2p_arena.sim.core import TICKS_PER_SECOND, Tick


@dataclass(frozen=True)
class Divergence:
    """The first thing that differs between two replays."""

    what: Literal["config", "inputs", "simulation", "length"]
    tick: Tick
    """For the simulation, the first recorded hash that differs. It parted within that second."""
    differences: list[Difference] = field(default_factory=list)


def first_divergence(first: Replay, second: Replay) -> Divergence | None:
    ours, theirs = _starting_point(first), _starting_point(second)
    if differences := list(between_values(ours, theirs)):
        return Divergence(
            "config", 0, differences[:1] if first.game is not second.game else differences
        )
    shared = min(first.tape.ticks, second.tape.ticks)
    inputs = _inputs_part(first, second, shared)
    for tick, hashed in first.hashes.items():
        if tick >= (inputs.tick if inputs else shared + 1):
            break
        if second.hashes.get(tick, hashed) != hashed:
            hashes = Difference("hash", f"{hashed:08x}", f"{second.hashes[tick]:08x}")
            return Divergence("simulation", tick, [hashes])
    if inputs or first.tape.ticks == second.tape.ticks:
        return inputs
    return Divergence("length", shared, [Difference("ticks", first.tape.ticks, second.tape.ticks)])


def _starting_point(replay: Replay) -> dict[str, object]:
    """A raffle's config has only the number of its names. Players' names change nothing."""
    match = replay.match
    return {"game": match.game, **match.config, "names": match.names if match.lineup else []}


def _inputs_part(first: Replay, second: Replay, shared: Tick) -> Divergence | None:
    for start in range(0, shared, TICKS_PER_SECOND):
        stop = min(shared, start + TICKS_PER_SECOND)
        if first.tape.rows(start, stop) == second.tape.rows(start, stop):
            continue
        tick = next(
            t for t in range(start + 1, stop + 1) if first.tape.row(t) != second.tape.row(t)
        )
        words = zip(first.match.names, first.tape.row(tick), second.tape.row(tick), strict=True)
        say = first.describe_input
        differing = [Difference(name, say(a) or a, say(b) or b) for name, a, b in words if a != b]
        return Divergence("inputs", tick, differing)
    return None
