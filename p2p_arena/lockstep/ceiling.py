"""A limit on every number that another peer sends, which always leaves room to count on.

No fixed limit can do that: a term at the limit is accepted, and the next one is not. So the limit
rises, by at most one step for each message. Honest counters never come near the first limit, and
it takes a thousand million messages to push one to where it could not be encoded.
"""

from typing import Any

from msgspec import Struct
from msgspec.structs import astuple

FIRST_LIMIT = 2**36
"""It is above every hash and date."""
STEP = 2**22
HEAD_START = 2**52
"""A peer with no log has nothing to spoil, and must take the party's numbers as they stand."""

_UINT64, _INT64 = 0xCF, 0xD3
_PLAIN = frozenset({int, bool, float, str, bytes, type(None)})


class Ceiling:
    """One peer's limit. The caller closes a link that brings a message which is over it."""

    def __init__(self) -> None:
        self._limit = FIRST_LIMIT

    def admits_encoded(self, message: Struct, data: bytes) -> bool:
        """MessagePack marks each number of over 32 bits, so most messages need no closer look."""
        return (_UINT64 not in data and _INT64 not in data) or self.admits(message)

    def admits(self, message: Struct, *, first_log: bool = False) -> bool:
        """A refusal raises the limit too, so a peer that was away catches up by trying again."""
        largest = _largest_number(message)
        if largest > self._limit + first_log * HEAD_START:
            self._limit += STEP
            return False
        self._limit = max(self._limit, largest + STEP)
        return True


def _largest_number(message: Struct) -> int:
    """One level at a time, as a raffle has tens of thousands of values on each."""
    largest, values = 0, list[Any]([message])
    while values:
        largest = max([largest, *(abs(value) for value in values if type(value) is int)])
        containers = [value for value in values if type(value) not in _PLAIN]
        values = []
        for value in containers:
            if type(value) is dict:
                values += (*value, *value.values())
            elif type(value) in (tuple, list):
                values += value
            elif isinstance(value, Struct):
                values += astuple(value)
    return largest
