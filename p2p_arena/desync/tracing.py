"""One tick of one build, in terms that any other build can compare with its own."""

import zlib
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from p2p_arena.lockstep.desync_report import DesyncReport, Phase, TickTrace
from p2p_arena.party.decoding import convert
from p2p_arena.party.text import plain
from p2p_arena.replay.replay import Replay
from p2p_arena.sim.core import Tick
from p2p_arena.sim.fields import Field
from p2p_arena.sim.world import Event, World

Values = dict[str, int | float]

_MOST_FIELD_BYTES = 1_000_000


class Side(NamedTuple):
    """What is known of one build at one tick. An old or a stale report has no more than `after`."""

    name: str
    hash: int
    after: Values
    before: Values | None = None
    before_hash: int | None = None
    phases: Sequence[Phase] = ()
    events: Sequence[Event] = ()
    rerun: bool = False
    """The phases and events are those of a peer that ran the tick again, after the desync."""

    @property
    def build(self) -> str:
        """For a sentence."""
        return self.name.lower() if self.name.endswith(" build") else f"{self.name}'s build"


def trace_tick(world: World, row: Sequence[int]) -> TickTrace:
    """It steps that world. Rules with hidden state would not give the same tick twice."""
    before = world.copy()
    steps, events = world.step_in_phases(row)
    earlier = [before, *(after for _, after in steps)]
    phases = (
        Phase(name, after.hash(), min(after.rolls_since(last), 2**32))
        for (name, after), last in zip(steps, earlier, strict=False)
    )
    return TickTrace(before.save(), before.hash(), tuple(phases), tuple(events))


def own_side(name: str, replay: Replay, tick: Tick) -> Side:
    """As this build plays that replay."""
    world = replay.opening.copy()
    if not tick:
        return Side(name, world.hash(), world.values())
    world.play(replay.tape, tick - 1)
    before, trace = world.values(), trace_tick(world, replay.tape.row(tick))
    return Side(
        name, world.hash(), world.values(), before, trace.before_hash, trace.phases, trace.events
    )


def pack_fields(fields: Sequence[Field]) -> bytes:
    return zlib.compress("\n".join(map(" ".join, fields)).encode())


def fields_in(report: DesyncReport, own: Sequence[Field]) -> Sequence[Field]:
    """A report that names none has this build's. One that is damaged has none."""
    if not report.fields:
        return own
    with suppress(zlib.error, ValueError):
        text = zlib.decompressobj().decompress(report.fields, _MOST_FIELD_BYTES).decode("ascii")
        pairs = [line.split() for line in text.splitlines()]
        return convert(pairs, list[Field])
    return ()


def words_in(state: bytes, fields: Sequence[Field]) -> dict[Field, int]:
    """Empty if the state is not one of those fields."""
    if len(state) != 4 * len(fields):
        return {}
    return {
        field: int.from_bytes(state[4 * n : 4 * n + 4], "little") for n, field in enumerate(fields)
    }


def side_of(report: DesyncReport, own: Sequence[Field]) -> Side:
    fields = fields_in(report, own)

    def values(state: bytes) -> Values:
        return {field.path: field.read(word) for field, word in words_in(state, fields).items()}

    side = Side(plain(report.name), report.hash, values(report.state))
    if not (trace := report.trace):
        return side
    return side._replace(
        before=values(trace.before),
        before_hash=trace.before_hash,
        phases=trace.phases,
        events=trace.events,
        rerun=True,
    )
