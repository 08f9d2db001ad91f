"""What kind of thing a cell holds, and what a column's cells have in common."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cached_property, lru_cache
from typing import Literal, TypeAlias

from p2p_arena.raffle.cells import Row

Kind: TypeAlias = Literal["error", "number", "address", "time", "tick", "code", "word"]

_MONTH = r"(?:jan|feb|m[aä]r|apr|ma[iy]|jun|jul|aug|sep|o[ck]t|nov|de[cz])[a-z]{0,6}\.?"
_PATTERNS: dict[Kind, str] = {
    "error": r"#(?:N/[AD]|NV|NAME\?|[A-ZÀ-Я¡/0]{3,12}[!?])|Err:\d{3}",
    "address": r"[^\s@]+@[^\s@]+\.\w+|https?://\S+",
    "time": r"(?:\w+,? )?(?:\d{1,4}(?P<mark>[/.-])\d\d?(?P=mark)\d{1,4}|\d\d?:\d\d|\d\d?/\d\d?$"
    rf"|\d\d?\w{{0,2}}[ .-]+{_MONTH}(?!\w)|{_MONTH}[ -]\d).*",
    "number": r"[^\w]{0,3}\d[\W\d]*",
    "tick": r"yes|no|true|false|n/a|[a-z]|[\W_]+",
    "code": r"[^\w]?\d.*|[^\s\d]*\d\S*",
}
_KIND = re.compile(
    "|".join(f"(?P<{kind}>{pattern})" for kind, pattern in _PATTERNS.items()), re.IGNORECASE
)
_NUMBERED_NAME = re.compile(r"\d{1,3}[.)] ?[^\W\d]{2}")
_SAMPLE = 200


@lru_cache(8192)
def kind_of(cell: str) -> Kind:
    """A tick is a mark such as `x` or `yes`, and a code is such as `A1` or `45 min`."""
    found = None if _NUMBERED_NAME.match(cell) else _KIND.fullmatch(cell[:100])
    return next((kind for kind in _PATTERNS if found[kind]), "word") if found else "word"


def number_in(cell: str) -> float | None:
    found = re.fullmatch(r"\W{0,2}?(-?\d{1,12}(?:[.,]\d+)?)\W{0,2}", cell)
    return float(found[1].replace(",", ".")) if found else None


class Column:
    """The shape of one column, from a sample of its rows. Errors count as empty."""

    def __init__(self, rows: Sequence[Row], number: int) -> None:
        sample = rows[:: len(rows) // _SAMPLE + 1]
        cells = [cell for row in sample if (cell := row.cell(number))]
        if not cells and len(sample) < len(rows):
            cells = [cell for row in rows if (cell := row.cell(number))][:_SAMPLE]
        self.cells = [cell for cell in cells if kind_of(cell) != "error"]
        self.is_full = len(cells) == len(sample)

    @cached_property
    def kinds(self) -> Counter[Kind]:
        return Counter(map(kind_of, self.cells))

    @cached_property
    def kind(self) -> Kind | None:
        """The commonest. Half is enough for words."""
        if self.cells and 2 * self.kinds["word"] >= len(self.cells):
            return "word"
        return max(self.kinds, key=self.kinds.__getitem__, default=None)

    @property
    def numbers(self) -> list[float]:
        return [number for number in map(number_in, self.cells) if number is not None]

    @property
    def is_distinct(self) -> bool:
        return len(set(self.cells)) == len(self.cells)

    @cached_property
    def has_full_names(self) -> bool:
        """Whether most cells have two or more words that could be a name."""
        full = sum(" " in cell and could_be_a_name(cell) for cell in self.cells)
        return 3 * full >= 2 * len(self.cells) > 0

    @cached_property
    def is_category(self) -> bool:
        """Whether a few values fill it, as with teams or with `Joined` and `Left`."""
        return len(self.cells) > 3 and 2 * len(set(self.cells)) <= len(self.cells)

    @cached_property
    def could_be_names(self) -> bool:
        few_values = self.is_category and not self.has_full_names
        prose = 2 * sum(map(is_prose, self.cells)) > len(self.cells)
        marks = 4 * self.kinds["number"] > len(self.cells)
        return self.kind == "word" and not (few_values or prose or marks)


def is_prose(cell: str) -> bool:
    """A sentence begins with a capital and goes on without, unlike `Ada van Dijk` or `ada king`."""
    words = cell.split()
    small = sum(word.islower() for word in words)
    return len(words) > 6 or (cell[0].isupper() and small > 1 and words[-1].islower())


def could_be_a_name(cell: str) -> bool:
    """A label such as `Tickets sold` could not."""
    is_label = cell[0].isupper() and cell.split()[-1].islower()
    return kind_of(cell) == "word" and not (
        is_label or is_prose(cell) or re.search(r"[\d:?!]", cell)
    )
