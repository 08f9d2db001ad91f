"""A list's rows, sorted into its header, those that may hold a name, and the rest."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import islice, pairwise, zip_longest

from p2p_arena.games.lineup import MAX_ENTRANTS
from p2p_arena.raffle.cells import MOST_COLUMNS, MOST_ROWS, LeftOut, NamesError, Row
from p2p_arena.raffle.header import has_halves, names_its_columns, remark_in, top_of
from p2p_arena.raffle.headings import Heading, heading_of
from p2p_arena.raffle.shape import Column, kind_of


@dataclass(frozen=True)
class Table:
    header: Row | None
    body: list[Row]
    left_out: list[LeftOut]
    doubt: str = ""
    """Why somebody must say whether `header` is one."""

    @cached_property
    def used(self) -> list[int]:
        """The columns that hold anything."""
        columns = zip_longest(*(row.cells[:MOST_COLUMNS] for row in self.body))
        return [n for n, cells in enumerate(columns) if any(cells)]

    @cached_property
    def shapes(self) -> dict[int, Column]:
        return {n: Column(self.body, n) for n in self.used}

    @cached_property
    def wordy(self) -> list[int]:
        """Those that are not mostly numbers, dates, ticks or addresses."""
        return [n for n in self.used if self.shapes[n].kind == "word"]

    @property
    def is_headed(self) -> bool:
        return self.header is not None and len(self.header.filled) > 1

    def label(self, column: int) -> str:
        """The column's cell in the header, if it has one."""
        return self.header.cell(column) if self.header else ""

    def heading(self, column: int) -> Heading | None:
        return heading_of(self.label(column))

    def title(self, column: int) -> str:
        return self.label(column) or f"Column {column + 1}"

    def column(self, wanted: str) -> int | None:
        """By its number from 1, its heading, or its letter in a spreadsheet."""
        wanted = " ".join(wanted.casefold().split())
        numbers = {str(n + 1): n for n in self.used}
        titles = {self.title(n).casefold(): n for n in reversed(self.used)}
        letters = {chr(ord("a") + n): n for n in self.used if n < 26}
        return (letters | titles | numbers).get(wanted)


def table_of(given: Iterable[Row], header: str | None = None, *, in_sheet: bool = False) -> Table:
    """`header` is `yes` or `no`, if somebody has said whether there is one."""
    rows, left_out = list[Row](), list[LeftOut]()
    for row in given:
        if row.hidden:
            left_out.append(LeftOut(row, "a hidden row"))
        elif len(rows) < MOST_ROWS:
            rows.append(row._replace(hidden_above=len(left_out)) if left_out else row)
        else:
            limit = f"the limit is {MAX_ENTRANTS:,} entries"
            raise NamesError(f"it has over {MOST_ROWS:,} rows, and {limit}")
    if not rows:
        raise NamesError("all its rows are hidden" if left_out else "there are no names in it")
    top = top_of(rows, header, in_sheet=in_sheet)
    above, below = rows[: top.start], rows[top.start :]
    left_out += [LeftOut(row, "the header" if row is top.header else "a title") for row in above]
    body, end = [], _end_of_table(below, top.header)
    for at, (row, after) in enumerate(zip_longest(below, islice(below, 1, None))):
        if why := _why_not(row, after, top.header) if at < end else "another table":
            left_out.append(LeftOut(row, why))
        else:
            body.append(row)
    return Table(top.header and _with_upper_row(above), body, left_out, top.doubt)


def _with_upper_row(above: list[Row]) -> Row:
    """A header of two rows has `Name` over `First` and `Last`, and `Tickets` over nothing."""
    header = above[-1]
    if len(above) < 2 or len(above[-2].filled) < 2:
        return header
    if above[-2].place < header.place - 1 and not has_halves(header):
        return header
    cells = zip_longest(header.cells, above[-2].cells, fillvalue="")
    return header._replace(cells=[own or upper for own, upper in cells])


def _end_of_table(rows: list[Row], header: Row | None) -> int:
    """The index at which another table begins, with its title."""
    for at, (before, row) in enumerate(pairwise(rows)):
        if header and names_its_columns(row) and row.filled != header.filled:
            return at + (len(before.filled) > 1)
    return len(rows)


def _why_not(row: Row, after: Row | None, header: Row | None) -> str:
    filled = row.filled
    if header and filled == header.filled and (len(filled) > 1 or heading_of(filled[0])):
        return "the header"
    if len(filled) == 1:
        if after and header and len(header.filled) > 2 and after.filled == header.filled:
            return "a title"
        if kind_of(filled[0]) == "word" and _is_caption(filled[0]):
            return "a caption"
    return remark_in(row)


def _is_caption(cell: str) -> bool:
    return cell.count(" ") < 2 and len(cell) < 20 and heading_of(cell) == Heading("name", "own")
