"""One ordered, reliable flow of messages each way, over several streams that may each stall.

One lost TCP segment holds up all behind it for 200 ms or more. So messages are numbered, and a
sender whose oldest has waited too long moves to its next stream and sends the rest again. A frame
is a header, with the number of its first message and the next that its sender expects, and then no
message, one message, or a list of them.
"""

import math
from collections import deque
from itertools import islice

from msgspec import msgpack

from p2p_arena.lockstep.messages import MAX_MESSAGE_BYTES
from p2p_arena.party.decoding import UNDECODABLE
from p2p_arena.sim.core import TICK_SECONDS, Seconds, Tick

STREAMS = 4
HEADER_BYTES = 5
MAX_FRAME_BYTES = HEADER_BYTES + MAX_MESSAGE_BYTES
WINDOW_BYTES = 128 * 1024
WINDOW_MESSAGES = 1024
MAX_QUEUED = 8192
"""More messages than the longest log and ten seconds of ticks."""

ACK_DELAY: Seconds = 1.2 * TICK_SECONDS
"""Just long enough for the next tick's message to carry the acknowledgement."""
PATIENCE: tuple[Tick, ...] = (3, 3, 6, 24)
"""How much longer than the round trip a message may wait, after each move that got no answer.

In a blackout every stream that is tried stalls for 600 ms. So the last is tried late, and kept.
"""
SLOWEST_BYTES_PER_SECOND = 250_000

_NUMBER_BITS = 19
"""Numbers wrap after two hours of ticks. No stream holds a frame back for so long."""
_NUMBERS = 1 << _NUMBER_BITS
_IS_LIST = 1 << 2 * _NUMBER_BITS
_BATCH_BYTES = 8 * 1024
_decode_list = msgpack.Decoder(list[bytes]).decode


def first_number(frame: bytes) -> int:
    return (int.from_bytes(frame[:HEADER_BYTES]) >> _NUMBER_BITS) % _NUMBERS


class Channel:
    """One end of a link. `send` queues a message, and `flush` gives the frames that are due."""

    def __init__(self) -> None:
        self.due = math.inf
        """When `flush` next has something to do."""
        self.stream = 0
        """The one that frames go on."""
        self.acknowledged = 0
        """How many messages the other end is known to have."""
        self.received = 0
        self._queue: deque[bytes] = deque()
        """Every message that is not acknowledged."""
        self._sent_at: deque[Seconds] = deque()
        """When each of those first went, as far as they have."""
        self._bytes_in_flight = 0
        self._round_trip: Seconds = 0.1
        self._moved_at = -math.inf
        self._unanswered_moves = 0
        self._ack_due = math.inf
        self._heard_a_repeat = False

    @property
    def queued(self) -> int:
        return len(self._queue)

    def send(self, message: bytes) -> None:
        self._queue.append(message)
        self.due = -math.inf

    def receive(self, frame: bytes, now: Seconds) -> list[bytes] | None:
        """The messages that are next in order. None for a repeat or garbage, which tell nothing."""
        if len(frame) < HEADER_BYTES:
            return None
        header, body = int.from_bytes(frame[:HEADER_BYTES]), frame[HEADER_BYTES:]
        try:
            messages = _decode_list(body) if header & _IS_LIST else [body] if body else []
        except UNDECODABLE:
            return None
        advanced = self._take_ack(header % _NUMBERS, now)
        if not messages:
            return [] if advanced else None
        # After a gap this is huge, so the frame is dropped. Its sender will time out.
        known = (self.received - first_number(frame)) % _NUMBERS
        fresh = messages[known:]
        self.received += len(fresh)
        self._heard_a_repeat = not fresh
        self._ack_due = min(self._ack_due, now if len(frame) > _BATCH_BYTES else now + ACK_DELAY)
        self.due = min(self.due, self._ack_due)
        return fresh if fresh or advanced else None

    def flush(self, now: Seconds) -> list[bytes]:
        """The frames to send now, on `stream`."""
        start = len(self._sent_at)
        if now >= self._resend_due():
            self._move(now)
            start = 0
        while len(self._sent_at) < min(len(self._queue), WINDOW_MESSAGES) and (
            self._bytes_in_flight < WINDOW_BYTES
        ):
            self._bytes_in_flight += len(self._queue[len(self._sent_at)])
            self._sent_at.append(now)
        frames = self._frames(start, len(self._sent_at))
        if not frames and now >= self._ack_due:
            # An acknowledgement has no timeout, so only a repeat shows that its stream has stalled.
            if self._heard_a_repeat and not self._queue:
                self.stream = (self.stream + 1) % STREAMS
            frames = [self._frame(0, [])]
        if frames:
            self._ack_due = math.inf
        self.due = min(self._ack_due, self._resend_due())
        return frames

    def _take_ack(self, expected: int, now: Seconds) -> bool:
        count = (expected - self.acknowledged) % _NUMBERS
        if not 0 < count <= len(self._sent_at):
            return False
        for _ in range(count):
            self._bytes_in_flight -= len(self._queue.popleft())
            sample = now - self._sent_at.popleft()
        # A stall makes one sample long, and a slower network all of them.
        self._round_trip = min(sample, self._round_trip + (sample - self._round_trip) / 16)
        self.acknowledged += count
        self._unanswered_moves = 0
        held_back = len(self._queue) > len(self._sent_at)
        self.due = -math.inf if held_back else min(self._ack_due, self._resend_due())
        return True

    def _resend_due(self) -> Seconds:
        if not self._sent_at:
            return math.inf
        patience = PATIENCE[min(self._unanswered_moves, len(PATIENCE) - 1)]
        wait = self._round_trip + patience * TICK_SECONDS
        wait += self._bytes_in_flight / SLOWEST_BYTES_PER_SECOND
        return max(self._sent_at[0], self._moved_at) + wait

    def _move(self, now: Seconds) -> None:
        self.stream = (self.stream + 1) % STREAMS
        self._moved_at = now
        self._unanswered_moves += 1

    def _frames(self, start: int, stop: int) -> list[bytes]:
        """Small messages share a frame, and so a TCP segment's one chance of being lost."""
        frames: list[bytes] = []
        batch: list[bytes] = []
        size = 0
        for message in islice(self._queue, start, stop):
            if batch and size + len(message) > _BATCH_BYTES:
                frames.append(self._frame(start, batch))
                start, batch, size = start + len(batch), [], 0
            batch.append(message)
            size += len(message)
        return [*frames, self._frame(start, batch)] if batch else frames

    def _frame(self, start: int, messages: list[bytes]) -> bytes:
        first = (self.acknowledged + start) % _NUMBERS
        header = first << _NUMBER_BITS | self.received % _NUMBERS
        if len(messages) > 1 or messages == [b""]:
            return (header | _IS_LIST).to_bytes(HEADER_BYTES) + msgpack.encode(messages)
        return header.to_bytes(HEADER_BYTES) + b"".join(messages)
