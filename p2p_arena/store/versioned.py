"""Reading a JSON file that carries its format's version."""

from pathlib import Path
from typing import Generic, TypeVar

import msgspec
from msgspec import Struct

from p2p_arena.party.decoding import UNDECODABLE
from p2p_arena.store.home import explain, set_aside, write_whole

NEWER = "it is from a newer version of P2P Arena"


class Versioned(Struct, frozen=True):
    version: int


class DamageError(ValueError):
    """A file that is not of its format."""


Stored = TypeVar("Stored", bound=Versioned)


def read_versioned(path: Path, kind: type[Stored], known_version: int) -> Stored | None:
    """None for a file from a newer version, which must be left as it is."""
    # Some editors add a byte order mark.
    data = path.read_bytes().removeprefix(b"\xef\xbb\xbf")
    try:
        if msgspec.json.decode(data, type=Versioned).version > known_version:
            return None
        return msgspec.json.decode(data, type=kind)
    except UNDECODABLE as error:
        raise DamageError(str(error)) from None


class VersionedFile(Generic[Stored]):
    """It never raises: where the disk fails, it lives in memory and `warnings` says why."""

    def __init__(self, path: Path, empty: Stored, what: str) -> None:
        self.stored = empty
        self.warnings: list[str] = []
        self._path = path
        self._what = what
        self._obstacle = ""
        self.reload()

    def reload(self) -> None:
        try:
            self._load()
        except OSError as error:
            self._obstacle = explain(error)

    def write(self, stored: Stored) -> None:
        self.stored = stored
        try:
            if self._obstacle:
                raise OSError(self._obstacle)
            write_whole(self._path, msgspec.json.encode(stored))
        except OSError as error:
            self.warnings.append(f"This will not be remembered in {self._path}: {explain(error)}.")

    def _load(self) -> None:
        if not self._path.exists():
            return
        try:
            stored = read_versioned(self._path, type(self.stored), self.stored.version)
        except DamageError as error:
            kept = set_aside(self._path)
            self.warnings.append(f"The {self._what} was damaged ({error}). It is kept as {kept}.")
        else:
            self.stored, self._obstacle = (stored, "") if stored else (self.stored, NEWER)
