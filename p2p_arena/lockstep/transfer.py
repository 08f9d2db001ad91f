"""A log's tail, sent in parts that each fit one message."""

from msgspec import msgpack

from p2p_arena.lockstep.messages import Part
from p2p_arena.party.decoding import UNDECODABLE
from p2p_arena.party.log import LogError, Tail

PART_BYTES = 32 * 1024
MAX_TAIL_BYTES = 64_000_000


def parts_of(tail: Tail) -> list[Part]:
    data = msgpack.encode(tail)
    starts = range(0, len(data), PART_BYTES)
    return [Part(data[start : start + PART_BYTES], start == starts[-1]) for start in starts]


class TailBuffer:
    """Joins parts into a tail. None is used before the last, so a dying sender costs no entry."""

    def __init__(self) -> None:
        self._data = bytearray()

    def add(self, part: Part) -> Tail | None:
        self._data += part.data
        if len(self._data) > MAX_TAIL_BYTES:
            raise LogError("the log is over the limit of 64 MB")
        if not part.last:
            return None
        data, self._data = self._data, bytearray()
        try:
            return msgpack.decode(data, type=Tail)
        except UNDECODABLE as error:
            raise LogError(str(error)) from None
