"""Where a list begins: its titles and its header, which are the rows unlike those below."""

import re
from collections.abc import Sequence
from itertools import pairwise, takewhile
from typing import NamedTuple

from p2p_arena.raffle.cells import Row, quote, without_markers
from p2p_arena.raffle.headings import Heading, heading_of, whose_word, words_of
from p2p_arena.raffle.shape import Column, could_be_a_name, is_prose, kind_of

_MOST_TITLE_ROWS, _MOST_REPORT_ROWS = 8, 40
_ROWS_COMPARED, _COLUMNS_COMPARED = 40, 30
_TITLE_WORD = re.compile(
    r"liste?|sheet|raffle|draw|roster|register|entries|attendance|names|class|year|grade|group"
)


class Top(NamedTuple):
    start: int
    """The index of the first row that may hold a name."""
    header: Row | None = None
    doubt: str = ""


def top_of(rows: list[Row], answer: str | None, *, in_sheet: bool) -> Top:
    """`answer` is what somebody has said to whether there is a header."""
    if len(rows) == 1:
        top = _lone_row(rows[0], in_sheet=in_sheet)
    elif labelled := [at for at in range(min(len(rows), _MOST_REPORT_ROWS)) if _labels(rows, at)]:
        at = max(labelled, key=lambda at: _fitness(rows[at]))
        at += at + 1 < len(rows) and has_halves(rows[at + 1]) and not has_halves(rows[at])
        top = Top(at + 1, rows[at])
    elif 2 * sum(len(row.filled) > 1 for row in rows[:_ROWS_COMPARED]) >= len(
        rows[:_ROWS_COMPARED]
    ):
        top = _above_a_table(rows)
    else:
        top = _above_a_list(rows)
    if answer == "yes" and not top.header:
        at = top.start if len(rows[top.start].filled) > 1 else max(0, top.start - 1)
        return Top(at + 1, rows[at])
    if answer == "no" and (top.header or all(len(row.filled) == 1 for row in rows[:20])):
        return Top(top.start - 1 if top.header and len(top.header.filled) > 1 else 0)
    return top._replace(doubt="") if answer else top


def names_its_columns(row: Row) -> bool:
    """Whether it is the header of a table wherever it stands, as `Name, Join time` is."""
    cells = row.filled
    named = len(cells) > 1 and cells[0].casefold() in ("name", "full name")
    return named and all(kind_of(cell) == "word" for cell in cells[:_COLUMNS_COMPARED])


def reads_as_a_title(cell: str, names: Sequence[str]) -> bool:
    """Whether it has something that those names do not: a number, a sentence or a word."""
    is_odd = is_prose(cell) or re.search(r"\s\W?\d|\d{4}|: ", cell)
    return has_a_titles_word(cell) or bool(is_odd and all(map(could_be_a_name, names[:20])))


def has_a_titles_word(cell: str) -> bool:
    words = words_of(cell)
    plural = any(word.endswith("s") and whose_word(word) in ("child", "person") for word in words)
    return plural or any(map(_TITLE_WORD.fullmatch, words))


def _unsure(rows: list[Row], at: int, what: str = "a header") -> Top:
    row = rows[at]
    return Top(at + 1, row, f"Line {row.line}, {quote([row.shown])}, could be {what} or an entry")


def _lone_row(row: Row, *, in_sheet: bool) -> Top:
    """A line of text may be a whole list. A sheet's only row is more often an empty template."""
    headings = _headings_in(row)
    if len(headings) > 1 or any(each.part != "person" for each in headings):
        return Top(1, row)
    return _unsure([row], 0) if in_sheet and len(row.filled) > 1 else Top(0)


def _headings_in(row: Row) -> list[Heading]:
    cells = (cell for cell in row.filled[:_COLUMNS_COMPARED] if kind_of(cell) in ("word", "code"))
    return [heading for cell in cells if (heading := heading_of(cell))]


def has_halves(row: Row) -> bool:
    """Whether it has `First` and `Last`, which may stand under `Name` in a header's second row."""
    return {"first", "last"} <= {each.part for each in _headings_in(row) if each.whose == "own"}


def _fitness(row: Row) -> tuple[bool, bool, bool, int, int]:
    """A title such as `Participants` or `Teacher, Mrs Smith` reads like a header too."""
    headings = _headings_in(row)
    people = any(each.whose in ("own", "child", "person") for each in headings)
    named = len(headings) > 1 and any(each.whose == "own" for each in headings)
    return len(row.filled) > 1, named, people, len(headings), len(row.filled)


def _labels(rows: list[Row], at: int) -> bool:
    """Whether that row is a header by its words, with nothing in the shape against it."""
    row, is_last = rows[at], at == len(rows) - 1
    is_wide = len(row.filled) > 1
    if (at >= _MOST_TITLE_ROWS and not is_wide) or not (headings := _headings_in(row)):
        return False
    named = any(each.part != "person" for each in headings)
    own = any(each.whose in ("own", "child") and each.part != "person" for each in headings)
    if is_last:
        return is_wide and named and all(len(above.filled) == 1 for above in rows[:at])
    if is_wide and not named and not _Likeness(rows, at).fits_its_words():
        return False
    if at == 0:
        return is_wide or len(rows[1].filled) == 1 or named
    if row.filled[0].casefold() == "name" and at < _MOST_TITLE_ROWS:
        return True
    # Further down it could be somebody called `Guest`, and all above it would be lost.
    kinds = set(map(kind_of, row.filled[:_COLUMNS_COMPARED]))
    if "address" in kinds or ("number" in kinds and not (own and len(row.filled) > 3)):
        return False
    under_a_title = at == 1 and row.place > rows[0].place + 1
    over_a_table = len(row.filled) > len(rows[0].filled) and len(rows[at + 1].cells) > 1
    after_a_gap = is_wide and row.place > rows[at - 1].place + 1 and len(headings) > 1
    return own or after_a_gap or (at < _MOST_TITLE_ROWS and (under_a_title or over_a_table))


class _Likeness:
    """How a row compares with those below it, cell by cell."""

    def __init__(self, rows: list[Row], at: int) -> None:
        row = rows[at]
        below = [each for each in rows[at + 1 :][:_ROWS_COMPARED] if each.filled != row.filled]
        numbers = [n for n, cell in enumerate(row.cells) if cell][:_COLUMNS_COMPARED]
        pairs = [(row.cells[n], Column(below, n)) for n in numbers]
        self._pairs = pairs = [(cell, column) for cell, column in pairs if column.cells]
        self._known = len(_headings_in(row))
        self.alike = sum(
            cell in column.cells or kind_of(cell) == column.kind != "word" for cell, column in pairs
        )
        """How many cells are a value such as their column holds."""
        self.unlike = sum(
            kind_of(cell) != column.kind and (column.kind != "word" or kind_of(cell) != "tick")
            for cell, column in pairs
        )
        """How many are of another kind, such as a word above numbers."""
        full = [cell for cell, column in pairs if column.has_full_names and len(column.cells) > 1]
        self.is_no_name = bool(full) and not any(" " in c and could_be_a_name(c) for c in full)
        """Whether it has something else above each column of full names."""
        self.has_a_name = bool(full) and not self.is_no_name
        self.is_uncategorised = any(c.is_category and cell not in c.cells for cell, c in pairs)
        cases = {cell[0].islower() for cell, _ in pairs if kind_of(cell) == "word"}
        self.is_uniform = len(cases) < 2 and len({cell for cell, _ in pairs}) == len(pairs)

    def fits_its_words(self) -> bool:
        """In `Ada, Guest` above `Alan, Student`, the word is what somebody is."""
        if self._is_a_role():
            return False
        support = self.unlike or self.is_no_name or self.is_uncategorised
        return self._known > 1 or bool(support and not self.alike and not self._heads_figures())

    def _is_a_role(self) -> bool:
        return self._known == 1 and any(
            heading_of(cell) and any(map(heading_of, column.cells)) for cell, column in self._pairs
        )

    def _heads_figures(self) -> bool:
        """Whether a word for a person stands above numbers, as in `Ada, Guest` above `Alan, 12`."""
        return not self.is_no_name and any(
            (heading := heading_of(cell)) and heading.whose != "thing" and column.kind != "word"
            for cell, column in self._pairs
        )

    def is_header(self) -> bool | None:
        """None where it could be either."""
        if self.alike:
            return None if self.unlike > self.alike or (self.unlike and self.is_no_name) else False
        if self.unlike:
            telling = self.is_no_name or (self.unlike > 2 and not self.has_a_name)
            return True if telling and self.is_uniform else None
        known = self._known and not self._is_a_role()
        return None if known or self.is_no_name or self.is_uncategorised else False


def _above_a_table(rows: list[Row]) -> Top:
    at = len(list(takewhile(lambda row: len(row.filled) == 1, rows)))
    if at == len(rows) - 1:
        return Top(0)
    verdict = _Likeness(rows, at).is_header()
    if verdict is not False:
        return Top(at + 1, rows[at]) if verdict else _unsure(rows, at)
    if not at:
        return Top(0)
    names = [row.cell(rows[0].cells.index(rows[0].filled[0])) for row in rows[at:][:_ROWS_COMPARED]]
    if reads_as_a_title(rows[0].filled[0], list(filter(None, names))):
        return Top(at)
    return _unsure(rows, at - 1, "a title")


def _above_a_list(rows: list[Row]) -> Top:
    """A title is set apart and unlike the names. A row that is only one of the two is a doubt."""
    steps = [below.place - row.place for row, below in pairwise(rows)]
    usual = min(steps)
    gaps = [n + 1 for n, step in enumerate(steps) if step > usual]
    at = gaps[0] if gaps and gaps[0] <= 3 and 2 * gaps[0] <= len(rows) else 0
    first = rows[0].whole
    names = [row.whole for row in rows[at or 1 :][:_ROWS_COMPARED]]
    if remark_in(rows[0]):
        return Top(0)
    bare = without_markers([first, *names])
    if len(names) > 1 and bare[0] == first and not set(bare) & set(names):
        # Every line has a number or a bullet but the first.
        return Top(1) if re.match(r"\W?1\D", names[0]) else _unsure(rows, 0, "a title")
    if any(reads_as_a_title(row.whole, names) for row in rows[: at or 1]):
        return Top(at) if at else _unsure(rows, 0, "a title")
    if at == 1 and len(gaps) == 1 and len(names) > 1:
        return _unsure(rows, 0, "a title")
    if len(names) > 1 and kind_of(first) == "word":
        kinds = set(map(kind_of, names))
        if "word" not in kinds and kinds != {"tick"}:
            return _unsure(rows, 0)
        if len(names) > 3 and " " not in first and all(" " in name for name in names):
            return _unsure(rows, 0)
    return Top(0)


def remark_in(row: Row) -> str:
    """What a line is that says of itself that it is no name, such as `# Friday` or `Adults:`."""
    if row.whole.startswith(("# ", "## ", "// ")) and not row.whole[2:3].isdigit():
        return "a comment"
    return "a caption" if row.whole.endswith(":") and len(row.filled) == 1 else ""
