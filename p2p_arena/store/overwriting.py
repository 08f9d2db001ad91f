"""An output replaces only an earlier output of its own kind."""

import os
import stat
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple


class OutputKind(NamedTuple):
    title: str
    """Such as "a replay"."""
    recognises: Callable[[Path], bool]
    """Whether a regular file is one, by what it holds. It may raise `OSError`."""


def require_replaceable(path: Path, kind: OutputKind) -> None:
    """Raise `OSError` if writing there would destroy anything but a file of that kind.

    An empty file, a pipe and a device such as a terminal have nothing to lose.
    """
    # The writer follows links and `..` in the same way, even through a folder that is missing.
    real = Path(os.path.realpath(path))
    try:
        status = real.stat()
    except OSError:
        return
    if stat.S_ISCHR(status.st_mode) or stat.S_ISFIFO(status.st_mode):
        return
    if stat.S_ISDIR(status.st_mode):
        raise IsADirectoryError("it is a folder")
    if not stat.S_ISREG(status.st_mode) or (status.st_size and not kind.recognises(real)):
        raise FileExistsError(f"it exists, and is not {kind.title}")


def start_of(path: Path, size: int) -> bytes:
    with path.open("rb") as file:
        return file.read(size)
