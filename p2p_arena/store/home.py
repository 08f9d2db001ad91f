"""Where things are stored, and how a small file is written or set aside without loss."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import BinaryIO

from platformdirs import user_data_path

HOME_VARIABLE = "P2P_ARENA_HOME"


def home() -> Path:
    """It may not exist yet."""
    chosen = os.environ.get(HOME_VARIABLE)
    return Path(chosen).expanduser().absolute() if chosen else user_data_path("p2p-arena", False)


def write_whole(path: Path, data: bytes) -> None:
    """A crash leaves the old file or the new one, never a part. Only the owner can read it."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.{secrets.token_hex(4)}")
    try:
        draft.touch(mode=0o600)
        draft.write_bytes(data)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


@contextmanager
def drafted(path: Path) -> Iterator[BinaryIO]:
    """A file that takes that path once it is whole. A failure leaves what was there before."""
    draft = path.parent / f".{secrets.token_hex(4)}{path.suffix}"
    try:
        with draft.open("xb") as file:
            yield file
        draft.replace(path)
    finally:
        with suppress(OSError):
            draft.unlink()


def set_aside(path: Path) -> Path:
    """Rename a file that cannot be read, so that a new one does not overwrite it."""
    names = (path.with_name(f"{path.name}.damaged-{n}") for n in count(1))
    return path.rename(next(name for name in names if not name.exists()))


def explain(error: OSError) -> str:
    return error.strerror or str(error)
