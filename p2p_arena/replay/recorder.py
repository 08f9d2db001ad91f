"""A match turned into the bytes of its replay, a second at a time."""

import struct
import zlib
from collections.abc import Sequence
from typing import NamedTuple

from p2p_arena.party.model import Match, Result
from p2p_arena.replay.chunks import PREAMBLE, Kind, frame
from p2p_arena.replay.stored import write_footer, write_header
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
        """The file's size and checksum after each whole second."""

    @property
    def tick(self) -> Tick:
        return (len(self._seconds) - 1) * TICKS_PER_SECOND

    def cut(self, tick: Tick) -> Patch:
        """Take back whatever was written of the ticks after this one."""
        del self._seconds[tick // TICKS_PER_SECOND + 1 :]
        return Patch(self._seconds[-1][0], b"")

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
