"""A match turned into the bytes of its replay, a second at a time."""

import struct
import zlib
from collections.abc import Sequence
from typing import NamedTuple

from p2p_arena.party.match.types import Match, Result
from p2p_arena.replay.chunks import PREAMBLE, Kind, frame
from p2p_arena.replay.repairs import Repair
from p2p_arena.replay.stored import write_footer, write_header, write_note
from p2p_arena.sim.core import TICKS_PER_SECOND, Tick
from p2p_arena.sim.tape import Tape

TICKS_HEAD = struct.Struct("<BI")
"""How many ticks a chunk holds, and the hash after the last."""


class Patch(NamedTuple):
    """The file is its first `offset` bytes, then `data`."""

    offset: int
    data: bytes


class Recorder:
    def __init__(self, match: Match) -> None:
        header, checksum = frame(Kind.HEADER, write_header(match), zlib.crc32(PREAMBLE))
        self.opening = Patch(0, PREAMBLE + header)
        self._seconds = [(len(self.opening.data), checksum)]
        """The file's size and checksum after each whole second, and the notes that follow it."""
        self.repairs: dict[Repair, Tick] = {}
        """Each with the tick that its note follows in the file."""

    @property
    def tick(self) -> Tick:
        return (len(self._seconds) - 1) * TICKS_PER_SECOND

    def cut(self, tick: Tick) -> Patch:
        """Take back whatever was written of the ticks after this one, but not the notes."""
        del self._seconds[tick // TICKS_PER_SECOND + 1 :]
        lost = [repair for repair, after in self.repairs.items() if after > self.tick]
        for repair in lost:
            del self.repairs[repair]
        return self.note(lost)

    def note(self, repairs: Sequence[Repair]) -> Patch:
        """Add those that the file does not hold yet."""
        offset, checksum = self._seconds[-1]
        data = b""
        for repair in repairs:
            if repair not in self.repairs:
                chunk, checksum = frame(Kind.NOTE, write_note(repair), checksum)
                data += chunk
                self.repairs[repair] = self.tick
        self._seconds[-1] = offset + len(data), checksum
        return Patch(offset, data)

    def whole_seconds(self, tape: Tape, hashes: Sequence[int]) -> Patch:
        """The seconds that `hashes` covers and the file does not hold yet."""
        offset, checksum = self._seconds[-1]
        data = bytearray()
        for through in range(self.tick + TICKS_PER_SECOND, len(hashes), TICKS_PER_SECOND):
            chunk, checksum = self._ticks(tape, through, hashes[through], checksum)
            data += chunk
            self._seconds.append((offset + len(data), checksum))
        return Patch(offset, bytes(data))

    def closing(self, tape: Tape, hashes: Sequence[int], result: Result | None) -> Patch:
        """All that is left. A later patch overwrites the last part, should the match go on."""
        offset, data = self.whole_seconds(tape, hashes)
        checksum = self._seconds[-1][1]
        if (through := len(hashes) - 1) > self.tick:
            chunk, checksum = self._ticks(tape, through, hashes[through], checksum)
            data += chunk
        if result:
            data += frame(Kind.RESULT, write_footer(result), checksum)[0]
        return Patch(offset, data)

    def _ticks(self, tape: Tape, through: Tick, hashed: int, checksum: int) -> tuple[bytes, int]:
        payload = TICKS_HEAD.pack(through - self.tick, hashed) + tape.pack(self.tick, through)
        return frame(Kind.TICKS, payload, checksum)


def whole_replay(match: Match, tape: Tape, hashes: Sequence[int], result: Result | None) -> bytes:
    recorder = Recorder(match)
    return recorder.opening.data + recorder.closing(tape, hashes, result).data
