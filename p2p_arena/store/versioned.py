"""A JSON file that carries its format's version, and that several copies of the game share."""

from collections.abc import Callable, Mapping
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any, Generic, NamedTuple, TypeVar

import msgspec
from msgspec import Struct

from p2p_arena.party.decoding import UNDECODABLE
from p2p_arena.store.home import explain, lock_for, set_aside, write_whole

NEWER = "it is from a newer version of P2P Arena"


class Versioned(Struct, frozen=True):
    version: int


class Migration(NamedTuple):
    """How a file of an earlier version is read."""

    kind: type[Versioned]
    """What the file holds in that version."""
    upgrade: Callable[[Any], Versioned]
    """It turns that into a later version, whose own migration follows if it has one."""


class DamageError(ValueError):
    """A file that is not of its format."""


Stored = TypeVar("Stored", bound=Versioned)


class VersionedFile(Generic[Stored]):
    """It never raises: where the disk fails, it lives in memory and `warnings` says why.

    A damaged file is set aside, and one from a newer version is left as it is.
    """

    def __init__(
        self,
        path: Path,
        empty: Stored,
        what: str,
        migrations: Mapping[int, Migration] | None = None,
    ) -> None:
        """`empty` has today's type and version. `migrations` has one for each earlier version."""
        self.stored = empty
        self.saved = False
        """Whether the file held `stored`, in today's version, when it was last read or written."""
        self.warnings: list[str] = []
        self._path, self._what, self._migrations = path, what, migrations or {}
        self._unsaved: list[Callable[[Stored], Stored]] = []
        self._obstacle = ""
        try:
            if path.exists():
                with ExitStack() as held:
                    # A read-only folder has no room for a lock, and can still be read.
                    with suppress(OSError):
                        held.enter_context(lock_for(path))
                    self.stored = self._read() or empty
        except OSError as error:
            self._warn_of(error)

    def update(self, change: Callable[[Stored], Stored]) -> None:
        """Lock the file, read it again, change it and write it.

        So `change` is given what other copies of the game have saved meanwhile. It is called more
        than once, and must do nothing but return the new value. A change that cannot be saved is
        tried again with the next.
        """
        self.stored = change(self.stored)
        self._unsaved.append(change)
        try:
            with lock_for(self._path):
                changed = self.stored
                if found := self._read():
                    changed = found
                    for each in self._unsaved:
                        changed = each(changed)
                    self._before_replacing(found, changed)
                write_whole(self._path, msgspec.json.encode(changed) + b"\n")
        except OSError as error:
            self.saved = False
            self._warn_of(error)
        else:
            self.stored, self.saved, self._unsaved, self._obstacle = changed, True, [], ""

    def _check(self, stored: Stored) -> None:
        """A subclass raises `DamageError` here for what its types cannot rule out."""

    def _before_replacing(self, found: Stored, changed: Stored) -> None:
        """A subclass rescues here what a change would wipe. An `OSError` stops the write."""

    def _read(self) -> Stored | None:
        try:
            # Some editors add a byte order mark.
            return self._decode(self._path.read_bytes().removeprefix(b"\xef\xbb\xbf"))
        except FileNotFoundError:
            return None
        except (DamageError, *UNDECODABLE) as error:
            kept = set_aside(self._path)
            self.warnings.append(f"The {self._what} was damaged ({error}). It is kept as {kept}.")
            return None

    def _decode(self, data: bytes) -> Stored:
        version, today = msgspec.json.decode(data, type=Versioned).version, self.stored.version
        if version > today:
            raise OSError(NEWER)
        if version < today and version not in self._migrations:
            raise DamageError(f"there is no version {version}")
        kind = type(self.stored) if version == today else self._migrations[version].kind
        stored: Any = msgspec.json.decode(data, type=kind)
        for earlier, migration in sorted(self._migrations.items()):
            if stored.version == earlier:
                stored = migration.upgrade(stored)
        assert isinstance(stored, type(self.stored))
        self._check(stored)
        self.saved = version == today
        return stored

    def _warn_of(self, error: OSError) -> None:
        """The same obstacle is named only once."""
        cause = explain(error).rstrip(".")
        if cause != self._obstacle:
            self.warnings.append(f"Changes will not be remembered in {self._path}: {cause}.")
        self._obstacle = cause
