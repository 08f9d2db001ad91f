"""The framing of a replay: a magic number, a version, and checksummed chunks.

A chunk is a 4-byte head, its payload, and a CRC-32 of the whole file so far. The head has a check
byte of its own, so that a changed length reads as damage and not as a cut.
"""

import zlib
from collections.abc import Iterator
from enum import IntEnum

MAGIC = b"P2PAREPL"
FORMAT_VERSION = 3
"""The one that is written. Every earlier one is read too."""
PREAMBLE = MAGIC + FORMAT_VERSION.to_bytes(2, "little")
HEADER_AT = len(PREAMBLE) + 4
"""Where the first chunk's payload begins."""
MAX_REPLAY_BYTES = 64_000_000


class ReplayError(ValueError):
    """Bytes that cannot be played. The text completes "Cannot read FILE: "."""


class Kind(IntEnum):
    HEADER = 0
    TICKS = 1
    RESULT = 2
    NOTE = 3
    """Something that happened to the peers, such as a repair. It changes no tick."""


def frame(kind: Kind, payload: bytes, checksum: int) -> tuple[bytes, int]:
    """One chunk, given the checksum so far, and the checksum after it."""
    head = (len(payload) << 2 | kind).to_bytes(3, "little")
    body = head + bytes([_check_byte(head)]) + payload
    checksum = zlib.crc32(body, checksum)
    return body + checksum.to_bytes(4, "little"), checksum


def unframe(data: bytes) -> Iterator[tuple[int, bytes]]:
    """Each whole chunk's kind and payload. A chunk cut short ends the file."""
    _check_preamble(data)
    checksum = zlib.crc32(data[: len(PREAMBLE)])
    at = len(PREAMBLE)
    while at + 4 <= len(data):
        head = data[at : at + 3]
        if data[at + 3] != _check_byte(head):
            raise ReplayError(f"it is damaged at byte {at}")
        size, kind = divmod(int.from_bytes(head, "little"), 4)
        end = at + 4 + size
        if end + 4 > len(data):
            return
        checksum = zlib.crc32(data[at:end], checksum)
        if checksum != int.from_bytes(data[end : end + 4], "little"):
            raise ReplayError(f"it is damaged between bytes {at} and {end + 4}")
        yield kind, data[at + 4 : end]
        at = end + 4


def header_size(start: bytes) -> int:
    """From a file's first `HEADER_AT` bytes, unchecked. It is 0 if the file is no replay."""
    head = start[len(PREAMBLE) : HEADER_AT - 1]
    return int.from_bytes(head, "little") // 4 if start.startswith(MAGIC) else 0


def version_of(data: bytes) -> int:
    return int.from_bytes(data[len(MAGIC) : len(PREAMBLE)], "little")


def _check_byte(head: bytes) -> int:
    return head[0] ^ head[1] ^ head[2] ^ 0x5A


def _check_preamble(data: bytes) -> None:
    if len(data) > MAX_REPLAY_BYTES:
        raise ReplayError("it is over the limit of 64 MB")
    if not data:
        raise ReplayError("it is empty")
    if not MAGIC.startswith(data[: len(MAGIC)]):
        raise ReplayError("it is not a P2P Arena replay")
    version = version_of(data)
    if len(data) >= len(PREAMBLE) and not 1 <= version <= FORMAT_VERSION:
        raise ReplayError(
            f"it has format version {version}, and this version reads up to {FORMAT_VERSION}. "
            "It needs a newer version of P2P Arena, or it is damaged"
        )
