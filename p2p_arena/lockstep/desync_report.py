"""What one peer found when it checked itself after a mismatch of hashes."""

from msgspec import Struct

from p2p_arena.party.model import Count, PeerId, Word


class Build(Struct, frozen=True):
    """Which release of the game a peer runs, and on what."""

    version: str = ""
    platform: str = ""


class DesyncReport(Struct, frozen=True):
    """One peer's state at the tick in question, and what running its log again gave."""

    peer: PeerId
    name: str
    build: Build
    state: bytes
    """Its world at that tick. It is evidence only: no peer ever plays on from it."""
    hash: Word
    log_checksum: Word
    """Of the config and the inputs up to that tick."""
    rerun_hash: Word
    """The hash at that tick when it ran its log again in a fresh world."""
    corrupt_from: Count | None
    """The first tick at which the rerun and its own earlier world parted, if they did."""
