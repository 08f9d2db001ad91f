"""The ways to read a table as names, and the entries that each gives."""

import re
from dataclasses import dataclass, field, replace

from p2p_arena.games.lineup import (
    MAX_ENTRANT_NAME,
    MAX_ENTRANTS,
    Entrant,
    Entrants,
    ListError,
    check_size,
)
from p2p_arena.raffle.cells import NamesError, Row, quote, some, without_markers
from p2p_arena.raffle.columns import Columns
from p2p_arena.raffle.table import LeftOut, Table

_COUNT = re.compile(r"[x×]? ?(\d{1,9})(?:[.,]0{1,2})? ?(?:[x×]|tickets?)?", re.IGNORECASE)


@dataclass(frozen=True)
class Choice:
    """One way to read a list."""

    key: str
    """For the command line: columns' numbers such as `1+2`, `lines` or `all`."""
    title: str
    names: list[str]
    columns: Columns = ()
    """Those that are joined, if each row gives one name."""
    rows: list[Row] = field(default_factory=list)
    """Each name's, in that case."""
    tickets: list[int] | None = None
    left_out: list[LeftOut] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def entrants(self) -> Entrants:
        tickets = self.tickets or [1] * len(self.names)
        if not self.names:
            raise NamesError("there are no names in it")
        if (count := sum(tickets)) > MAX_ENTRANTS:
            what = "tickets" if self.tickets else "names"
            raise NamesError(f"it has {count:,} {what}, and the limit is {MAX_ENTRANTS:,}")
        for name in self.names:
            if len(name) > MAX_ENTRANT_NAME:
                raise NamesError(
                    f"{quote([name])} has {len(name)} characters, and the limit for a name is "
                    f"{MAX_ENTRANT_NAME}. Shorten it, or put each name on a line of its own"
                )
        counted = zip(map(Entrant, self.names), tickets, strict=True)
        entrants = tuple(entrant for entrant, count in counted for _ in range(count))
        try:
            check_size(entrants)
        except ListError as error:
            raise NamesError(str(error)) from None
        return entrants

    @property
    def sample(self) -> str:
        return quote(self.names)

    def noted(self, note: str) -> "Choice":
        return replace(self, notes=[*self.notes, note])


def loose(key: str, title: str, names: list[str]) -> Choice:
    return Choice(key, title, without_markers(names))


def joined(table: Table, columns: Columns) -> Choice:
    names = [(row, " ".join(filter(None, map(row.cell, columns)))) for row in table.body]
    choice = Choice(
        "+".join(str(n + 1) for n in columns),
        " + ".join(map(table.title, columns)),
        without_markers([name for _, name in names if name]),
        columns,
        [row for row, name in names if name],
        left_out=[LeftOut(row, "nameless") for row, name in names if not name],
    )
    header = table.header
    if header and (long := [row for row in table.body if any(row.cells[len(header.cells) :])]):
        where = some([str(row.line) for row in long])
        return choice.noted(f"More cells than headings on line {where}: check the names there.")
    return choice


def with_tickets(choice: Choice, table: Table, column: int) -> Choice:
    """A count that could mean two things, such as none at all or `1.000`, is refused."""
    if not choice.columns or column in choice.columns:
        raise NamesError("the tickets and the names must each have a column of their own")
    counts = []
    for name, row in zip(choice.names, choice.rows, strict=True):
        if not (found := _COUNT.fullmatch(cell := row.cell(column))):
            raise NamesError(
                f"on line {row.line}, {quote([name])} has {quote([cell]) if cell else 'nothing'} "
                f"under {quote([table.title(column)])}. Write a whole number there, or 0"
            )
        counts.append(int(found[1]))
    rows = list(zip(choice.names, choice.rows, counts, strict=True))
    return replace(
        choice,
        names=[name for name, _, count in rows if count],
        rows=[row for _, row, count in rows if count],
        tickets=[count for count in counts if count],
        left_out=[*choice.left_out, *(LeftOut(r, "without a ticket") for _, r, n in rows if not n)],
    )
