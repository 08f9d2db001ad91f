"""What a desync leaves behind: the log, the states, and each peer's version and platform."""

import zlib
from typing import Annotated

from msgspec import Meta, Struct, field, msgpack

from p2p_arena.lockstep.desync_report import DesyncReport
from p2p_arena.party.decoding import UNDECODABLE, convert
from p2p_arena.party.model import Count, PeerId
from p2p_arena.replay.chunks import MAX_REPLAY_BYTES

MAGIC = b"P2PADSYN"
FORMAT_VERSION = 1
MAX_BUNDLE_BYTES = MAX_REPLAY_BYTES + 2_000_000

PREAMBLE = MAGIC + FORMAT_VERSION.to_bytes(2, "little")


class BundleError(ValueError):
    """Bytes that are no bundle. The text completes "Cannot read FILE: "."""


class Bundle(Struct, frozen=True):
    """One desync as the peer `writer` saw it."""

    writer: PeerId
    tick: Count
    """The tick that the reports speak of."""
    noticed_at: Count
    """The newest tick in the host's log when it learned of the mismatch."""
    reports: Annotated[tuple[DesyncReport, ...], Meta(min_length=1)]
    replay: bytes
    """The match until then, in the replay format."""


class _Build(Struct):
    version: str = ""
    platform: str = ""


class _Report(Struct):
    peer: str
    name: str
    build: _Build
    state: bytes
    hash: int
    log_checksum: int
    rerun_hash: int
    corrupt_from: int | None


class _Stored(Struct):
    """What the file holds in format 1. It never changes, and is converted by field name."""

    writer: str
    tick: int
    noticed_at: int
    reports: list[_Report] = field(name="testimonies")
    replay: bytes


def write_bundle(bundle: Bundle) -> bytes:
    body = PREAMBLE + msgpack.encode(convert(bundle, _Stored))
    return body + zlib.crc32(body).to_bytes(4, "little")


def read_bundle(data: bytes) -> Bundle:
    if not data.startswith(MAGIC):
        raise BundleError("it is not a P2P Arena desync bundle")
    if len(data) > MAX_BUNDLE_BYTES:
        raise BundleError(f"it is over the limit of {MAX_BUNDLE_BYTES // 10**6} MB")
    version = int.from_bytes(data[len(MAGIC) : len(PREAMBLE)], "little")
    if version > FORMAT_VERSION:
        raise BundleError(
            f"it has format version {version}, and this version reads up to {FORMAT_VERSION}. "
            "It needs a newer version of P2P Arena"
        )
    if zlib.crc32(data[:-4]) != int.from_bytes(data[-4:], "little"):
        raise BundleError("it is damaged or cut short")
    try:
        return convert(msgpack.decode(data[len(PREAMBLE) : -4], type=_Stored), Bundle)
    except UNDECODABLE as error:
        raise BundleError(f"it is damaged: {error}") from None
