"""Every seat's input for every tick of one match."""

from array import array
from collections.abc import Sequence

from p2p_arena.sim.core import MAX_TICKS, Tick, ffi, lib


class TapeError(ValueError):
    """Packed inputs that do not fit the match."""


class Tape:
    """Row `t` holds the words that lead from tick `t - 1` to tick `t`. Row 0 is all zeros."""

    def __init__(self, seats: int) -> None:
        self.seats = seats
        self.ticks: Tick = 0
        self._words = array("I", [0] * seats)

    def row(self, tick: Tick) -> Sequence[int]:
        return self.rows(tick - 1, tick)

    def rows(self, after: Tick, through: Tick) -> "array[int]":
        return self._words[(after + 1) * self.seats : (through + 1) * self.seats]

    def append(self, row: Sequence[int]) -> None:
        self._words.extend(row)
        self.ticks += 1

    def extend(self, row: Sequence[int], ticks: Tick) -> None:
        """The same row for that many ticks."""
        self._words.extend(array("I", row) * ticks)
        self.ticks += ticks

    def cut(self, through: Tick) -> None:
        del self._words[(through + 1) * self.seats :]
        self.ticks = min(self.ticks, through)

    def pack(self, after: Tick, through: Tick) -> bytes:
        """Those rows as changes, for `unpack` on a tape that ends at `after`."""
        rows = ffi.from_buffer("uint32_t[]", self.rows(after - 1, through))
        packed = ffi.new(
            "uint8_t[]", lib.arena_pack_inputs(rows, self.seats, through - after, ffi.NULL)
        )
        lib.arena_pack_inputs(rows, self.seats, through - after, packed)
        return bytes(ffi.buffer(packed))

    def unpack(self, ticks: Tick, packed: bytes) -> None:
        """Add `ticks` rows, or raise and add none."""
        if not 0 < ticks <= MAX_TICKS - self.ticks:
            raise TapeError("the match would last longer than the limit of 12 hours")
        rows = self.rows(self.ticks - 1, self.ticks)
        rows.frombytes(bytes(ticks * self.seats * rows.itemsize))
        words = ffi.from_buffer("uint32_t[]", rows)
        if not lib.arena_unpack_inputs(words, self.seats, ticks, packed, len(packed)):
            raise TapeError("the inputs do not fit the match's seats and ticks")
        self._words.extend(rows[self.seats :])
        self.ticks += ticks
