"""A list's rows, sorted into its header, those that may hold a name, and the rest."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from p2p_arena.games.lineup import MAX_ENTRANTS
from p2p_arena.store.names.cells import NamesError, Row
from p2p_arena.store.names.headings import Heading, heading_of, is_datum, is_summary

MOST_COLUMNS = 100
MOST_ROWS = 2 * MAX_ENTRANTS
"""Not every row gives an entry."""

_MOST_TITLE_ROWS = 8
_LONGEST_HEADING = 80


class LeftOut(NamedTuple):
    row: Row
    why: str
    """It completes "Left out as"."""


@dataclass(frozen=True)
class Table:
    header: Row | None
    body: list[Row]
    left_out: list[LeftOut]

    @cached_property
    def used(self) -> list[int]:
        """The columns that hold anything."""
        width = min(MOST_COLUMNS, max((len(row.cells) for row in self.body), default=0))
        return [n for n in range(width) if any(row.cell(n) for row in self.body)]

    @cached_property
    def wordy(self) -> list[int]:
        """Those that are not mostly numbers, dates or addresses."""
        return [n for n in self.used if not _is_data(self.body, n)]

    def heading(self, column: int) -> Heading | None:
        return _heading(self.header.cell(column)) if self.header else None

    def title(self, column: int) -> str:
        return (self.header and self.header.cell(column)) or f"Column {column + 1}"

    def column(self, wanted: str) -> int | None:
        """By its number from 1, its heading, or its letter in a spreadsheet."""
        wanted = " ".join(wanted.casefold().split())
        numbers = {str(n + 1): n for n in self.used}
        titles = {self.title(n).casefold(): n for n in reversed(self.used)}
        letters = {chr(ord("a") + n): n for n in self.used if n < 26}
        return (letters | titles | numbers).get(wanted)


def table_of(given: Iterable[Row]) -> Table:
    rows = list(islice(given, MOST_ROWS + 1))
    if len(rows) > MOST_ROWS:
        raise NamesError(
            f"it has over {MOST_ROWS:,} rows, and the limit is {MAX_ENTRANTS:,} entries"
        )
    if not rows:
        raise NamesError("there are no names in it")
    header = _header_of(rows)
    judged = [LeftOut(row, _why_not(row, header)) for row in rows]
    body = [row for row, why in judged if not why]
    if not body:
        raise NamesError("there are no names in it, only a heading")
    return Table(header, body, [each for each in judged if each.why])


def _heading(cell: str) -> Heading | None:
    return heading_of(cell) if len(cell) <= _LONGEST_HEADING else None


def _header_of(rows: list[Row]) -> Row | None:
    top = rows[:_MOST_TITLE_ROWS]
    # A title such as `Participants` reads like a header too, so the fullest one wins.
    if worded := [row for row in top if _is_header(row, top)]:
        return max(worded, key=lambda row: len(row.filled))
    # In any language, words above a column of numbers are its heading.
    for at, row in enumerate(top):
        below = rows[at + 1 :]
        if len(row.filled) > 1:
            numeric = (n for n in range(len(row.cells[:MOST_COLUMNS])) if _is_data(below, n))
            wordy = not any(map(is_datum, row.filled))
            return row if wordy and any(row.cells[n] for n in numeric) else None
    return None


def _is_header(row: Row, top: list[Row]) -> bool:
    headings = [heading for cell in row.filled[:MOST_COLUMNS] if (heading := _heading(cell))]
    if not headings or len(top) == 1:
        return len(headings) > 1
    if row is top[0] and not any(each.whose == "relation" for each in headings):
        return True
    if row is top[0]:
        # In `Ada,Teacher` above `Alan,Coach`, it is what somebody is.
        return len(headings) > 1 or len(row.filled) == 1 or not _is_role(row, top[1:])
    if any(map(is_datum, row.filled)) or row is top[-1]:
        return False
    # Further down it could be somebody called `Guest`, and all above it would be lost.
    under_a_title = row is top[1] and row.line > top[0].line + 1
    own_name = Heading("name", "own") in headings
    return own_name or under_a_title or len(row.filled) > len(top[0].filled)


def _is_role(row: Row, below: list[Row]) -> bool:
    column = next(n for n, cell in enumerate(row.cells) if _heading(cell))
    return any(_heading(other.cell(column)) for other in below)


def _why_not(row: Row, header: Row | None) -> str:
    filled = row.filled
    if row is header or (header and filled == header.filled):
        return "the header"
    if header and row.line < header.line:
        return "a title"
    if row.whole.startswith(("# ", "## ", "// ")) and not row.whole[2:3].isdigit():
        return "a comment"
    if len(filled) == 1 and (row.whole.endswith(":") or _is_caption(row.whole)):
        return "a caption"
    in_a_table = len(filled) > 1 or (header and len(header.filled) > 1)
    words = (cell for cell in filled[1:] if not cell.startswith("("))
    return "no person" if in_a_table and is_summary(filled[0]) and all(map(is_datum, words)) else ""


def _is_caption(cell: str) -> bool:
    return cell.count(" ") < 3 and _heading(cell) == Heading("name", "own")


def _is_data(rows: list[Row], column: int) -> bool:
    cells = [cell for row in rows if (cell := row.cell(column))]
    return 2 * sum(map(is_datum, cells)) > len(cells)
