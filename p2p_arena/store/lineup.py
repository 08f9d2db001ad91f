"""The names and the logo of the last draw, kept from one run to the next."""

from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct

from p2p_arena.games.lineup import Entrants, Picture, PictureError
from p2p_arena.party.decoding import convert
from p2p_arena.party.text import is_blank
from p2p_arena.store.home import explain, set_aside, write_whole
from p2p_arena.store.versioned import NEWER, DamageError, Versioned, read_versioned

FORMAT_VERSION = 2
NAMELESS = "(no name)"
"""For a stored name that draws nothing, which no list may have."""


class _Entrant(Struct, array_like=True, omit_defaults=True):
    name: str
    health: int | None = None
    colour: int | None = None


class _Picture(Struct):
    width: int
    height: int
    deflated: bytes


class _Stored(Versioned, frozen=True):
    """What the file holds in format 2, converted by field name. Format 1 has no colours."""

    entrants: tuple[_Entrant, ...] = ()
    party_entrants: tuple[_Entrant, ...] = ()
    picture: _Picture | None = None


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
                write_whole(self._path, msgspec.json.encode(convert(self.kept, _Stored)) + b"\n")
            except OSError as error:
                self._give_up(explain(error))

    def _load(self) -> None:
        if not self._path.exists():
            return
        try:
            stored = read_versioned(self._path, _Stored, FORMAT_VERSION)
            if stored is None:
                self._give_up(NEWER)
                return
            for entrant in (*stored.entrants, *stored.party_entrants):
                entrant.name = NAMELESS if is_blank(entrant.name) else entrant.name
            kept = msgspec.structs.replace(convert(stored, Kept), version=FORMAT_VERSION)
            if kept.picture:
                kept.picture.pixels()
            self.kept = kept
        except (DamageError, PictureError, msgspec.ValidationError) as error:
            aside = set_aside(self._path)
            self.warnings.append(f"The saved names were damaged ({error}). See {aside}.")

    def _give_up(self, cause: str) -> None:
        self._writable = False
        self.warnings.append(f"The names will not be saved in {self._path}: {cause}.")
