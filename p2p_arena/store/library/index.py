"""A cache of the listings of files, each good while its file keeps its size and its time."""

import os
from contextlib import suppress
from pathlib import Path

from msgspec import Struct, msgpack

from p2p_arena import VERSION
from p2p_arena.games.registry import GAMES
from p2p_arena.party.decoding import UNDECODABLE
from p2p_arena.store.home import home, write_whole
from p2p_arena.store.library.listing import Listing, read_listing

FORMAT_VERSION = 1


class _Seen(Struct, frozen=True, array_like=True):
    stamp: tuple[int, int]
    listing: Listing


class _Stored(Struct):
    version: int
    written_by: str
    """Another version of the game may read the same file differently."""
    seen: dict[bytes, _Seen]


def files_in(folder: Path, suffix: str) -> list[str]:
    """Their paths, in no order."""
    try:
        with os.scandir(folder) as found:
            return [each.path for each in found if each.name.endswith(suffix)]
    except OSError:
        return []


class Index:
    """Paths are texts here, as ten thousand `Path`s take longer to make than to look up."""

    def __init__(self) -> None:
        self._path = home() / "cache" / "replays.index"
        self._seen: dict[bytes, _Seen] = {}
        self._changed = False
        with suppress(OSError, *UNDECODABLE):
            stored = msgpack.decode(self._path.read_bytes(), type=_Stored)
            if (stored.version, stored.written_by) == (FORMAT_VERSION, VERSION):
                self._seen = stored.seen

    def known(self, path: str) -> Listing | None:
        seen = self._seen.get(os.fsencode(path))
        fresh = seen and seen.listing.game in GAMES and seen.stamp == _stamp(path)
        return seen.listing if seen and fresh else None

    def listing(self, path: str) -> Listing:
        """Raises `ReplayError` or `BundleError`."""
        if listing := self.known(path):
            return listing
        # Taken first, so that a file which grows meanwhile is read again next time.
        stamp, listing = _stamp(path), read_listing(Path(path))
        self._seen[os.fsencode(path)], self._changed = _Seen(stamp, listing), True
        return listing

    def save(self) -> None:
        """It forgets the files that have gone or changed. A failure only costs time."""
        if self._changed:
            seen = {key: each for key, each in self._seen.items() if _stamp(key) == each.stamp}
            with suppress(OSError):
                write_whole(self._path, msgpack.encode(_Stored(FORMAT_VERSION, VERSION, seen)))
            self._changed = False


def _stamp(path: str | bytes) -> tuple[int, int]:
    try:
        status = os.stat(path)  # noqa: PTH116
    except OSError:
        return -1, -1
    return status.st_size, status.st_mtime_ns
