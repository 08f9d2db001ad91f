"""Who this player is from one run to the next: a secret, a name, and the last lobby."""

import hmac
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any

import msgspec
from filelock import BaseFileLock, FileLock, Timeout
from msgspec import Meta

from p2p_arena.party.model import PeerId
from p2p_arena.party.text import is_blank
from p2p_arena.store.home import explain, set_aside, write_whole
from p2p_arena.store.people import PeopleFile
from p2p_arena.store.versioned import NEWER, DamageError, Versioned, read_versioned

FORMAT_VERSION = 1
MAX_COPIES = 64


class _Stored(Versioned, frozen=True):
    secret: Annotated[bytes, Meta(min_length=16)]
    name: str = ""
    last_lobby: str = ""
    last_address: str = ""


class Profile:
    """It never raises: where the disk fails, it lives in memory and `warnings` says why.

    Each copy of the game that runs from one folder has its own `peer` ID and `secret`. A restarted
    copy takes the lowest free number, and with it the ID that reclaims its seat.
    """

    def __init__(self, folder: Path) -> None:
        self.warnings: list[str] = []
        self.folder = folder
        self._path = folder / "profile.json"
        self._stored = _Stored(FORMAT_VERSION, secrets.token_bytes(32))
        self._writable = True
        self._claim: BaseFileLock | None = None
        self._copy = 0
        with self._guarded():
            self._load()
            self._copy = self._claim_a_copy_number(folder)
        self.peer, self.secret = self._identity(self._stored.secret)
        self._spare_secret = secrets.token_bytes(32)
        self.people = PeopleFile(folder)

    @property
    def spare(self) -> tuple[PeerId, bytes]:
        """Another ID and secret, for a folder that turns out to be a copy of another player's."""
        return self._identity(self._spare_secret)

    def keep_spare(self) -> None:
        self.peer, self.secret = self.spare
        self._update(secret=self._spare_secret)
        self._spare_secret = secrets.token_bytes(32)

    @property
    def name(self) -> str:
        return "" if is_blank(self._stored.name) else self._stored.name

    @property
    def last_lobby(self) -> tuple[str, str]:
        """Its ID and address, or empty strings."""
        return self._stored.last_lobby, self._stored.last_address

    def remember_name(self, name: str) -> None:
        self._update(name=name)

    def remember_lobby(self, lobby_id: str, address: str) -> None:
        self._update(last_lobby=lobby_id, last_address=address)

    def close(self) -> None:
        if self._claim:
            self._claim.release()

    def _identity(self, stored_secret: bytes) -> tuple[PeerId, bytes]:
        secret = hmac.digest(stored_secret, b"copy %d" % self._copy, "sha256")
        return hmac.digest(secret, b"peer", "sha256")[:6].hex(), secret

    def _update(self, **changes: Any) -> None:
        self._stored = msgspec.structs.replace(self._stored, **changes)
        if self._writable:
            with self._guarded():
                # Another copy may have written since this one read.
                self._load()
                self._stored = msgspec.structs.replace(self._stored, **changes)
                self._save()

    def _load(self) -> None:
        if self._path.exists():
            try:
                if stored := read_versioned(self._path, _Stored, FORMAT_VERSION):
                    self._stored = stored
                else:
                    self._give_up(NEWER)
                return
            except DamageError as error:
                kept = set_aside(self._path)
                self.warnings.append(f"The profile was damaged ({error}). It is kept as {kept}.")
        self._save()

    def _save(self) -> None:
        if self._writable:
            write_whole(self._path, msgspec.json.format(msgspec.json.encode(self._stored)) + b"\n")

    def _claim_a_copy_number(self, folder: Path) -> int:
        for copy in range(MAX_COPIES):
            claim = FileLock(folder / "locks" / f"copy-{copy}", thread_local=False)
            try:
                claim.acquire(blocking=False)
            except Timeout:
                continue
            self._claim = claim
            return copy
        return MAX_COPIES + secrets.randbits(32)

    @contextmanager
    def _guarded(self) -> Iterator[None]:
        """Never raises. If the folder cannot be locked the body still runs, and saves nothing."""
        lock = FileLock(self._path.parent / "locks" / "profile")
        try:
            lock.acquire(timeout=2)
        except OSError as error:
            self._give_up(explain(error))
        try:
            yield
        except OSError as error:
            self._give_up(explain(error))
        finally:
            lock.release()

    def _give_up(self, cause: str) -> None:
        if self._writable:
            self.warnings.append(f"This run will not be remembered in {self._path}: {cause}.")
        self._writable = False
