"""Excel's .xlsx, which is Office Open XML."""

import posixpath
import re
from functools import lru_cache

from p2p_arena.raffle.workbooks.archive import Archive, Attributes
from p2p_arena.raffle.workbooks.book import LONGEST_CELL, Book
from p2p_arena.raffle.workbooks.numbers import BUILT_IN_FORMATS, shown

_ESCAPED = re.compile(r"_x([0-9A-Fa-f]{4})_")
_TRUE = ("1", "true")


def read_xlsx(archive: Archive, book: Book) -> None:
    main = dict(_links_of(archive, "").values())["officeDocument"]
    links = _links_of(archive, main)
    by_kind = dict(links.values())
    strings = _Strings()
    if (path := by_kind.get("sharedStrings", "")) in archive:
        archive.walk(path, strings.start, strings.end, strings.text)
    formats = _formats(archive, path) if (path := by_kind.get("styles", "")) in archive else {}
    from_1904 = False
    for tag, about in archive.tags(main, "workbookPr", "sheet"):
        if tag == "workbookPr":
            from_1904 = from_1904 or about.get("date1904") in _TRUE
        elif about.get("state", "visible") == "visible" and links[about["id"]][0] == "worksheet":
            sheet = _Sheet(book, strings.all, formats, from_1904)
            archive.walk(links[about["id"]][1], sheet.start, sheet.end, sheet.text)
            book.end_sheet(about["name"])


def _links_of(archive: Archive, part: str) -> dict[str, tuple[str, str]]:
    """The kind and the path of each file that a part refers to, by its ID."""
    folder, name = posixpath.split(part)
    return {
        link["Id"]: (
            posixpath.basename(link["Type"]),
            posixpath.normpath(posixpath.join(folder, link["Target"])).lstrip("/"),
        )
        for _, link in archive.tags(posixpath.join(folder, "_rels", f"{name}.rels"), "Relationship")
    }


def _formats(archive: Archive, path: str) -> dict[str, str]:
    """The number format of each style that a cell can have."""
    codes, styles, of_cells = dict(BUILT_IN_FORMATS), list[str](), False
    for tag, about in archive.tags(path, "numFmt", "cellStyleXfs", "cellXfs", "xf"):
        if tag == "numFmt":
            codes[int(about["numFmtId"])] = about.get("formatCode", "")
        elif tag != "xf":
            of_cells = tag == "cellXfs"
        elif of_cells:
            styles.append(codes.get(int(about.get("numFmtId", 0)), ""))
    return {str(number): code for number, code in enumerate(styles)}


class _Text:
    """Gathers a string from its runs, without the reading aids of Japanese (`rPh`)."""

    def __init__(self) -> None:
        self._text, self._open, self._in_aid = "", False, False

    def start(self, tag: str, attributes: Attributes) -> None:
        self._in_aid = self._in_aid or tag == "rPh"
        self._open = tag in ("t", "v") and not self._in_aid

    def end(self, tag: str) -> None:
        self._in_aid, self._open = self._in_aid and tag != "rPh", False

    def text(self, text: str) -> None:
        if self._open and len(self._text) < LONGEST_CELL:
            self._text += text[:LONGEST_CELL]

    def _take(self) -> str:
        text, self._text = self._text, ""
        return _ESCAPED.sub(lambda code: chr(int(code[1], 16)), text) if "_x" in text else text


class _Strings(_Text):
    def __init__(self) -> None:
        super().__init__()
        self.all: list[str] = []

    def end(self, tag: str) -> None:
        super().end(tag)
        if tag == "si":
            self.all.append(self._take())


class _Sheet(_Text):
    def __init__(
        self, book: Book, strings: list[str], formats: dict[str, str], from_1904: bool
    ) -> None:
        super().__init__()
        self._book, self._strings, self._formats = book, strings, formats
        self._from_1904 = from_1904
        self._row = self._column = -1
        self._cell: Attributes = {}
        self._is_formula = False

    def start(self, tag: str, attributes: Attributes) -> None:
        if tag == "c":
            self._cell, self._is_formula = attributes, False
            letters = attributes.get("r", "").rstrip("0123456789")
            self._column = _column_of(letters[:4]) if letters else self._column + 1
        elif tag == "v":
            self._open = True
        elif tag == "row":
            self._row, self._column = int(attributes.get("r", self._row + 2)) - 1, -1
            if attributes.get("hidden") in _TRUE or attributes.get("ht") == "0":
                self._book.hide(self._row)
        elif tag == "f":
            self._is_formula = True
        else:
            super().start(tag, attributes)

    def end(self, tag: str) -> None:
        if tag == "v":
            self._open = False
        elif tag != "c":
            super().end(tag)
        elif value := self._value():
            self._book.put(self._row, self._column, value)

    def _value(self) -> str:
        text, kind = self._take(), self._cell.get("t", "n")
        if not text:
            # A program that writes a formula may leave it to the spreadsheet to work out.
            return "#N/A" if self._is_formula and kind != "str" else ""
        if kind == "s":
            return self._strings[int(text)]
        if kind == "n":
            code = self._formats.get(self._cell.get("s", "0"), "")
            return shown(float(text), code, self._from_1904)
        return str(text in _TRUE).upper() if kind == "b" else text


@lru_cache(1024)
def _column_of(letters: str) -> int:
    if not re.fullmatch("[A-Za-z]{1,3}", letters):
        raise ValueError
    return sum((int(each, 36) - 9) * 26**n for n, each in enumerate(reversed(letters))) - 1
