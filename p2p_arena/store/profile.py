"""Who this computer is from one run to the next: a secret, its people, and the last lobby."""

import hmac
import secrets
import time
from pathlib import Path
from typing import Annotated, Any

from filelock import BaseFileLock, FileLock, Timeout
from msgspec import Meta
from msgspec.structs import replace

from p2p_arena.party.values import PeerId
from p2p_arena.store.people import PeopleFile
from p2p_arena.store.versioned import Versioned, VersionedFile

FORMAT_VERSION = 1
MAX_COPIES = 64


class _Stored(Versioned, frozen=True):
    secret: Annotated[bytes, Meta(min_length=16)]
    name: str = ""
    """The first person's, from before people had IDs. Only their file's upgrade reads it."""
    last_lobby: str = ""
    last_address: str = ""


class Profile:
    """It never raises: where the disk fails, it lives in memory and `warnings` says why.

    Each copy of the game that runs from one folder has its own `peer` ID and `secret`. A restarted
    copy takes the lowest free number, and with it the ID that reclaims its seat.
    """

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        fresh = _Stored(FORMAT_VERSION, secrets.token_bytes(32))
        self._file = VersionedFile(folder / "profile.json", fresh, "profile")
        self.warnings = self._file.warnings
        if not self._file.saved:
            # Of two copies that start at once, the second takes the secret that the first saved.
            self._update()
        self._claim: BaseFileLock | None = None
        self._copy = self._claim_a_copy_number(folder)
        self.peer, self.secret = _identity(self._file.stored.secret, self._copy)
        self._spare_secret = secrets.token_bytes(32)
        first_copy, _ = _identity(self._file.stored.secret, 0)
        self.people = PeopleFile(folder, first_copy, self._file.stored.name)

    @property
    def spare(self) -> tuple[PeerId, bytes]:
        """Another ID and secret, for a folder that turns out to be a copy of another player's."""
        return _identity(self._spare_secret, self._copy)

    def keep_spare(self) -> None:
        self.peer, self.secret = self.spare
        self._update(secret=self._spare_secret)
        self.people.renew_ids(self.peer, int(time.time()))
        self._spare_secret = secrets.token_bytes(32)

    @property
    def name(self) -> str:
        """The first person's. It is empty until they have typed one."""
        return self.people.names[self.people.first_id]

    @property
    def last_lobby(self) -> tuple[str, str]:
        """Its ID and address, or empty strings."""
        return self._file.stored.last_lobby, self._file.stored.last_address

    def remember_name(self, name: str) -> None:
        self.people.keep(self.people.usual(name)[0], name=name)

    def remember_lobby(self, lobby_id: str, address: str) -> None:
        self._update(last_lobby=lobby_id, last_address=address)

    def close(self) -> None:
        if self._claim:
            self._claim.release()

    def _update(self, **changes: Any) -> None:
        self._file.update(lambda stored: replace(stored, **changes))

    def _claim_a_copy_number(self, folder: Path) -> int:
        for copy in range(MAX_COPIES):
            claim = FileLock(folder / "locks" / f"copy-{copy}", thread_local=False)
            try:
                claim.acquire(blocking=False)
            except Timeout:
                continue
            except OSError:
                # In a read-only folder no copy can claim a number.
                return 0
            self._claim = claim
            return copy
        return MAX_COPIES + secrets.randbits(32)


def _identity(stored_secret: bytes, copy: int) -> tuple[PeerId, bytes]:
    secret = hmac.digest(stored_secret, b"copy %d" % copy, "sha256")
    return hmac.digest(secret, b"peer", "sha256")[:6].hex(), secret
