"""A log's tail or a long entry, sent in parts that each fit one message."""

from msgspec import msgpack

from p2p_arena.lockstep.messages import Logged, Part
from p2p_arena.party.decoding import UNDECODABLE
from p2p_arena.party.log import LogError, Tail

PART_BYTES = 32 * 1024
MAX_TAIL_BYTES = 64_000_000

_decode = msgpack.Decoder(Tail | Logged).decode


def parts_of(whole: Tail | Logged) -> list[Part]:
    data = msgpack.encode(whole)
    starts = range(0, len(data), PART_BYTES)
    return [Part(data[start : start + PART_BYTES], start == starts[-1]) for start in starts]


class PartBuffer:
    """Joins parts. None is used before the last has come, so a dying sender costs no entry."""

    def __init__(self) -> None:
        self._data = bytearray()

    def add(self, part: Part) -> Tail | Logged | None:
        self._data += part.data
        if len(self._data) > MAX_TAIL_BYTES:
            raise LogError("the log is over the limit of 64 MB")
        if not part.last:
            return None
        data, self._data = self._data, bytearray()
        try:
            whole: Tail | Logged = _decode(data)
        except UNDECODABLE as error:
            raise LogError(str(error)) from None
        return whole
