"""Where things are stored, and how a file is written or set aside without loss."""

import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from itertools import count
from pathlib import Path
from typing import BinaryIO

from filelock import BaseFileLock, FileLock
from platformdirs import user_data_path

HOME_VARIABLE = "P2P_ARENA_HOME"

_LOCK_SECONDS = 2


def home() -> Path:
    """It may not exist yet."""
    chosen = os.environ.get(HOME_VARIABLE)
    return Path(chosen).expanduser().absolute() if chosen else user_data_path("p2p-arena", False)


@contextmanager
def atomic_writer(path: Path, *, private: bool = False) -> Iterator[BinaryIO]:
    """Open a file that takes that path once it is whole and on the disk.

    A failure, a crash or a power cut leaves the old file or the new one, never a part. A link stays
    a link, and a file that is replaced keeps its permissions. Only its owner can read a `private`
    file. A device or a pipe cannot be replaced, and is written to directly.
    """
    real = Path(os.path.realpath(path))
    if path.exists() and not real.is_file():
        with path.open("wb") as file:
            yield file
        return
    if not private and real.exists() and not os.access(real, os.W_OK):
        raise PermissionError("it is read-only")
    draft = real.with_name(f".{secrets.token_hex(4)}.draft")
    try:
        with open(draft, "xb", opener=partial(os.open, mode=0o600 if private else 0o666)) as file:
            if not private:
                # There may be no old file, and a memory stick has no permissions.
                with suppress(OSError):
                    shutil.copymode(real, draft)
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(real)
    finally:
        with suppress(OSError):
            draft.unlink()


def write_whole(path: Path, data: bytes) -> None:
    """Store a private file in the home folder, which is made if it is missing."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with atomic_writer(path, private=True) as file:
        file.write(data)


def lock_for(path: Path) -> BaseFileLock:
    """The lock that a copy of the game holds while it reads and rewrites that stored file."""
    return FileLock(path.parent / "locks" / path.stem, timeout=_LOCK_SECONDS)


def set_aside(path: Path) -> Path:
    """Rename a file that cannot be read, so that a new one does not overwrite it."""
    names = (path.with_name(f"{path.name}.damaged-{n}") for n in count(1))
    return path.rename(next(name for name in names if not name.exists()))


def explain(error: OSError) -> str:
    return error.strerror or str(error)
