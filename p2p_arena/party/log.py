"""The party's one ordered log.

Every entry has an index, which never restarts, and belongs to the term that the last `NewTerm`
began. Two logs with the same term at one index are the same up to it. The start of a match folds
everything before it into the checkpoint, so a log holds one match at most.
"""

from collections.abc import Sequence
from typing import Annotated, NamedTuple

from msgspec import Meta, Struct

from p2p_arena.games.registry import GAMES
from p2p_arena.party.entries import (
    Acted,
    Change,
    Configure,
    Ended,
    Entry,
    NewTerm,
    StandIn,
    Started,
    Ticks,
)
from p2p_arena.party.fold import fold
from p2p_arena.party.model import Count, Match, Party, Term
from p2p_arena.sim.core import Tick
from p2p_arena.sim.tape import Tape, TapeError

_TERMS_IN_A_SUMMARY = 200


class LogError(ValueError):
    """Entries that do not follow from this log."""


class UnknownGameError(ValueError):
    """The party has chosen a game that this version does not have."""


class Checkpoint(Struct, frozen=True, array_like=True):
    index: Count
    party: Party


class Span(Struct, frozen=True, array_like=True):
    """A term, and the last index that a log holds of it."""

    term: Term
    last: Count


class Summary(Struct, frozen=True, array_like=True):
    """Enough of a log to compare it with another."""

    checkpoint_index: Count
    checkpoint_term: Term
    spans: Annotated[tuple[Span, ...], Meta(min_length=1)]

    def is_newer_than(self, other: "Summary") -> bool:
        mine, theirs = self.spans[-1], other.spans[-1]
        return (mine.term, mine.last) > (theirs.term, theirs.last)


class Tail(Struct, frozen=True, array_like=True):
    """What another log lacks: the entries after an index that both hold, or after a checkpoint."""

    after: Count | Checkpoint
    entries: list[Entry]


class _Mark(NamedTuple):
    at: int
    ticks_before: Tick
    entry: Change


class Log:
    def __init__(self, checkpoint: Checkpoint) -> None:
        _require_game(checkpoint.party.game)
        self._restart(checkpoint)

    def _restart(self, checkpoint: Checkpoint) -> None:
        self.checkpoint = checkpoint
        self.party = checkpoint.party
        self.head = checkpoint.index
        self.tape = Tape(len(self.party.match.seats) if self.party.match else 0)
        self._marks: list[_Mark] = []

    def append(self, entry: Entry) -> None:
        if isinstance(entry, Ticks):
            self._append_ticks(entry)
            return
        outcome = entry.outcome if isinstance(entry, Acted) else None
        if isinstance(outcome, Configure):
            _require_game(outcome.game)
        if not _fits(entry, self.party.match):
            raise LogError("an entry that is not of this match")
        self.party = fold(self.party, entry)
        self.head += 1
        self._marks.append(_Mark(self.head, self.tape.ticks, entry))
        if isinstance(outcome, Started):
            self._restart(Checkpoint(self.head, self.party))

    def _append_ticks(self, ticks: Ticks) -> None:
        if not self.party.live_match:
            raise LogError("ticks with no match")
        try:
            self.tape.unpack(ticks.count, ticks.changes)
        except TapeError as error:
            raise LogError(str(error)) from None
        self.head += ticks.count

    def seal(self, row: Sequence[int]) -> bytes:
        """Append one tick, and return its changes as a `Ticks` entry would hold them."""
        self.tape.append(row)
        self.head += 1
        return self.tape.pack(self.tape.ticks - 1, self.tape.ticks)

    def summary(self) -> Summary:
        term = first = self.checkpoint.party.term
        spans = []
        for mark in self._marks:
            if isinstance(mark.entry, NewTerm):
                spans.append(Span(term, mark.at - 1))
                term = mark.entry.term
        spans.append(Span(term, self.head))
        return Summary(self.checkpoint.index, first, tuple(spans[-_TERMS_IN_A_SUMMARY:]))

    def tail_for(self, other: Summary | None) -> Tail:
        """What turns that log, or an empty one, into this one."""
        start = self.checkpoint.index
        here = (start, self.checkpoint.party.term)
        if other is None or (other.checkpoint_index, other.checkpoint_term) != here:
            return Tail(self.checkpoint, self.entries(start, self.head))
        theirs = {span.term: span.last for span in other.spans}
        shared = [min(span.last, theirs.get(span.term, 0)) for span in self.summary().spans]
        common = max(start, *shared)
        return Tail(common, self.entries(common, self.head))

    def entries(self, after: int, through: int) -> list[Entry]:
        found: list[Entry] = []
        tick = self.ticks_at(after)
        marks = [mark for mark in self._marks if after < mark.at <= through]
        stops = [(mark.ticks_before, mark.entry) for mark in marks]
        for stop, entry in [*stops, (self.ticks_at(through), None)]:
            if stop > tick:
                found.append(Ticks(stop - tick, self.tape.pack(tick, stop)))
                tick = stop
            if entry is not None:
                found.append(entry)
        return found

    def ticks_at(self, index: int) -> Tick:
        """How many of the entries up to that index are ticks."""
        return index - self.checkpoint.index - sum(mark.at <= index for mark in self._marks)


def rebuilt(log: Log | None, tail: Tail) -> Log:
    """A new log with that tail. The old one is untouched, so a bad tail loses nothing."""
    if isinstance(tail.after, Checkpoint):
        fresh, kept = Log(tail.after), []
    elif log is not None and log.checkpoint.index <= tail.after <= log.head:
        fresh, kept = Log(log.checkpoint), log.entries(log.checkpoint.index, tail.after)
    else:
        raise LogError("a gap in the log")
    for entry in [*kept, *tail.entries]:
        fresh.append(entry)
    return fresh


def _fits(entry: Change, match: Match | None) -> bool:
    if isinstance(entry, Ended):
        return match is not None and entry.result.fits(match)
    return not isinstance(entry, StandIn) or (match is not None and entry.seat < len(match.seats))


def _require_game(name: str) -> None:
    if name not in GAMES:
        raise UnknownGameError(f"this version has no game {name!r}")
