"""One peer's replay of one match."""

from array import array
from collections.abc import Callable, Sequence

from msgspec.structs import replace

from p2p_arena.party.match.types import Match, Result
from p2p_arena.peer.api.effects import Effect, Record
from p2p_arena.replay.recorder import Recorder
from p2p_arena.replay.repairs import Repair
from p2p_arena.sim.core import Tick
from p2p_arena.sim.tape import Tape
from p2p_arena.sim.world import World


class ReplayWriter:
    """Writes each second as it is sealed, with the hashes of a world of its own.

    So a bit that flips in the live world never reaches the file, even if the peer dies before the
    repair.
    """

    def __init__(self, match: Match, opening: World, emit: Callable[[Effect], None]) -> None:
        self._match, self._opening, self._emit = match, opening, emit
        self._recorder = Recorder(match)
        self._restart()
        emit(Record(match, self._recorder.opening))

    def hash_at(self, tape: Tape, tick: Tick) -> int:
        if (ran := len(self._hashes) - 1) < tick:
            self._world.run(tape.rows(ran, tick), tick - ran, self._hashes)
        return self._hashes[tick]

    def write_seconds(self, tape: Tape, through: Tick) -> None:
        self.hash_at(tape, through)
        if (patch := self._recorder.whole_seconds(tape, self._hashes)).data:
            self._emit(Record(self._match, patch))

    def note(self, repairs: Sequence[Repair]) -> None:
        if (patch := self._recorder.note(repairs)).data:
            self._emit(Record(self._match, patch))

    def rewind(self, kept: Tick) -> None:
        """Take back the ticks after this one."""
        self._restart()
        self._emit(Record(self._match, self._recorder.cut(kept)))

    def close(self, tape: Tape, result: Result | None) -> None:
        """Write all that is left, with the result if this tape leads to it."""
        if result and not result.finishers:
            # It has nothing to prove, and in a void match the host's hash may not be this peer's.
            result = replace(result, tick=tape.ticks, hash=self.hash_at(tape, tape.ticks))
        if result and result.tick != tape.ticks:
            result = None
        if result and result.hash != self.hash_at(tape, tape.ticks):
            # The fault may be in this world.
            self.rewind(0)
        hashed = self.hash_at(tape, tape.ticks)
        footer = result if result and result.hash == hashed else None
        self._emit(Record(self._match, self._recorder.closing(tape, self._hashes, footer)))

    def _restart(self) -> None:
        self._world = self._opening.copy()
        self._hashes = array("I", [self._world.hash()])
