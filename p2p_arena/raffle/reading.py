"""Which of a list's cells are the names. Whatever is left out or guessed goes into a note."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from p2p_arena.raffle.cells import SEPARATORS, NamesError, Row, quote, rows_of, some
from p2p_arena.raffle.choices import Choice, joined, loose
from p2p_arena.raffle.columns import likely_columns
from p2p_arena.raffle.headings import counts_tickets
from p2p_arena.raffle.table import LeftOut, Table, table_of

MAX_FILE_BYTES = 4_000_000
TOO_LARGE = "it is over the limit of 4 MB for a list of names"

_GARBLED = re.compile("\ufffd|[ÃÂ][\xa1-\xbf]|â€")


@dataclass(frozen=True)
class Reading:
    table: Table
    choices: list[Choice]
    """The likeliest comes first."""
    doubt: str = ""
    """Why somebody must pick. Without it, the first choice is right."""
    remarks: Sequence[str] = ()
    """What holds for every choice."""

    def choice(self, wanted: str) -> Choice | None:
        """One of `choices`, or any columns joined by `+`."""
        wanted = wanted.strip().casefold()
        if known := next((c for c in self.choices if wanted in {c.key, c.title.casefold()}), None):
            return known
        found = [self.table.column(part) for part in wanted.split("+")]
        columns = tuple(column for column in found if column is not None)
        return joined(self.table, columns) if len(columns) == len(found) else None

    @property
    def is_table(self) -> bool:
        return len(self.table.used) > 1 and any(choice.columns for choice in self.choices)

    @property
    def tickets_column(self) -> int | None:
        """One that looks as if it counts tickets."""
        numbers = (n for n in self.table.used if n not in self.table.wordy)
        return next((n for n in numbers if counts_tickets(self.table.title(n))), None)

    def left_out(self, choice: Choice) -> list[LeftOut]:
        return sorted([*self.table.left_out, *choice.left_out], key=lambda each: each.row.line)

    def notes(self, choice: Choice) -> list[str]:
        reasons: dict[str, list[Row]] = {}
        for row, why in self.left_out(choice):
            reasons.setdefault(why, []).append(row)
        lines = [str(row.line) for row in reasons.pop("nameless", [])]
        left = [
            f"Left out as {why}: {quote([row.shown for row in rows])}."
            for why, rows in reasons.items()
        ]
        nameless = [f"No name on line {some(lines)}."] if lines else []
        return [*self.remarks, *left, *nameless, *choice.notes]


def read_names(text: str, remarks: Sequence[str] = ()) -> Reading:
    if len(text) > MAX_FILE_BYTES:
        raise NamesError(TOO_LARGE)
    if _GARBLED.search(text):
        remarks = [*remarks, "Some letters look garbled in the text itself: check the accents."]
    return read_rows(rows_of(text), remarks)


def read_rows(rows: Iterable[Row], remarks: Sequence[str] = ()) -> Reading:
    table = table_of(rows)
    headed = table.header and len(table.header.filled) > 1
    return Reading(table, *(_by_header(table) if headed else _by_shape(table)), remarks)


def _by_header(table: Table) -> tuple[list[Choice], str]:
    likely = likely_columns(table)
    others = [(n,) for n in table.used if (n,) not in likely]
    choices = [joined(table, columns) for columns in (*likely, *others)]
    if len(likely) == 1:
        return [choices[0].noted(f"Read from {choices[0].title}."), *choices[1:]], ""
    if likely:
        titles = [choice.title for choice in choices[: len(likely)]]
        return choices, f"{quote(titles)} could each hold the names"
    return choices, "None of its columns looks like names"


def _by_shape(table: Table) -> tuple[list[Choice], str]:
    body, wordy = table.body, table.wordy
    if len(body) == 1:
        return [_one_line(body[0])], ""
    lines = loose("lines", "Each whole line", [row.whole for row in body])
    cells = loose("all", "Every cell", [name for row in body for name in _pieces(row)])
    if all(len(row.filled) == 1 for row in body):
        return [loose("1", "The list", [row.filled[0] for row in body]), cells], ""

    choices = [joined(table, (n,)) for n in (*wordy, *(n for n in table.used if n not in wordy))]
    if len(wordy) == 1 and all(len(row.filled) > 1 for row in body):
        others = "The other columns hold no names, and were left out."
        return [choices[0].noted(others), *choices[1:], lines, cells], ""
    split = next(row for row in body if len(row.filled) > 1)
    doubt = (
        f"Line {split.line}, {quote([split.whole])}, could be one name, several names, "
        "or a row of a table, and no heading says which"
    )
    both = [joined(table, tuple(wordy[:2]))] if len(wordy) > 1 else []
    return [cells, lines, *choices, *both], doubt


def _one_line(row: Row) -> Choice:
    """`Lovelace, Ada; Hopper, Grace` is two names, and `Ada, Grace; Alan` is three."""
    reversed_names = len(row.filled) > 1 and all(cell.count(",") == 1 for cell in row.filled)
    if reversed_names:
        return loose("all", "Every cell", row.filled).noted("Commas were kept inside names.")
    names = _pieces(row)
    return loose("all", "Every cell", [*names[:-1], re.sub(r"^(and|&) ", "", names[-1])])


def _pieces(row: Row) -> list[str]:
    """Cut at every kind of separator, but not inside quotes."""
    if len(row.filled) == 1 or '"' in row.whole:
        return row.filled
    return [name for cell in row.filled for cut in rows_of(cell, SEPARATORS) for name in cut.filled]
