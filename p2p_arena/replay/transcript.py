"""A replay's inputs as changes, the way that people read them."""

from collections.abc import Iterator
from typing import NamedTuple

from p2p_arena.replay.replay import Replay
from p2p_arena.sim.core import Tick


class Press(NamedTuple):
    tick: Tick
    seat: int
    name: str
    word: int
    keys: str


def presses(
    replay: Replay, after: Tick, through: Tick, *, held_too: bool = False
) -> Iterator[Press]:
    """Each change of a seat's word. With `held_too`, every seat's word on the first tick."""
    names, before = replay.match.names, replay.tape.row(after)
    for tick in range(after + 1, min(through, replay.tape.ticks) + 1):
        row = replay.tape.row(tick)
        for seat, word in enumerate(row):
            if word != before[seat] or (held_too and tick == after + 1):
                keys = replay.describe_input(word) or "nothing"
                yield Press(tick, seat, names[seat], word, keys)
        before = row
