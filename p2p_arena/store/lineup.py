"""The names and the logo of the last draw, kept from one run to the next."""

from pathlib import Path
from typing import Any

import msgspec

from p2p_arena.games.lineup import Entrants, Picture, PictureError
from p2p_arena.store.home import explain, set_aside, write_whole
from p2p_arena.store.versioned import NEWER, DamageError, Versioned, read_versioned

FORMAT_VERSION = 1


class Kept(Versioned, frozen=True):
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
        try:
            kept = read_versioned(self._path, Kept, FORMAT_VERSION)
            if kept is None:
                self._give_up(NEWER)
                return
            if kept.picture:
                kept.picture.pixels()
            self.kept = kept
        except (DamageError, PictureError) as error:
            aside = set_aside(self._path)
            self.warnings.append(f"The saved names were damaged ({error}). See {aside}.")

    def _give_up(self, cause: str) -> None:
        self._writable = False
        self.warnings.append(f"The names will not be saved in {self._path}: {cause}.")
