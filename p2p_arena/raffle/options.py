"""What somebody can choose about reading a list, and the doubts that ask them to."""

from dataclasses import dataclass
from typing import Literal, NamedTuple, TypeAlias

OptionName: TypeAlias = Literal[
    "column", "tickets", "sheet", "encoding", "header", "repeats", "odd_rows"
]

NO_TICKETS = "none"


@dataclass(frozen=True)
class ListOptions:
    """Each is the command line's option of that name. None leaves it to the list's shape."""

    column: str | None = None
    tickets: str | None = None
    sheet: str | None = None
    encoding: str | None = None
    header: str | None = None
    repeats: str | None = None
    odd_rows: str | None = None
    """`keep` or `drop`, for rows that may be nobody."""


class Doubt(NamedTuple):
    """A question that stops a list from being taken until an option answers it."""

    option: OptionName
    why: str
    answers: dict[str, str]
    """Each value that the option can have, with what it means."""
