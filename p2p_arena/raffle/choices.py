"""The ways to read a table as names, with the likeliest first."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from p2p_arena.raffle.cells import (
    MOST_COLUMNS,
    MOST_ROWS,
    SEPARATORS,
    Row,
    quote,
    rows_of,
    without_markers,
)
from p2p_arena.raffle.columns import Columns, likely_columns
from p2p_arena.raffle.table import Table


class Entry(NamedTuple):
    row: Row
    name: str
    tickets: int = 1


@dataclass(frozen=True)
class Choice:
    """One way to read a list."""

    key: str
    """For the command line: columns' numbers such as `1+2`, `lines` or `all`."""
    title: str
    names_in: Callable[[Row], Sequence[str]]
    columns: Columns = ()
    """Those that are joined, if each row of a table gives one name."""
    note: str = ""

    def entries(self, rows: Sequence[Row]) -> list[Entry]:
        every = ((row, name) for row in rows for name in self.names_in(row) if name)
        found = list(islice(every, MOST_ROWS + 1))
        names = without_markers([name for _, name in found])
        return [Entry(row, name) for (row, _), name in zip(found, names, strict=True)]

    def sample(self, table: Table) -> str:
        return quote([entry.name for entry in self.entries(table.body[:4])[:3]])


def joined(table: Table, columns: Columns, note: str = "") -> Choice:
    key, title = "+".join(str(n + 1) for n in columns), " + ".join(map(table.title, columns))
    return Choice(
        key, title, lambda row: [" ".join(filter(None, map(row.cell, columns)))], columns, note
    )


def choice_named(wanted: str, choices: list[Choice], table: Table) -> Choice | None:
    """One of `choices`, or any columns joined by `+`."""
    wanted = wanted.strip().casefold()
    if known := next((c for c in choices if wanted in {c.key, c.title.casefold()}), None):
        return known
    found = [table.column(part) for part in wanted.split("+")]
    columns = tuple(column for column in found if column is not None)
    return joined(table, columns) if len(columns) == len(found) else None


def choices_of(table: Table) -> tuple[list[Choice], str]:
    """With why somebody must pick, unless the first is right."""
    return _by_header(table) if table.is_headed else _by_shape(table)


def _by_header(table: Table) -> tuple[list[Choice], str]:
    likely = likely_columns(table)
    others = [(n,) for n in table.used if (n,) not in likely]
    choices = [joined(table, columns) for columns in (*likely, *others)]
    if len(likely) > 1:
        titles = [choice.title for choice in choices[: len(likely)]]
        return choices, f"{quote(titles)} could each hold the names"
    empty = _empty_column_of_names(table)
    if likely and not (empty and not any(map(table.heading, likely[0]))):
        return [joined(table, likely[0], f"Read from {choices[0].title}."), *choices[1:]], ""
    if empty:
        return choices, f"There are no names under {quote([empty])}"
    return choices, "None of its columns looks like names"


def _empty_column_of_names(table: Table) -> str:
    assert table.header
    empty = (n for n in range(len(table.header.cells[:MOST_COLUMNS])) if n not in table.used)
    own = (n for n in empty if (heading := table.heading(n)) and heading.whose == "own")
    return next(map(table.label, own), "")


def _by_shape(table: Table) -> tuple[list[Choice], str]:
    body, wordy = table.body, table.wordy
    if len(body) == 1:
        return [_one_line(body[0])], ""
    lines = Choice("lines", "Each whole line", lambda row: [row.whole])
    cells = Choice("all", "Every cell", _pieces)
    split = [row for row in body if len(row.filled) > 1]
    places = {row.cells.index(row.filled[0]) for row in body}
    if not split and max(places) - min(places) < 2:
        return [Choice("1", "The list", lambda row: row.filled), cells], ""

    if len(wordy) > 1 and len(full := [n for n in wordy if table.shapes[n].has_full_names]) == 1:
        wordy = [n for n in wordy if n in full or table.shapes[n].could_be_names]
    choices = [joined(table, (n,)) for n in (*wordy, *(n for n in table.used if n not in wordy))]
    if not split and (headed := [n for n in wordy if table.heading(n)]):
        return [joined(table, (headed[0],)), cells], ""
    if not split:
        return [cells, *choices], "Its cells are scattered over several columns"
    # One word beside a name may be another name, as in `Ada, Alan` among lines of one name each.
    is_table = len(split) == len(body) or (wordy == table.wordy and 2 * len(split) > len(body))
    if len(wordy) == 1 and is_table:
        others = "The other columns hold no names, and were left out."
        return [joined(table, (wordy[0],), others), *choices[1:], lines, cells], ""
    doubt = (
        f"Line {split[0].line}, {quote([split[0].whole])}, could be one name, several names, "
        "or a row of a table, and no heading says which"
    )
    both = [joined(table, tuple(wordy[:2]))] if len(wordy) > 1 else []
    return [cells, lines, *choices, *both], doubt


def _one_line(row: Row) -> Choice:
    """`Lovelace, Ada; Hopper, Grace` is two names, and `Ada, Grace; Alan` is three."""
    if len(row.filled) > 1 and all(cell.count(",") == 1 for cell in row.filled):
        return Choice(
            "all", "Every cell", lambda row: row.filled, (), "Commas were kept inside names."
        )
    *names, last = _pieces(row) or [""]
    return Choice("all", "Every cell", lambda _: [*names, re.sub(r"^(and|&) ", "", last)])


def _pieces(row: Row) -> list[str]:
    """Cut at every kind of separator, but not inside quotes."""
    if len(row.filled) == 1 or '"' in row.whole:
        return row.filled
    return [name for cell in row.filled for name in _cut(cell)]


def _cut(cell: str) -> list[str]:
    if not any(separator in cell for separator in SEPARATORS):
        return [cell]
    return [name for row in rows_of(cell, SEPARATORS) for name in row.filled]
