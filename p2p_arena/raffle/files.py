"""A file of names: text in some encoding, or a workbook with some sheets."""

from contextlib import suppress
from pathlib import Path

from p2p_arena.raffle.cells import NamesError, Row, quote
from p2p_arena.raffle.reading import MAX_FILE_BYTES, TOO_LARGE, Reading, read_names, read_rows
from p2p_arena.store.decoding import (
    NotTextError,
    WrongEncodingError,
    decode,
    encoding_of,
    is_unicode,
    title_of,
)
from p2p_arena.store.home import explain

_ZIP_OR_OFFICE = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


class EncodingError(NamesError):
    """A list that another encoding may read."""


class NamesFile:
    """`encoding` and `sheet` begin as the likeliest, and can be changed before each `read`."""

    def __init__(self, data: bytes, encoding: str | None = None) -> None:
        if len(data) > MAX_FILE_BYTES:
            raise NamesError(TOO_LARGE)
        self._data = data
        self.encoding = self.sheet = ""
        self.sheets: dict[str, list[Row]] = {}
        self.doubt = ""
        """Why somebody must pick the sheet."""
        self._guess = ""
        if data.startswith(_ZIP_OR_OFFICE):
            self._open_workbook()
        elif encoding:
            self.encoding = encoding
        else:
            try:
                self.encoding = self._guess = encoding_of(data)
            except NotTextError as error:
                raise NamesError(str(error)) from None

    @classmethod
    def at(cls, path: Path, encoding: str | None = None) -> "NamesFile":
        try:
            with path.open("rb") as file:
                return cls(file.read(MAX_FILE_BYTES + 1), encoding)
        except OSError as error:
            raise NamesError(explain(error)) from None

    @property
    def is_guessed(self) -> bool:
        """It is not Unicode, so it does not say which letters it means."""
        return bool(self._guess) and not is_unicode(self._guess) and not self._data.isascii()

    def read(self) -> Reading:
        if self.sheets:
            several = len(self.sheets) > 1
            remarks = [f"Read from the sheet {quote([self.sheet])}."] if several else []
            return read_rows(self.sheets[self.sheet], remarks)
        note = f"It is not Unicode, and was read as {title_of(self.encoding)}: check the letters."
        try:
            return read_names(decode(self._data, self.encoding), [note] if self.is_guessed else [])
        except WrongEncodingError as error:
            raise EncodingError(str(error)) from None

    def _open_workbook(self) -> None:
        # Most lists are text, and need not load the library.
        from p2p_arena.raffle.workbooks import sheets_of

        self.sheets = sheets_of(self._data)
        if not self.sheets:
            raise NamesError("there are no names in it")
        several = len(self.sheets) > 1
        likely = [name for name, rows in self.sheets.items() if several and _heads_names(rows)]
        likely = likely or list(self.sheets)
        self.sheet = likely[0]
        if len(likely) > 1:
            self.doubt = f"The sheets {quote(likely)} could each hold the names"


def _heads_names(rows: list[Row]) -> bool:
    """Notes and totals have no such heading. A bare list has none either, and stays in doubt."""
    with suppress(NamesError):
        table = read_rows(rows).table
        headings = filter(None, map(table.heading, table.used))
        names = len(table.body) > 1 and all(len(row.whole.split()) < 6 for row in table.body)
        people = any(heading.whose not in ("thing", "relation") for heading in headings)
        return people or (names and not table.header)
    return False
