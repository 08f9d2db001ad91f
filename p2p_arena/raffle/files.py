"""A file of names: text in some encoding, or a workbook with some sheets."""

import codecs
import re
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from p2p_arena.raffle.cells import NamesError, Row
from p2p_arena.raffle.columns import likely_columns
from p2p_arena.raffle.shape import could_be_a_name
from p2p_arena.raffle.table import table_of
from p2p_arena.store.decoding import NotTextError, decode, encoding_of
from p2p_arena.store.home import explain

MAX_FILE_BYTES = 4_000_000

_ZIP_OR_OFFICE = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
# Some programs save these under the name of a workbook. Their markup would be taken for names.
_MARKUP = re.compile(r"\W{0,9}?(?:\{\\rtf|<(?:\?xml|!doctype|html|table|meta|head))", re.IGNORECASE)
_GARBLED = re.compile("\ufffd|[ÃÂ][\xa1-\xbf]|â€")
_MOST_SHEETS_JUDGED, _ROWS_JUDGED = 12, 50


class EncodingError(NamesError):
    """A list that another encoding may read."""


class NamesFile:
    """Made from a file's bytes, or from text that was typed or pasted."""

    def __init__(self, data: bytes | str) -> None:
        if len(data) > MAX_FILE_BYTES:
            raise NamesError("it is over the limit of 4 MB for a list of names")
        self._data = data
        self.sheets: dict[str, list[Row]] = {}
        if isinstance(data, bytes) and data.startswith(_ZIP_OR_OFFICE):
            # Most lists are text, and need not load the readers.
            from p2p_arena.raffle.workbooks.opening import sheets_of

            self.sheets = sheets_of(data)
            if not self.sheets:
                raise NamesError("there are no names in it")

    @classmethod
    def at(cls, path: Path) -> "NamesFile":
        try:
            with path.open("rb") as file:
                return cls(file.read(MAX_FILE_BYTES + 1))
        except OSError as error:
            raise NamesError(explain(error)) from None

    @cached_property
    def encoding(self) -> str | None:
        """The likeliest. Pasted text and workbooks have none."""
        if self.sheets or isinstance(self._data, str):
            return None
        try:
            return encoding_of(self._data)
        except NotTextError as error:
            raise NamesError(str(error)) from None

    @property
    def is_guessed(self) -> bool:
        """Whether it is not Unicode, and so does not say which letters it means."""
        return not (self.encoding or "utf").startswith("utf") and not self._data.isascii()

    @cached_property
    def likely_sheets(self) -> list[str]:
        """Those that could hold the names, which a sheet of notes or totals could not."""
        sheets = self.sheets if 1 < len(self.sheets) <= _MOST_SHEETS_JUDGED else {}
        return [name for name, rows in sheets.items() if _lists_people(rows)] or list(self.sheets)

    def text(self, encoding: str | None) -> tuple[str, list[str]]:
        """With notes on its letters."""
        text, notes = self._data, []
        if isinstance(text, bytes):
            if not encoding and self.is_guessed:
                title = title_of(self.encoding or "")
                notes.append(f"It is not Unicode, and was read as {title}: check the letters.")
            try:
                text = decode(text, encoding or self.encoding).rstrip("\0")
            except NotTextError as error:
                raise EncodingError(str(error)) from None
            if "\0" in text:
                raise EncodingError("it is not text in that encoding")
        if _MARKUP.match(text):
            raise NamesError("it is a web page, XML or rich text. Save it as .xlsx or CSV")
        if _GARBLED.search(text):
            notes.append("Some letters look garbled in the text itself: check the accents.")
        return text, notes


def title_of(encoding: str) -> str:
    return re.sub(r"^CP(?=125\d$)", "Windows-", codecs.lookup(encoding).name.upper())


def _lists_people(rows: list[Row]) -> bool:
    with suppress(NamesError):
        table = table_of([row for row in rows if not row.hidden][:_ROWS_JUDGED], in_sheet=True)
        columns = [n for each in likely_columns(table) for n in each] if table.header else []
        headings = [heading for n in columns if (heading := table.heading(n))]
        if any(heading.whose != "relation" for heading in headings):
            return True
        if table.is_headed:
            return any(table.shapes[n].has_full_names for n in columns if not table.heading(n))
        cells = (table.shapes[n].cells for n in table.wordy[:1])
        return any(len(c) > 1 and 3 * sum(map(could_be_a_name, c)) > 2 * len(c) for c in cells)
    return False
