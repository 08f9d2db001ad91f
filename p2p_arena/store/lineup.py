"""The names and the logo of the last draw, kept from one run to the next."""

from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct

from p2p_arena.games.lineup import Entrants, Picture, PictureError
from p2p_arena.store.home import explain, set_aside, write_whole

FORMAT_VERSION = 1


class _Versioned(Struct, frozen=True):
    version: int


class Kept(_Versioned, frozen=True):
    entrants: Entrants = ()
    party_entrants: Entrants = ()
    """Apart, so that editing a party's roster never costs the list that was typed alone."""
    picture: Picture | None = None


class LineupFile:
    """It never raises: where the disk fails, it lives in memory and `warnings` says why."""

    def __init__(self, folder: Path) -> None:
        self.kept = Kept(FORMAT_VERSION)
        self.warnings: list[str] = []
        self._path = folder / "lineup.json"
        self._writable = True
        try:
            self._load()
        except OSError as error:
            self._give_up(explain(error))

    def keep(self, **changes: Any) -> None:
        before, self.kept = self.kept, msgspec.structs.replace(self.kept, **changes)
        if self._writable and self.kept != before:
            try:
                write_whole(self._path, msgspec.json.encode(self.kept) + b"\n")
            except OSError as error:
                self._give_up(explain(error))

    def _load(self) -> None:
        if not self._path.exists():
            return
        data = self._path.read_bytes().removeprefix(b"\xef\xbb\xbf")
        try:
            if msgspec.json.decode(data, type=_Versioned).version > FORMAT_VERSION:
                self._give_up("it is from a newer version of P2P Arena")
                return
            kept = msgspec.json.decode(data, type=Kept)
            if kept.picture:
                kept.picture.pixels()
            self.kept = kept
        except (msgspec.DecodeError, UnicodeDecodeError, RecursionError, PictureError) as error:
            aside = set_aside(self._path)
            self.warnings.append(f"The saved names were damaged ({error}). See {aside}.")

    def _give_up(self, cause: str) -> None:
        self._writable = False
        self.warnings.append(f"The names will not be saved in {self._path}: {cause}.")
