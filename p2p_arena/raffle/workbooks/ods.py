"""LibreOffice's .ods, which is OpenDocument. It stores each cell's text as it is shown."""

import re

from p2p_arena.raffle.cells import NamesError
from p2p_arena.raffle.workbooks.archive import Archive, Attributes, without_prefixes
from p2p_arena.raffle.workbooks.book import LOCKED, LONGEST_CELL, MAX_CELLS, Book, too_large
from p2p_arena.raffle.workbooks.numbers import shown

_MANIFEST = "META-INF/manifest.xml"
_CELLS = ("table-cell", "covered-table-cell")
_NOT_CONTENT = ("annotation", "shapes", "frame", "custom-shape", "tracked-changes", "dde-links")
_WITH_SEPARATORS = re.compile(r"(\d+([.,\s']\d+)+)?")


def read_ods(data: bytes, book: Book) -> None:
    archive = Archive(data)
    if _MANIFEST in archive and archive.tags(_MANIFEST, "encryption-data"):
        raise NamesError(LOCKED)
    content = _Content(book)
    archive.walk("content.xml", content.start, content.end, content.text)
    if not content.is_spreadsheet:
        raise ValueError


class _Content:
    def __init__(self, book: Book) -> None:
        self.is_spreadsheet = False
        self._book = book
        self._style, self._hidden_styles = "", set[str]()
        self._table: Attributes = {}
        self._row: Attributes = {}
        self._cell: Attributes = {}
        self._cells: list[tuple[range, str]] = []
        self._line = self._column = self._skipped = self._paragraphs = 0
        self._text = ""

    def start(self, tag: str, attributes: Attributes) -> None:
        if self._skipped or tag in _NOT_CONTENT:
            self._skipped += 1
        elif tag in _CELLS:
            self._cell, self._text = attributes, ""
        elif tag in ("p", "s", "tab", "line-break"):
            self._paragraphs += tag == "p"
            self.text(" ")
        elif tag == "table-row":
            self._row, self._cells, self._column = without_prefixes(attributes), [], 0
        elif tag == "table":
            self._table, self._line = without_prefixes(attributes), 0
        elif tag == "style":
            self._style = without_prefixes(attributes).get("name", "")
        elif tag == "table-properties" and without_prefixes(attributes).get("display") == "false":
            self._hidden_styles.add(self._style)
        elif tag == "spreadsheet":
            self.is_spreadsheet = True

    def text(self, text: str) -> None:
        if self._paragraphs and not self._skipped and len(self._text) < LONGEST_CELL:
            self._text += text[:LONGEST_CELL]

    def end(self, tag: str) -> None:
        if self._skipped:
            self._skipped -= 1
        elif tag == "p":
            self._paragraphs -= 1
        elif tag in _CELLS:
            self._end_cell(is_covered=tag != "table-cell")
        elif tag == "table-row":
            self._end_row()
        elif tag == "table":
            self._book.end_sheet(self._table.get("name", ""))

    def _end_cell(self, *, is_covered: bool) -> None:
        cell, text = without_prefixes(self._cell), self._text.strip()
        if cell.get("value-type") == "float" and _WITH_SEPARATORS.fullmatch(text):
            text = shown(float(cell.get("value", 0)), "")
        elif "date-value" in cell:
            text = cell["date-value"].replace("T", " ").removesuffix(" 00:00:00")
        text = text or cell.get("string-value", "")
        columns = range(self._column, self._column + _repeats(cell, "columns"))
        if text and not is_covered:
            self._cells.append((columns, text))
        self._column = columns.stop

    def _end_row(self) -> None:
        lines = range(self._line, self._line + _repeats(self._row, "rows"))
        self._line = lines.stop
        if not self._cells or self._table.get("style-name") in self._hidden_styles:
            return
        if len(lines) * sum(len(columns) for columns, _ in self._cells) > MAX_CELLS:
            raise too_large(f"its sheets span over {MAX_CELLS:,} cells")
        for line in lines:
            if self._row.get("visibility", "visible") != "visible":
                self._book.hide(line)
            for columns, text in self._cells:
                for column in columns:
                    self._book.put(line, column, text)


def _repeats(attributes: Attributes, what: str) -> int:
    return max(1, int(attributes.get(f"number-{what}-repeated", "1")[:12]))
