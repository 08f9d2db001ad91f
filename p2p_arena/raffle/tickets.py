"""The column that says how many tickets each row has. One that numbers the tickets does not."""

import re

from p2p_arena.raffle.cells import LeftOut, NamesError, quote
from p2p_arena.raffle.choices import Entry
from p2p_arena.raffle.headings import words_of
from p2p_arena.raffle.table import Table

_COUNT = re.compile(r"[x×]? ?(\d{1,9})(?:[.,]0{1,2})? ?(?:[x×]|tickets?)?", re.IGNORECASE)
_MANY = re.compile(
    r"tickets|entries|chances|quantity|qty|lose|billets|boletos|biglietti|loten|lotter|билет(ы|ов)"
)
_ONE = re.compile(r"ticket|entry|chance|los|billet|boleto|билет")
_MAY_COUNT = {"weight", "count", "anzahl"}
_COUNTING = {"count", "quantity", "qty", "anzahl", "many"}
_BOUGHT = {"of", "no", "number", "total", "raffle", "draw", "bought", "purchased", "sold"}


def tickets_column(
    table: Table, entries: list[Entry], columns: list[int]
) -> tuple[int | None, str]:
    """The one of those columns that counts tickets, and why somebody must say so, if they must."""
    verdicts = {n: _counts(table.label(n), entries, n) for n in columns}
    sure = [n for n in columns if verdicts[n]]
    maybe = sure or [n for n in columns if verdicts[n] is None]
    if len(sure) == 1 or not maybe:
        return (sure[0] if sure else None), ""
    titles = quote([table.title(n) for n in maybe])
    return maybe[0], f"{titles} could {'each count' if maybe[1:] else 'count'} tickets, or not"


def is_about_tickets(label: str) -> bool:
    return any(_MANY.fullmatch(word) or _ONE.fullmatch(word) for word in words_of(label))


def _counts(label: str, entries: list[Entry], column: int) -> bool | None:
    """None where the heading and the numbers leave it open."""
    words = words_of(re.sub(r"(?<=\w) ?\(.*\)", "", label.replace("(s)", "s")))
    if not (is_about_tickets(label) or (len(words) == 1 and words[0] in _MAY_COUNT)):
        return False
    cells = [cell for entry in entries if (cell := entry.row.cell(column))]
    found = [count[1] for cell in cells if (count := _COUNT.fullmatch(cell))]
    if any(map(_is_a_range, cells)):
        return None
    many = any(map(_MANY.fullmatch, words))
    rest = {word for word in words if not (_MANY.fullmatch(word) or _ONE.fullmatch(word))}
    if not found:
        # With such as `101-105` or `two`, a count would be a guess, and so would one entry each.
        are_codes = all(re.fullmatch(r"[^\W\d]+\W?\d+", cell) for cell in cells)
        return None if many and not rest and not are_codes else False
    numbers = list(map(int, found))
    is_distinct = len(set(numbers)) == len(numbers) > 1
    is_padded = all(len(each) == len(found[0]) > 2 for each in found) and min(found)[0] == "0"
    are_serials = is_distinct and (is_padded or 20 < max(numbers) < 2 * min(numbers))
    if words[0] in _MAY_COUNT and len(words) == 1:
        return False if are_serials else None
    if rest & _COUNTING or (many and words[0] in ("number", "no")):
        return True
    if many:
        if is_padded and is_distinct:
            return False
        return None if are_serials or rest - _BOUGHT or words[-1] in ("no", "number") else True
    # `Ticket price` and `Ticket no.` are about one ticket.
    if rest - {"raffle", "draw"} or "#" in label or are_serials:
        return False
    if not is_distinct:
        return True if max(numbers) <= 20 else None
    in_a_run = len(numbers) > 3 and numbers == list(range(numbers[0], numbers[0] + len(numbers)))
    return False if in_a_run or min(numbers) >= 100 else None


def _is_a_range(cell: str) -> bool:
    """`101-103` and `101, 102` are several tickets, and `2026-001` is one."""
    found = re.match(r"(\d{1,9}) ?(?:[-–,;&]|to) ?(\d{1,9})\b", cell)
    return bool(
        found and len(found[2]) <= len(found[1]) + 1 and 0 < int(found[2]) - int(found[1]) < 200
    )


def with_tickets(
    entries: list[Entry], table: Table, column: int
) -> tuple[list[Entry], list[LeftOut]]:
    """A count that could mean two things, such as none at all or `1.000`, is refused."""
    counted = []
    for entry in entries:
        if not (found := _COUNT.fullmatch(cell := entry.row.cell(column))):
            raise TicketsError(
                f"on line {entry.row.line}, {quote([entry.name])} has "
                f"{quote([cell]) if cell else 'nothing'} under {quote([table.title(column)])}. "
                "Write a whole number there, or 0"
            )
        counted.append(entry._replace(tickets=int(found[1])))
    left_out = [LeftOut(entry.row, "without a ticket") for entry in counted if not entry.tickets]
    return [entry for entry in counted if entry.tickets], left_out


class TicketsError(NamesError):
    """A list that could be read with no tickets counted."""
