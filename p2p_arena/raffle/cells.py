"""Text cut into rows of cells, without the quotes, bullets and numbers around them.

The `csv` module would take the quotes off `"Weird Al" Yankovic`, and cannot give a line back whole.
"""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from p2p_arena.games.lineup import MAX_ENTRANTS
from p2p_arena.party.text import is_blank, plain

SEPARATORS = "\t;|,\uff1b\uff0c\u3001\u060c"
"""Where two fit as well, the earlier wins: a name may hold a comma, but hardly a tab."""

MOST_COLUMNS = 100
MOST_ROWS = 2 * MAX_ENTRANTS
"""Not every row gives an entry."""

_MOST_CELLS = 2 * MAX_ENTRANTS
_LINE_END = re.compile(r"\r\n|[\r\x0b\x0c\x85\u2028\u2029]")
_EXCEL_HINT = re.compile(r'\A"?sep=(.)"?\n', re.IGNORECASE)
# A terminal's colours and a chat's code fences come along with a paste.
_DRESSING = re.compile(r"\ufeff|\x1b\[[\d;]*m|^```\w*$", re.MULTILINE)
# A spreadsheet copies a cell that holds a whole list with one pair of quotes round all its lines.
_ONE_CELL = re.compile(r'\s*+"([^"\n]*+\n[^"]*+)"\s*')
_QUOTED = re.compile(r'"[^"]*"')
_QUOTE_PAIRS = {'""', "''", "“”", "„“", "””", "\u2018\u2019", "«»", "»«", "「」"}
_BULLET = re.compile(r"(?:[-*+>–—] |[•◦▪▫‣·●○■□☐☑✓✔➢→\uf0a7\uf0b7] ?|\[[ xX]?\] )+(?=\S)")
_NUMBER = re.compile(r"(?:\(?\d{1,3}[.):]{1,2}(?: |(?!\d))|#\d{1,3}[.:]? |\d{1,3} [-–] )(?=\S)")
_DASH = re.compile(r"[-*–](?=\w)(?!\d)")
_COUNTER = re.compile(r"(?:(\d{1,3})|([a-z])\.|\(?([a-zA-Z])\)) (?=\S)")


class NamesError(ValueError):
    """A list that cannot be read. The text says why, and what to do."""


class Row(NamedTuple):
    line: int
    cells: list[str]
    whole: str
    """The row as one text, with its separators."""
    hidden: bool = False
    """Whether its workbook hides it, or filters it out."""
    hidden_above: int = 0

    @property
    def place(self) -> int:
        """Its line among those that show. A step of more than one is an empty line."""
        return self.line - self.hidden_above

    @property
    def filled(self) -> list[str]:
        return list(filter(None, self.cells))

    @property
    def shown(self) -> str:
        return ", ".join(self.filled[:20])

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


class LeftOut(NamedTuple):
    row: Row
    why: str
    """It completes "Left out as"."""


def cleaned(cell: str) -> str:
    words = _unquoted(plain(cell))
    return "" if is_blank(words) else words


def row_of(line: int, cells: list[str], hidden: bool) -> Row | None:
    """From a workbook's cleaned cells, unless they hold nothing."""
    filled = list(filter(None, cells))
    return Row(line, cells, " ".join(filled), hidden) if any(map(_says_something, filled)) else None


def rows_of(text: str, separators: str | None = None) -> Iterator[Row]:
    """Those that hold anything. Unless it is given, the separator is the one that fits best."""
    text, line = _DRESSING.sub("", _LINE_END.sub("\n", text)), 1
    if hint := _EXCEL_HINT.match(text):
        text, line, separators = text[hint.end() :], 2, separators or hint[1]
    if one_cell := _ONE_CELL.fullmatch(text):
        text = one_cell[1]
    between = re.escape(separators or _separator_of(text))
    cell = re.compile(
        rf'(?:[ \xa0]*+"((?:[^"]|"")*+)"[ \xa0]*|([^{between}\n]*))([{between}]|\n|\Z)'
    )
    cells, start = [], 0
    for found in cell.finditer(text):
        quoted, bare, end = found.groups()
        words = _unquoted(plain(bare)) if quoted is None else plain(quoted.replace('""', '"'))
        cells.append("" if is_blank(words) else words)
        if end in {"\n", ""}:
            whole = text[start : found.end()]
            if any(map(_says_something, cells)):
                joined = plain(whole).strip(SEPARATORS + " ")
                yield Row(line, cells, cells[0] if not any(cells[1:]) else joined)
            cells, start, line = [], found.end(), line + whole.count("\n")
        elif len(cells) > _MOST_CELLS:
            raise NamesError(f"line {line} has over {MAX_ENTRANTS:,} names, which is the limit")


def has_empty_cells(text: str) -> bool:
    """Whether a line has only separators, as when a spreadsheet saves a row that is not filled."""
    return bool(re.search(r"^[,;]+\r?$|^\t{2,}\r?$", text, re.MULTILINE))


def _says_something(cell: str) -> bool:
    """A rule under a heading, or a bullet with nothing after it, does not."""
    return not is_blank(cell.strip("-=_*:+•–— \u200c\u200d"))


def _separator_of(text: str) -> str:
    lines = _QUOTED.sub("x", text).split("\n")

    def fit(separator: str) -> tuple[int, int]:
        within = sum(separator in line.strip(separator + " ") for line in lines)
        return within, sum(separator in line for line in lines)

    return max(SEPARATORS, key=fit)


def _unquoted(cell: str) -> str:
    inside = cell[1:-1]
    paired = len(cell) > 1 and cell[0] + cell[-1] in _QUOTE_PAIRS and cell[-1] not in inside
    return inside.strip() if paired else cell


def without_markers(names: Sequence[str]) -> list[str]:
    """A number comes off only where the list is numbered, so `50 Cent` keeps his."""
    names = [_after(_BULLET, name) for name in names]
    if 2 * sum(bool(_NUMBER.match(name)) for name in names) > len(names):
        names = [_after(_NUMBER, name) for name in names]
    elif len(names) > 1 and all(map(_DASH.match, names)):
        names = [_after(_DASH, name) for name in names]
    elif len(names) > 1 and list(map(_count_of, names)) == list(range(1, len(names) + 1)):
        names = [_after(_COUNTER, name) for name in names]
    return names


def _after(marker: re.Pattern[str], name: str) -> str:
    return _unquoted(name[found.end() :]) if (found := marker.match(name)) else name


def _count_of(name: str) -> int:
    if not (found := _COUNTER.match(name)):
        return 0
    return int(found[1]) if found[1] else ord((found[2] or found[3]).lower()) - ord("a") + 1


def quote(texts: list[str], count: int = 0) -> str:
    return some(
        [f"“{text[:39]}…”" if len(text) > 40 else f"“{text}”" for text in texts[:3]],
        count or len(texts),
    )


def some(texts: list[str], count: int = 0) -> str:
    count = count or len(texts)
    return ", ".join(texts[:3]) + (f" and {count - 3:,} more" if count > 3 else "")
