"""Which of a text's cells are the names. Whatever is left out or guessed goes into a note."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from p2p_arena.games.lineup import MAX_ENTRANT_NAME, MAX_ENTRANTS, Entrant, Entrants
from p2p_arena.store.decoding import NotTextError, decode
from p2p_arena.store.home import explain
from p2p_arena.store.names.cells import SEPARATORS, Row, rows_of, without_markers
from p2p_arena.store.names.headings import Heading, heading_of, is_datum, is_sum

MAX_LIST_BYTES = 1_000_000

_MOST_TITLE_ROWS = 8
_MOST_COLUMNS = 100
_GARBLED = re.compile("\ufffd|[ÃÂ][\xa1-\xbf]|â€")


class NamesError(ValueError):
    """A list that cannot be read. The text says why, and what to do."""


@dataclass(frozen=True)
class Choice:
    """One way to read a text."""

    key: str
    """For the command line: a column's number, `1+2`, `lines` or `all`."""
    title: str
    names: list[str]
    notes: list[str]

    def entrants(self) -> Entrants:
        if not self.names:
            raise NamesError("there are no names in it")
        if len(self.names) > MAX_ENTRANTS:
            raise NamesError(f"it has {len(self.names)} names, and the limit is {MAX_ENTRANTS}")
        for name in self.names:
            if len(name) > MAX_ENTRANT_NAME:
                raise NamesError(
                    f"{_quote([name])} has {len(name)} characters, and the limit for a name is "
                    f"{MAX_ENTRANT_NAME}. Shorten it, or put each name on a line of its own"
                )
        return tuple(map(Entrant, self.names))

    @property
    def sample(self) -> str:
        return _quote(self.names)


@dataclass(frozen=True)
class Reading:
    choices: list[Choice]
    """The likeliest comes first."""
    doubt: str = ""
    """Why somebody must pick. Without it, the first choice is right."""

    def choice(self, wanted: str) -> Choice | None:
        wanted = wanted.strip().casefold()
        return next((c for c in self.choices if wanted in {c.key, c.title.casefold()}), None)


def read_names_file(path: Path) -> Reading:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_LIST_BYTES + 1)
    except OSError as error:
        raise NamesError(explain(error)) from None
    if len(data) > MAX_LIST_BYTES:
        raise NamesError("it is over the limit of 1 MB for a list of names")
    return read_names_bytes(data)


def read_names_bytes(data: bytes) -> Reading:
    try:
        return read_names(*decode(data))
    except NotTextError as error:
        raise NamesError(str(error)) from None


def read_names(text: str, notes: Sequence[str] = ()) -> Reading:
    if len(text) > MAX_LIST_BYTES:
        raise NamesError("it is over the limit of 1 MB for a list of names")
    rows = rows_of(text)
    if not rows:
        raise NamesError("there are no names in it")
    titles, header, body = _split(rows)
    notes = [*notes]
    if left_out := [row for row in rows if row is header or row.line in titles]:
        notes.append(f"Left out as no name: {_quote([row.whole for row in left_out])}.")
    if _GARBLED.search(text):
        notes.append("Some letters look garbled in the text itself: check the accents.")
    reading = _read_body(header, body)
    return replace(reading, choices=[replace(c, notes=notes + c.notes) for c in reading.choices])


def _split(rows: list[Row]) -> tuple[set[int], Row | None, list[Row]]:
    """The lines of titles, comments and sums; the header; and the rest."""
    header = _header_of(rows)
    above = [row for row in rows if header and row.line < header.line]
    asides = {row.line for row in rows if row in above or _is_aside(row, header)}
    return asides, header, [row for row in rows if row is not header and row.line not in asides]


def _header_of(rows: list[Row]) -> Row | None:
    top = rows[:_MOST_TITLE_ROWS]
    # A title such as `Participants` reads like a header too, so the fullest one wins.
    if worded := [row for row in top if _is_header(row, top)]:
        return max(worded, key=lambda row: len(row.filled))
    # In any language, words above a column of numbers are its heading.
    for at, row in enumerate(top):
        below = rows[at + 1 :]
        if len(row.filled) > 1:
            numeric = (n for n in range(len(row.cells[:_MOST_COLUMNS])) if _is_data(below, n))
            wordy = not any(map(is_datum, row.filled))
            return row if wordy and any(row.cells[n] for n in numeric) else None
    return None


def _is_header(row: Row, top: list[Row]) -> bool:
    kinds = [kind for cell in row.filled if (kind := heading_of(cell))]
    if not kinds or len(top) == 1:
        return len(kinds) > 1
    if row is top[0]:
        return True
    if any(map(is_datum, row.filled)) or row is top[-1]:
        return False
    # Further down it could be somebody called `Guest`, and all above it would be lost.
    under_a_title = row is top[1] and row.line > top[0].line + 1
    return "name" in kinds or under_a_title or len(row.filled) > len(top[0].filled)


def _is_aside(row: Row, header: Row | None) -> bool:
    comment = row.whole.startswith(("# ", "## ", "// ")) and not row.whole[2:3].isdigit()
    summed = is_sum(row.filled[0]) and len(row.filled) > 1 and all(map(is_datum, row.filled[1:]))
    repeated = header is not None and row is not header and row.filled == header.filled
    caption = len(row.filled) == 1 and (row.whole.endswith(":") or heading_of(row.whole) == "name")
    return row is not header and (comment or summed or repeated or caption)


def _is_data(rows: list[Row], column: int) -> bool:
    cells = [cell for row in rows if (cell := row.cell(column))]
    return 2 * sum(map(is_datum, cells)) > len(cells)


def _read_body(header: Row | None, body: list[Row]) -> Reading:
    if not body:
        raise NamesError("there are no names in it, only a heading")
    if len(body) == 1 and not (header and len(header.filled) > 1):
        return Reading([_one_line(body[0])])
    width = min(_MOST_COLUMNS, max(len(row.cells) for row in body))
    used = [n for n in range(width) if any(row.cell(n) for row in body)]
    columns = {n: _columns(header, body, [n]) for n in used}
    lines = _choice("lines", "Each whole line", [row.whole for row in body])
    cells = _choice("all", "Every cell", [name for row in body for name in _pieces(row)])
    if header and len(header.filled) > 1:
        return _by_header(header, body, columns)
    if all(len(row.filled) == 1 for row in body):
        return Reading([_choice("1", "The list", [row.filled[0] for row in body]), cells])

    wordy = [n for n in used if not _is_data(body, n)]
    choices = [columns[n] for n in wordy] + [columns[n] for n in used if n not in wordy]
    if len(wordy) == 1 and all(len(row.filled) > 1 for row in body):
        others = "The other columns hold no names, and were left out."
        return Reading([_noted(choices[0], others), *choices[1:], lines, cells])
    split = next(row for row in body if len(row.filled) > 1)
    doubt = (
        f"Line {split.line}, {_quote([split.whole])}, could be one name, several names, "
        "or a row of a table, and no heading says which"
    )
    joined = [_columns(header, body, wordy[:2])] if len(wordy) > 1 else []
    return Reading([cells, lines, *choices, *joined], doubt)


def _one_line(row: Row) -> Choice:
    """`Lovelace, Ada; Hopper, Grace` is two names, and `Ada, Grace; Alan` is three."""
    reversed_names = len(row.filled) > 1 and all(cell.count(",") == 1 for cell in row.filled)
    if reversed_names:
        return _noted(_choice("all", "Every cell", row.filled), "Commas were kept inside names.")
    names = _pieces(row)
    return _choice("all", "Every cell", [*names[:-1], re.sub(r"^(and|&) ", "", names[-1])])


def _pieces(row: Row) -> list[str]:
    """Cut at every kind of separator, but not inside quotes."""
    if len(row.filled) == 1 or '"' in row.whole:
        return row.filled
    return [name for cell in row.filled for cut in rows_of(cell, SEPARATORS) for name in cut.filled]


def _by_header(header: Row, body: list[Row], columns: dict[int, Choice]) -> Reading:
    def headed(kind: Heading | None) -> list[int]:
        return [n for n in columns if heading_of(header.cell(n)) == kind]

    first, last, name = headed("first"), headed("last"), headed("name")
    # Beside `Vorname` or `Apellido`, a column called `Name` or `Nombre` is the other half.
    halves = (first or name) + (last or name) if first or last else []
    if len(set(halves)) == len(halves) == 2 and not (first and last and name):
        likely = [_columns(header, body, halves)]
    else:
        unknown = [n for n in headed(None) if not _is_data(body, n)]
        people = [n for n in headed("person") if not _is_data(body, n)]
        likely = [columns[n] for n in name or people or first + last or unknown]
    choices = likely + [choice for choice in columns.values() if choice not in likely]
    if len(likely) == 1:
        return Reading([_noted(choices[0], f"Read from {choices[0].title}."), *choices[1:]])
    if likely:
        return Reading(choices, f"{_quote([c.title for c in likely])} could each hold the names")
    return Reading(choices, "None of its columns looks like names")


def _columns(header: Row | None, body: list[Row], numbers: list[int]) -> Choice:
    titles = [(header and header.cell(n)) or f"Column {n + 1}" for n in numbers]
    names = [" ".join(filter(None, map(row.cell, numbers))) for row in body]
    key = "+".join(str(n + 1) for n in numbers)
    choice = _choice(key, " + ".join(titles), list(filter(None, names)))
    if blank := [str(row.line) for row, name in zip(body, names, strict=True) if not name]:
        choice = _noted(choice, f"No name on line {_some(blank)}.")
    if header and (long := [row for row in body if any(row.cells[len(header.cells) :])]):
        where = _some([str(row.line) for row in long])
        choice = _noted(choice, f"More cells than headings on line {where}: check the names there.")
    return choice


def _choice(key: str, title: str, names: list[str]) -> Choice:
    return Choice(key, title, without_markers(names), [])


def _noted(choice: Choice, note: str) -> Choice:
    return replace(choice, notes=[*choice.notes, note])


def _quote(texts: list[str]) -> str:
    return _some([f"“{text[:39]}…”" if len(text) > 40 else f"“{text}”" for text in texts])


def _some(texts: list[str]) -> str:
    return ", ".join(texts[:3]) + (f" and {len(texts) - 3} more" if len(texts) > 3 else "")
