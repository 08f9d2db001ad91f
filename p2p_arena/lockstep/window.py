"""What a link has been seen to carry, and so how much may be on its way."""

from p2p_arena.sim.core import Seconds

PIECE_BYTES = 2048
SMALLEST_WINDOW = 2 * PIECE_BYTES
LARGEST_WINDOW = 64 * PIECE_BYTES
QUEUE: Seconds = 0.08
"""About how long a piece should wait behind others. Ticks may share the slow part of its path."""
LONGEST_CARRY: Seconds = 0.8
"""Another stream must be tried well before the link is given up."""
LONGEST_ALLOWANCE: Seconds = 2.5


def allowing_for(round_trip: Seconds, timeout: Seconds) -> Seconds:
    """That timeout, or a longer one on a slow path. A new connection answers in three trips."""
    return max(timeout, min(4 * round_trip + 0.1, LONGEST_ALLOWANCE))


class Window:
    """Learns the round trip and the rate from acknowledgements, and sizes the window by them."""

    def __init__(self) -> None:
        self.size = SMALLEST_WINDOW
        self.round_trip: Seconds = 0.1
        self.measured = False
        self._bytes_per_second = 25_000.0

    def note_ack(self, size: int, load: int, took: Seconds) -> None:
        """`size` bytes have arrived. The last took that long, with `load` bytes in flight."""
        if took < self.round_trip or not self.measured:
            self.round_trip, self.measured = took, True
        elif load < PIECE_BYTES:
            # A stall makes one sample long, and a slower network all of them.
            self.round_trip += (took - self.round_trip) / 16
        if load >= PIECE_BYTES:
            self._bytes_per_second = load / max(took, 0.001)
            target = 1.5 * self.round_trip + QUEUE
            enough = round(self._bytes_per_second * target)
            if took < target:
                # The window may not have been full, so this does not show that it is too big.
                enough = max(enough, self.size)
            self.size = max(SMALLEST_WINDOW, min(enough, self.size + size, LARGEST_WINDOW))

    def shrink(self) -> None:
        """The link has stalled or fallen idle, and may be slower when it is next filled."""
        self.size = SMALLEST_WINDOW

    def time_to_carry(self, size: int) -> Seconds:
        return min(size / self._bytes_per_second, LONGEST_CARRY)
