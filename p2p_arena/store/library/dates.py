"""When a file's match was played, without reading all of the file. Its name proves nothing."""

import os
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from p2p_arena.desync.bundle import BundleError
from p2p_arena.party.decoding import UNDECODABLE
from p2p_arena.replay.chunks import HEADER_AT, header_size
from p2p_arena.replay.stored import read_date
from p2p_arena.store.bundles import load_case


def date_in(path: str) -> int:
    """Of a replay or a bundle. A file that cannot be read has the time when it was written."""
    with suppress(OSError, BundleError, *UNDECODABLE):
        # Unbuffered, and with no `Path`, as either would take longer than the reading.
        with open(path, "rb", buffering=0) as file:  # noqa: PTH123
            if size := header_size(file.read(HEADER_AT)):
                return read_date(file.read(size))
        return load_case(Path(path)).replay.match.date
    with suppress(OSError):
        return int(os.stat(path).st_mtime)  # noqa: PTH116
    return 0


def newest_first(dates: Mapping[str, int]) -> list[str]:
    """Those paths by their dates, and by name where two are equal."""
    return sorted(sorted(dates, reverse=True), key=dates.__getitem__, reverse=True)
