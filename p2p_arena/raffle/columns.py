"""Which columns of a table hold the names, by their headings and their shapes."""

from collections import defaultdict

from p2p_arena.raffle.headings import Part, Whose
from p2p_arena.raffle.table import Table

Columns = tuple[int, ...]


def likely_columns(table: Table) -> list[Columns]:
    """One, if the headings leave no doubt. A parent's or a teacher's never wins over another."""
    return _without_copies(table, _candidates(table))


def _candidates(table: Table) -> list[Columns]:
    subjects: dict[tuple[Whose, str], dict[Part, list[int]]] = defaultdict(
        lambda: defaultdict(list)
    )
    for column in table.used:
        heading = table.heading(column)
        kind = table.shapes[column].kind
        is_own = heading and heading.whose == "own" and kind not in (None, "time")
        if heading and (is_own or kind == "word" or (kind == "code" and heading.whose == "login")):
            subjects[heading.whose, heading.subject][heading.part].append(column)

    def named(*kinds: Whose) -> list[Columns]:
        chosen = (parts for (whose, _), parts in subjects.items() if whose in kinds)
        return [columns for parts in chosen for columns in _of_one_subject(parts)]

    own, children, people = named("own"), named("child"), named("child", "person")
    if any(len(columns) > 1 or _part(table, columns) == "name" for columns in own):
        # On a form that a parent fills in, `Name` stands beside `Child`.
        return own + [each for each in people if len(each) > 1 or each in children]
    others = people or named("login")
    if own:
        return own + (others or named("unknown"))
    if others:
        return others
    headed = named("unknown")
    return headed + _unheaded(table, headed) + named("relation")


def _unheaded(table: Table, headed: list[Columns]) -> list[Columns]:
    """The columns that look like names, with no heading that says so. Others may be `headed`."""
    wordy = [n for n in table.wordy if not table.heading(n)]
    likely = [n for n in wordy if table.shapes[n].could_be_names]
    if headed:
        return [(n,) for n in likely if not _is_about_something_else(table, n)]
    # A column that was passed over for its few values could be a log's first names.
    has_names = any(table.shapes[n].has_full_names for n in likely)
    if len(wordy) == 1 and not has_names:
        is_other = table.shapes[wordy[0]].is_category or _is_about_something_else(table, wordy[0])
        return [] if is_other else [(wordy[0],)]
    return [(n,) for n in (likely if has_names else wordy)]


def _of_one_subject(parts: dict[Part, list[int]]) -> list[Columns]:
    first, last, name = parts["first"], parts["last"], parts["name"]
    # Beside `Vorname` or `Apellido`, a column called `Name` or `Nombre` is the other half.
    halves = (first or name) + (last or name) if first or last else []
    if len(set(halves)) == len(halves) == 2 and not (first and last and name):
        return [tuple(halves)]
    return [(column,) for column in name or parts["person"] or first + last]


def _part(table: Table, columns: Columns) -> Part | None:
    return heading.part if (heading := table.heading(columns[0])) else None


def _without_copies(table: Table, candidates: list[Columns]) -> list[Columns]:
    """A form may have the name twice, from the account and as an answer. Either will do."""
    rows = table.body[:: len(table.body) // 2000 + 1]
    kept: dict[tuple[str, ...], Columns] = {}
    for columns in candidates:
        names = (" ".join(filter(None, map(row.cell, columns))).lower() for row in rows)
        kept.setdefault(tuple(names), columns)
    return list(kept.values())


def _is_about_something_else(table: Table, column: int) -> bool:
    """A question with no word for a name, such as `Which prize would you like?`, is."""
    label = table.label(column)
    return label.endswith("?") and "who" not in label.lower()
