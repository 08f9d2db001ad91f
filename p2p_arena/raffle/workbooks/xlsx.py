"""Excel's .xlsx, through the parts of openpyxl that read its cells.

`load_workbook` does not serve: in read-only mode it does not say which rows are hidden, and in
either mode it refuses a whole workbook for a style that it does not expect, such as an empty fill.
"""

from io import BytesIO
from xml.etree.ElementTree import iterparse

from openpyxl.reader.excel import ExcelReader
from openpyxl.utils.datetime import MAC_EPOCH
from openpyxl.utils.escape import unescape
from openpyxl.worksheet._reader import FORMULA_TAG, ROW_TAG, WorkSheetParser
from openpyxl.xml.constants import ARC_STYLE

from p2p_arena.raffle.workbooks.archive import Archive
from p2p_arena.raffle.workbooks.book import LONGEST_CELL, Book
from p2p_arena.raffle.workbooks.numbers import BUILT_IN_FORMATS, shown

# openpyxl knows only the usual names of what Excel can also save as "Strict Open XML".
_USUAL_NAMES = {
    b"purl.oclc.org/ooxml/%s/" % part: b"schemas.openxmlformats.org/%s/2006/" % part
    for part in (b"spreadsheetml", b"officeDocument")
}


class _Parts:
    """Stands in for openpyxl's zip file, so that it gets only parts that are within the limits."""

    def __init__(self, archive: Archive) -> None:
        self._archive = archive

    def read(self, name: str) -> bytes:
        data = self._archive.read_for_a_tree(name)
        for strict, usual in _USUAL_NAMES.items():
            data = data.replace(b'="http://' + strict, b'="http://' + usual)
        return data

    def open(self, name: str) -> BytesIO:
        return BytesIO(self.read(name))


def read_xlsx(data: bytes, book: Book) -> None:
    archive, reader = Archive(data), ExcelReader(BytesIO(data), keep_links=False)
    reader.archive = parts = _Parts(archive)
    reader.read_manifest()
    reader.read_strings()
    reader.read_workbook()
    formats = _formats(archive) if ARC_STYLE in archive else {}
    from_1904 = reader.wb.epoch == MAC_EPOCH
    for sheet, link in reader.parser.find_sheets():
        if sheet.state in ("visible", None) and link.Type.endswith("/worksheet"):
            parser = WorkSheetParser(parts.open(link.target), reader.shared_strings, data_only=True)
            _read_sheet(parser, book, formats, from_1904)
            book.end_sheet(sheet.name)


def _read_sheet(
    parser: WorkSheetParser, book: Book, formats: dict[int, str], from_1904: bool
) -> None:
    for _, row in iterparse(parser.source):
        if row.tag != ROW_TAG:
            continue
        line, cells = parser.parse_row(row)
        if row.get("hidden") in ("1", "true") or row.get("ht") == "0":
            book.hide(line - 1)
        for element, cell in zip(row, cells, strict=True):
            if (value := cell["value"]) is not None:
                text = _text_of(value, formats.get(cell["style_id"], ""), from_1904)
                book.put(line - 1, cell["column"] - 1, text)
            elif cell["data_type"] != "str" and element.find(FORMULA_TAG) is not None:
                # A program that writes a formula may leave it to the spreadsheet to work out.
                book.put(line - 1, cell["column"] - 1, "#N/A")
        row.clear()


def _text_of(value: object, code: str, from_1904: bool) -> str:
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int | float):
        return shown(float(value), code, from_1904)
    return str(unescape(str(value)[:LONGEST_CELL]))


def _formats(archive: Archive) -> dict[int, str]:
    """The number format of each style that a cell can have."""
    codes, styles, of_cells = dict(BUILT_IN_FORMATS), list[str](), False
    for tag, about in archive.tags(ARC_STYLE, "numFmt", "cellStyleXfs", "cellXfs", "xf"):
        if tag == "numFmt":
            codes[int(about["numFmtId"])] = about.get("formatCode", "")
        elif tag != "xf":
            of_cells = tag == "cellXfs"
        elif of_cells:
            styles.append(codes.get(int(about.get("numFmtId", 0)), ""))
    return dict(enumerate(styles))
