"""The rows of a table that are nobody: totals, counts, captions and a spreadsheet's errors."""

import re
from collections import Counter
from collections.abc import Sequence
from math import isclose
from operator import or_

from p2p_arena.raffle.cells import LeftOut, Row
from p2p_arena.raffle.choices import Entry
from p2p_arena.raffle.columns import Columns
from p2p_arena.raffle.header import has_a_titles_word, reads_as_a_title
from p2p_arena.raffle.headings import whose_word, words_of
from p2p_arena.raffle.shape import Column, could_be_a_name, is_prose, kind_of, number_in
from p2p_arena.raffle.table import Table

_BOUNDS = {"max": max, "points": max, "min": min}
_MOST_ABOVE, _MOST_BELOW, _COLUMNS_COMPARED = 3, 8, 30
# A gradebook's `Points possible` has a number wherever a pupil has one, so only its words tell.
_SUMMARY = re.compile(
    r"\b(?:(?:sub)?totals?|average|median|highest|lowest|deviation|m(?:ax|in)imum|summe|gesamt|итого"
    r"|durchschnitt|mittelwert|moyenne|promedio|totale)\b"
    r"|\b(?:points|marks|score) possible|possible (?:points|marks|score)"
    r"|^(?:sum|mean|count|out of|due date|max (?:points|score|marks?|grade))\W*$",
    re.IGNORECASE,
)


def sift(
    entries: list[Entry], table: Table, columns: Columns
) -> tuple[list[Entry], list[LeftOut], list[Entry]]:
    """The entries that may be people, the rows that are not, and the entries that are in doubt."""
    people, left_out = list[Entry](), list[LeftOut]()
    is_table = bool(columns) and len(table.used) > len(columns)
    for entry in entries:
        cells = [entry.row.cell(n) for n in columns] or [entry.name]
        if any(cell.startswith(("#", "Err")) and kind_of(cell) == "error" for cell in cells):
            left_out.append(LeftOut(entry.row, "an error"))
        elif _says_so(entry, is_table=is_table or table.is_headed):
            left_out.append(LeftOut(entry.row, "no person"))
        else:
            people.append(entry)
    if len(people) < 3 or people[0].row is people[1].row:
        return people, left_out, []
    others = [n for n in table.used if n not in columns][:_COLUMNS_COMPARED] if is_table else []
    last_total = max((row.line for row, why in left_out if why == "no person"), default=0)
    for step, most in ((1, _MOST_BELOW), (-1, _MOST_ABOVE if table.is_headed else 0)):
        people = people[::step]
        end = len(people) - _count_at_end(people, others, most, last_total if step > 0 else 0)
        left_out += [LeftOut(entry.row, "no person") for entry in people[end:]]
        people = people[:end][::step]
    usual = _Usual(people[1:-1] if len(people) > 4 else people[:-1], others)
    lone = [entry for entry in people if usual.stands_alone(entry)]
    captions = {id(each): each for each in lone if usual.is_a_caption(each.name)}
    left_out += [LeftOut(entry.row, "a caption") for entry in captions.values()]
    ends = ((people[0], people[1]), (people[-1], people[-2]))
    odd = [entry for entry in lone if usual.is_a_remark(entry.name)]
    odd += [entry for entry, beside in ends if usual.is_odd(entry, beside.row)]
    doubtful = {id(entry): entry for entry in odd if id(entry) not in captions}
    return [entry for entry in people if id(entry) not in captions], left_out, [*doubtful.values()]


def _says_so(entry: Entry, *, is_table: bool) -> bool:
    """`Student, Test` is the account with which a teacher tries a course out."""
    first, *rest = entry.row.filled[:_COLUMNS_COMPARED]
    if not is_table:
        has_a_number = re.search(r"\d", entry.name) and " " in entry.name
        return bool(has_a_number and _SUMMARY.search(entry.name))
    if len(entry.name) < 15 and sorted(words_of(entry.name)) == ["student", "test"]:
        return True
    if not (_SUMMARY.search(first[:40]) or _SUMMARY.search(entry.name[:40])):
        return False
    others = (cell for cell in rest if cell != entry.name and cell[0] != "(")
    return not any(could_be_a_name(cell) or kind_of(cell) == "address" for cell in others)


def _count_at_end(entries: list[Entry], others: list[int], most: int, last_total: int) -> int:
    """How many of the last rows sum up the rest. `last_total` is the line of one that said so."""
    for count in range(min(most, len(entries) // 2, len(entries) - 2), 0, -1):
        usual, last = _Usual(entries[:-count], others), entries[-count - 1].row
        is_apart = usual.is_a_gap(last, entries[-count].row)
        sums = [usual.is_summed_up_by(entry, is_apart=is_apart) for entry in entries[-count:]]
        # A block of figures also has rows such as `Pass rate`, whose numbers tell nothing.
        is_a_block = sums[0] or (is_apart and (any(sums) or last_total > last.line))
        unlike = (usual.is_unlike_the_names(entry.name) for entry in entries[-count:])
        if is_a_block and all(map(or_, sums, unlike)):
            return count
    return 0


class _Usual:
    """What the rows of people have in common, outside the columns of their names."""

    def __init__(self, entries: Sequence[Entry], others: list[int]) -> None:
        self._rows = rows = [entry.row for entry in entries]
        self._shapes = {n: shape for n in others if (shape := Column(rows, n)).cells}
        self._totals: dict[int, tuple[float, float]] = {}
        self._spacing = abs(rows[-1].place - rows[0].place) / max(1, len(rows) - 1)
        self._is_few = len(rows) < 3
        sample = entries[:: len(entries) // 200 + 1]
        self.names = [entry.name for entry in sample if len(entry.row.filled) > 1 or not others]
        self._are_names = 3 * sum(map(could_be_a_name, self.names)) >= 2 * len(self.names)
        self._is_filled = 3 * len(self.names) >= 2 * len(sample) and bool(others)

    def is_a_gap(self, row: Row, other: Row) -> bool:
        return abs(other.place - row.place) >= self._spacing + 1

    def stands_alone(self, entry: Entry) -> bool:
        """Whether it has one cell among full rows, or is no name in a plain list of names."""
        if self._shapes:
            return self._is_filled and len(entry.row.filled) == 1
        return self._are_names and bool(re.search(r"[\d:]", entry.name) or is_prose(entry.name))

    def is_a_caption(self, name: str) -> bool:
        """Such as `Class 7b` or `Signed: ____`. In a plain list, `Sam Reed 2` is somebody."""
        if self._shapes:
            return "__" in name or reads_as_a_title(name, self.names)
        first, *rest = name.split()
        is_dated = re.search(r"\b20\d\d\b", name) and "on" in rest
        return bool(is_dated) or has_a_titles_word(name if first.isdecimal() else first)

    def is_summed_up_by(self, entry: Entry, *, is_apart: bool) -> bool:
        """No one sign is enough: a late arrival has no ID either, and a mark can equal a sum."""
        row, name = entry.row, entry.name
        if self.stands_alone(entry) and len(row.filled) == 1:
            return self.is_a_caption(name)
        if self.is_unlike_the_names(name) and (self._has_bounds(entry) or self._is_a_label(entry)):
            return True
        signs = self._lacks_a_key(row) + is_apart + self.is_unlike_the_names(name)
        if counts := self._counts_in(row):
            return counts + signs > 1
        # Among two or three small marks, one is often the sum of the others.
        return bool(signs) and (sums := self._sums_in(row)) > 0 and sums + signs > 1 + self._is_few

    def is_a_remark(self, name: str) -> bool:
        """Whether a row that stands alone may be nobody. A late arrival's name is like the rest."""
        if self._shapes:
            return self.is_unlike_the_names(name)
        # `Table 2` may be a caption, but beside `Sam`, `Sam 2` is another Sam.
        numbered = re.fullmatch(r"(\w+) \d\w?", name)
        return ":" in name or is_prose(name) or bool(numbered and numbered[1] not in self.names)

    def is_odd(self, entry: Entry, beside: Row) -> bool:
        """Whether the first or last row has two signs of being nobody."""
        row, is_unlike = entry.row, self.is_unlike_the_names(entry.name)
        signs = self._lacks_a_key(row) + self.is_a_gap(beside, row) + bool(self._counts_in(row))
        signs += is_unlike + self._sums_in(row) * (not self._is_few)
        return signs + (is_unlike and not self._is_few and self._has_extremes(row)) > 1

    def _has_extremes(self, row: Row) -> bool:
        """Whether it repeats the highest number of each of several columns, or the lowest."""
        pairs = [(number_in(row.cell(n)), each.numbers) for n, each in self._shapes.items()]
        pairs = [(own, rest) for own, rest in pairs if len(set(rest)) > 1]
        return len(pairs) > 1 and any(
            all(own == bound(rest) for own, rest in pairs) for bound in (max, min)
        )

    def _has_bounds(self, entry: Entry) -> bool:
        """Whether it is such as `Max`, with nothing below its column's highest number."""
        if not (bound := _BOUNDS.get(entry.name.lower())):
            return False
        pairs = [(number_in(entry.row.cell(n)), each.numbers) for n, each in self._shapes.items()]
        found = [bound(own, *rest) == own for own, rest in pairs if own is not None and rest]
        return bool(found) and all(found)

    def _is_a_label(self, entry: Entry) -> bool:
        """Whether it is such as a gradebook's `Date`, which has no ID."""
        return whose_word(entry.name.lower()) == "thing" and self._lacks_a_key(entry.row)

    def _lacks_a_key(self, row: Row) -> bool:
        """Whether it has nothing where every other row has a number, an ID or a word of its own."""
        return any(
            shape.is_full and (shape.is_distinct or shape.kind == "word")
            for n, shape in self._shapes.items()
            if not row.cell(n) or (kind_of(row.cell(n)) == "word" and not shape.kinds["word"])
        )

    def is_unlike_the_names(self, name: str) -> bool:
        full = all(" " in each for each in self.names)
        plain = all(map(could_be_a_name, self.names))
        return (full and " " not in name) or (plain and not could_be_a_name(name))

    def _counts_in(self, row: Row) -> int:
        """How many numbers it has where the others have only marks, such as `P` and `A`."""
        return sum(
            number_in(row.cell(n)) is not None
            and not shape.kinds["number"]
            and not shape.kinds["code"]
            for n, shape in self._shapes.items()
        )

    def _sums_in(self, row: Row) -> int:
        """How many of its numbers are their column's sum, or a mean that is not whole."""
        found = 0
        for n, shape in self._shapes.items():
            number = number_in(row.cell(n))
            if number and shape.kinds["number"] > 1:
                total, mean = self._total_and_mean(n)
                is_sum = isclose(number, total) and row.cell(n) not in shape.cells
                found += is_sum or (not number.is_integer() and abs(number - mean) < 0.051)
        return found

    def _total_and_mean(self, column: int) -> tuple[float, float]:
        if column not in self._totals:
            cells = Counter(row.cell(column) for row in self._rows)
            numbers = [(n, times) for c, times in cells.items() if (n := number_in(c)) is not None]
            total = sum(number * times for number, times in numbers)
            self._totals[column] = total, total / max(1, sum(times for _, times in numbers))
        return self._totals[column]
