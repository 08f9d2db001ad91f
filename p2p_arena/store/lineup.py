"""The names and the logo of the last raffle, kept from one run to the next."""

import csv
import io
import secrets
import time
from collections import Counter
from pathlib import Path
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from p2p_arena.games.lineup import Entrants, Picture, PictureError
from p2p_arena.party.decoding import convert
from p2p_arena.party.text import is_blank
from p2p_arena.store.home import write_whole
from p2p_arena.store.versioned import DamageError, Migration, Versioned, VersionedFile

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


class LineupFile(VersionedFile[_Stored]):
    """Two lists are never merged, as a raffle would then run on a list that nobody made.

    When a save replaces names that another copy of the game has saved, they go to a text file.
    """

    def __init__(self, folder: Path) -> None:
        migrations = {1: Migration(_Stored, lambda old: replace(old, version=2))}
        super().__init__(folder / "lineup.json", _Stored(FORMAT_VERSION), "name list", migrations)
        self.kept = convert(self.stored, Kept)
        """What this copy read when it opened the file, with its own changes since."""
        self._own = self.stored
        """The same, as of its last save."""

    def keep(self, **fields: Any) -> None:
        """Only the fields that differ from `kept` are saved."""
        before, self.kept = self.kept, replace(self.kept, **fields)
        if changed := [name for name in fields if fields[name] != getattr(before, name)]:
            own = convert(self.kept, _Stored)
            changes = {name: getattr(own, name) for name in changed}
            self.update(lambda stored: replace(stored, **changes))
            if self.saved:
                self._own = own

    def _check(self, stored: _Stored) -> None:
        for entrant in (*stored.entrants, *stored.party_entrants):
            entrant.name = NAMELESS if is_blank(entrant.name) else entrant.name
        try:
            if picture := convert(stored, Kept).picture:
                picture.pixels()
        except PictureError as error:
            raise DamageError(error) from None

    def _before_replacing(self, found: _Stored, changed: _Stored) -> None:
        for field in ("entrants", "party_entrants"):
            theirs, own, new = (_names(getattr(one, field)) for one in (found, self._own, changed))
            if Counter(theirs) != Counter(own) and Counter(theirs) - Counter(new):
                path = _save_as_text(theirs, self._path.parent / "lists")
                self.warnings.append(
                    f"Another copy of the game had saved other names. They are kept as {path}."
                )


def _names(entrants: tuple[_Entrant, ...]) -> list[str]:
    return [entrant.name for entrant in entrants]


def _save_as_text(names: list[str], folder: Path) -> Path:
    """Write a list that Load file reads. The quotes keep a name with a comma in one piece."""
    text = io.StringIO()
    csv.writer(text, quoting=csv.QUOTE_ALL).writerows([name] for name in ("Name", *names))
    path = folder / f"names-{time.strftime('%Y-%m-%d-%H%M%S')}-{secrets.token_hex(2)}.txt"
    write_whole(path, text.getvalue().encode("utf-8-sig"))
    return path
