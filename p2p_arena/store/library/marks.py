"""The names and stars that replays have been given. They are kept apart from the files."""

import os
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from p2p_arena.store.home import home
from p2p_arena.store.versioned import Versioned, VersionedFile

FORMAT_VERSION = 1
MAX_TITLE = 60


class Mark(Struct, frozen=True, omit_defaults=True):
    title: str = ""
    starred: bool = False


class _Stored(Versioned, frozen=True):
    marks: dict[str, Mark]
    """By the file's name."""


UNMARKED = Mark()


class Marks:
    def __init__(self) -> None:
        self._file = VersionedFile(
            home() / "library.json", _Stored(FORMAT_VERSION, {}), "list of replays' names and stars"
        )
        self.warnings = self._file.warnings

    def of(self, path: str) -> Mark:
        marks = self._file.stored.marks
        return marks.get(_key(path), UNMARKED) if marks else UNMARKED

    def change(self, path: str, **changes: Any) -> None:
        key = _key(path)

        def change(stored: _Stored) -> _Stored:
            marks = stored.marks | {key: replace(stored.marks.get(key, UNMARKED), **changes)}
            return _Stored(FORMAT_VERSION, {k: v for k, v in marks.items() if v != UNMARKED})

        self._file.update(change)


def _key(path: str) -> str:
    return os.fsencode(path.rpartition(os.sep)[2]).decode(errors="backslashreplace")
