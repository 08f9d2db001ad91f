"""A list's rows, sorted into its header, those that may hold a name, and the rest."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import islice, pairwise
from typing import NamedTuple

from p2p_arena.games.lineup import MAX_ENTRANTS
from p2p_arena.raffle.cells import NamesError, Row
from p2p_arena.raffle.headings import Heading, heading_of, is_datum, is_dummy, is_summary

MOST_COLUMNS = 100
MOST_ROWS = 2 * MAX_ENTRANTS
"""Not every row gives an entry."""

_MOST_TITLE_ROWS, _MOST_REPORT_ROWS = 8, 30
_VALUE = re.compile(r"[\d .,]+|\S+@\S+")
"""A heading may be a date or a sign such as `#`, but hardly this."""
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
    end = _end_of_table(rows, header)
    judged = [LeftOut(r, _why_not(r, header) if r.line < end else "another table") for r in rows]
    body = [row for row, why in judged if not why]
    if not body:
        raise NamesError("there are no names in it, only a heading")
    return Table(header, body, [each for each in judged if each.why])


def _heading(cell: str) -> Heading | None:
    return heading_of(cell) if len(cell) <= _LONGEST_HEADING else None


def _header_of(rows: list[Row]) -> Row | None:
    top = rows[:_MOST_TITLE_ROWS]
    worded = [row for row in top if _is_header(row, top)]
    # A report may have a whole block of facts above its table.
    worded += filter(_is_plainly_a_header, rows[len(top) : _MOST_REPORT_ROWS])
    if worded:
        return max(worded, key=_fitness)
    # In any language, words above a column of numbers are its heading.
    for at, row in enumerate(top):
        below = rows[at + 1 :]
        if len(row.filled) > 1:
            numeric = (n for n in range(len(row.cells[:MOST_COLUMNS])) if _is_data(below, n))
            wordy = not any(map(is_datum, row.filled))
            return row if wordy and any(row.cells[n] for n in numeric) else None
    return None


def _headings_in(row: Row) -> list[Heading]:
    return [heading for cell in row.filled[:MOST_COLUMNS] if (heading := _heading(cell))]


def _fitness(row: Row) -> tuple[bool, bool, bool, int, int]:
    """A title such as `Participants` or `Teacher, Mrs Smith` reads like a header too."""
    headings = _headings_in(row)
    people = any(each.whose in ("own", "child", "person") for each in headings)
    named = len(headings) > 1 and any(each.whose == "own" for each in headings)
    return len(row.filled) > 1, named, people, len(headings), len(row.filled)


def _is_plainly_a_header(row: Row) -> bool:
    named = len(row.filled) > 1 and row.filled[0].casefold() in ("name", "full name")
    return named and not any(map(is_datum, row.filled))


def _is_header(row: Row, top: list[Row]) -> bool:
    headings = _headings_in(row)
    if not headings or len(top) == 1:
        return len(headings) > 1
    if len(row.filled) > len(headings) == 1 and _is_role(row, top):
        return False
    if row is top[0] or (row.filled[0].casefold() == "name" and row is not top[-1]):
        return True
    if any(map(_VALUE.fullmatch, row.filled)) or row is top[-1]:
        return False
    # Further down it could be somebody called `Guest`, and all above it would be lost.
    under_a_title = row is top[1] and row.line > top[0].line + 1
    own_name = any(each.whose in ("own", "child") and each.part != "person" for each in headings)
    over_a_table = len(row.filled) > len(top[0].filled) and len(top[top.index(row) + 1].cells) > 1
    return own_name or under_a_title or over_a_table


def _is_role(row: Row, top: list[Row]) -> bool:
    """In `Ada,Teacher` beside `Alan,Student`, it is what somebody is."""
    column, heading = next(
        (n, each) for n, cell in enumerate(row.cells) if (each := _heading(cell))
    )
    others = (other for other in top if other is not row and other.filled != row.filled)
    peers = (_heading(other.cell(column)) for other in others if len(other.filled) > 1)
    return heading.part == "person" and any(each and each.part == "person" for each in peers)


def _end_of_table(rows: list[Row], header: Row | None) -> int:
    """The line on which another table begins, with its title."""
    for before, row in pairwise(rows):
        later = header and before.line > header.line and row.filled != header.filled
        if later and _is_plainly_a_header(row):
            return before.line if len(before.filled) == 1 else row.line
    return rows[-1].line + 1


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
    figures = all(cell[0] in "($€£" or is_datum(cell.split()[0]) for cell in filled[1:])
    nobody = in_a_table and ((figures and is_summary(filled[0])) or is_dummy(filled[0]))
    return "no person" if nobody else ""


def _is_caption(cell: str) -> bool:
    return cell.count(" ") < 3 and _heading(cell) == Heading("name", "own")


def _is_data(rows: list[Row], column: int) -> bool:
    cells = [cell for row in rows if (cell := row.cell(column))]
    return 2 * sum(map(is_datum, cells)) > len(cells)
