"""Which columns of a table hold the names, by their headings."""

from collections import defaultdict

from p2p_arena.raffle.headings import Part, Whose
from p2p_arena.raffle.table import Table

Columns = tuple[int, ...]


def likely_columns(table: Table) -> list[Columns]:
    """One, if the headings leave no doubt. A parent's or a teacher's never wins over another."""
    subjects: dict[tuple[Whose, str], dict[Part, list[int]]] = defaultdict(
        lambda: defaultdict(list)
    )
    for column in table.used:
        heading = table.heading(column)
        if heading and (heading.whose == "own" or column in table.wordy):
            subjects[heading.whose, heading.subject][heading.part].append(column)

    def named(*kinds: Whose) -> list[Columns]:
        chosen = (parts for (whose, _), parts in subjects.items() if whose in kinds)
        return [columns for parts in chosen for columns in _of_one_subject(parts)]

    own, children, people = named("own"), named("child"), named("child", "person")
    if any(len(columns) > 1 or _part(table, columns) == "name" for columns in own):
        # On a form that a parent fills in, `Name` stands beside `Child`.
        return own + [each for each in people if len(each) > 1 or each in children]
    unheaded: list[Columns] = [(n,) for n in table.wordy if not table.heading(n)]
    others = people or named("login")
    if own:
        return own + (others or named("unknown"))
    return others or named("unknown") + unheaded + named("relation")


def _of_one_subject(parts: dict[Part, list[int]]) -> list[Columns]:
    first, last, name = parts["first"], parts["last"], parts["name"]
    # Beside `Vorname` or `Apellido`, a column called `Name` or `Nombre` is the other half.
    halves = (first or name) + (last or name) if first or last else []
    if len(set(halves)) == len(halves) == 2 and not (first and last and name):
        return [tuple(halves)]
    return [(column,) for column in name or parts["person"] or first + last]


def _part(table: Table, columns: Columns) -> Part | None:
    return heading.part if (heading := table.heading(columns[0])) else None
