"""A replay's inputs as changes, and its events, the way that people read them."""

from collections.abc import Iterator
from typing import NamedTuple

from p2p_arena.replay.replay import Replay
from p2p_arena.sim.core import Tick
from p2p_arena.sim.world import Event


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


def event_words(replay: Replay, event: Event) -> tuple[str, str | None, str | None]:
    """Its kind, and the names of its two seats. Another build may have kinds of its own."""
    kinds, names = (
        {each.value: each.name.lower() for each in replay.game.events},
        replay.match.names,
    )
    name, other = (
        names[n] if 0 <= n < len(names) else None for n in (event.seat, event.other_seat)
    )
    return kinds.get(event.kind, f"kind {event.kind}"), name, other


def describe_event(replay: Replay, event: Event) -> str:
    """Its kind, who did what to whom, and where."""
    kind, name, other = event_words(replay, event)
    if (sentence := replay.game.sentences.get(event.kind)) is None:
        return event_fields(replay, event)
    where = f"value {event.value}, at {event.x:.1f}, {event.y:.1f}"
    return f"{kind}: {sentence.of(event, name, other)} ({where})"


def event_fields(replay: Replay, event: Event) -> str:
    """Its fields in the core's order, which does not tell who acted."""
    kind, *names = event_words(replay, event)
    who = " -> ".join(filter(None, names))
    return f"{kind} {who}".rstrip() + f" (value {event.value}, at {event.x:.1f}, {event.y:.1f})"
