"""The logs that faults in P2P Arena itself leave in the home folder."""

import secrets
import time
from contextlib import suppress
from pathlib import Path

from p2p_arena.store.home import home, write_whole

FORMAT_VERSION = 1
LOGS_KEPT = 20


def save_fault_log(text: str) -> Path:
    """Write a new log, and remove all but the latest. It may raise `OSError`."""
    folder = home() / "logs"
    path = folder / f"fault-{time.strftime('%Y-%m-%d-%H%M%S')}-{secrets.token_hex(2)}.log"
    heading = f"P2P Arena fault log, format {FORMAT_VERSION}\n"
    write_whole(path, (heading + text).encode(errors="backslashreplace"))
    # Another copy of the game may be removing the same files.
    with suppress(OSError):
        others = sorted(
            set(folder.glob("fault-*.log")) - {path}, key=lambda p: p.stat().st_mtime_ns
        )
        for old in others[: -(LOGS_KEPT - 1)]:
            old.unlink()
    return path
