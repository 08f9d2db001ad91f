"""The one way from a file to a raffle's entries, for the window and the command line alike.

Whatever is left out or guessed goes into a note, and whatever could be read two ways is a doubt.
"""

from collections import defaultdict
from dataclasses import dataclass, field

from p2p_arena.games.lineup import (
    MAX_ENTRANT_NAME,
    MAX_ENTRANTS,
    Entrant,
    Entrants,
    ListError,
    check_size,
)
from p2p_arena.raffle.cells import (
    MOST_ROWS,
    LeftOut,
    NamesError,
    has_empty_cells,
    quote,
    rows_of,
    some,
)
from p2p_arena.raffle.choices import Choice, Entry, choice_named, choices_of
from p2p_arena.raffle.files import NamesFile
from p2p_arena.raffle.options import NO_TICKETS, Doubt, ListOptions, OptionName
from p2p_arena.raffle.people import People, once_each, repeated_in
from p2p_arena.raffle.summaries import sift
from p2p_arena.raffle.table import Table, table_of
from p2p_arena.raffle.tickets import tickets_column, with_tickets

HEADER_ANSWERS = {"yes": "It is a header", "no": "It is an entry"}
REPEATS_ANSWERS = {"once": "One entry in all", "each": "An entry for each row"}
ODD_ROWS_ANSWERS = {"keep": "Keep in the raffle", "drop": "Leave out"}

_NAMELESS, _AGAIN = "nameless", "listed already"


@dataclass
class Reading:
    """A list as far as it could be read. Its entrants may be taken if it `is_settled`."""

    entrants: Entrants = ()
    problem: NamesError | None = None
    doubt: Doubt | None = None
    """The first. The rest of the reading goes by its likeliest answer."""
    notes: list[str] = field(default_factory=list)
    left_out: list[LeftOut] = field(default_factory=list)
    sheet: str = ""
    table: Table | None = None
    choices: list[Choice] = field(default_factory=list)
    choice: Choice | None = None
    tickets: int | None = None
    """The column that is counted."""
    repeats: str | None = None
    """What somebody on several rows gets. It is None if nobody is."""
    odd_rows: str | None = None
    """What becomes of the rows that may be nobody. It is None if there are none."""

    @property
    def is_settled(self) -> bool:
        return not (self.problem or self.doubt)

    @property
    def is_table(self) -> bool:
        several = self.table is not None and len(self.table.used) > 1
        return several and any(choice.columns for choice in self.choices)

    def ask(self, option: OptionName, why: str, answers: dict[str, str]) -> None:
        self.doubt = self.doubt or Doubt(option, why, answers)


def read_list(file: NamesFile, options: ListOptions) -> Reading:
    reading = Reading()
    try:
        reading.table = table = _table(file, options, reading)
        reading.left_out += table.left_out
        if not table.body:
            hidden = any(each.row.hidden for each in table.left_out)
            raise NamesError(
                f"there are no names in it, only a heading{' and hidden rows' * hidden}"
            )
        reading.choice = choice = _choice(table, options.column, reading)
        reading.entrants = _entrants(_entries(table, choice, options, reading), reading)
    except NamesError as error:
        reading.problem = error
    reading.left_out.sort(key=lambda each: each.row.line)
    reading.notes += _notes_on(reading.left_out)
    return reading


def _table(file: NamesFile, options: ListOptions, reading: Reading) -> Table:
    if file.sheets:
        reading.sheet = _sheet(file, options.sheet, reading)
        if len(file.sheets) > 1:
            reading.notes.append(f"Read from the sheet {quote([reading.sheet])}.")
        table = table_of(file.sheets[reading.sheet], options.header, in_sheet=True)
    elif options.sheet is not None:
        raise NamesError("it is no workbook, so it has no sheets")
    else:
        text, notes = file.text(options.encoding)
        reading.notes += notes
        table = table_of(rows_of(text), options.header, in_sheet=has_empty_cells(text))
    if table.doubt:
        nothing_else = "" if table.body else ", and there are no names below it"
        reading.ask("header", table.doubt + nothing_else, HEADER_ANSWERS)
    return table


def _sheet(file: NamesFile, wanted: str | None, reading: Reading) -> str:
    likely, answers = file.likely_sheets, dict.fromkeys(file.sheets, "")
    if wanted is None:
        if len(likely) > 1:
            reading.ask("sheet", f"The sheets {quote(likely)} could each hold the names", answers)
        return likely[0]
    numbered = {str(number): name for number, name in enumerate(file.sheets, 1)}
    known = numbered | {name.casefold(): name for name in file.sheets}
    if sheet := wanted if wanted in file.sheets else known.get(wanted.strip().casefold()):
        return sheet
    reading.ask("sheet", f"It has no sheet {quote([wanted])}", answers)
    return likely[0]


def _choice(table: Table, wanted: str | None, reading: Reading) -> Choice:
    reading.choices, doubt = choices_of(table)
    if wanted is not None:
        if choice := choice_named(wanted, reading.choices, table):
            return choice
        doubt = f"It has no column {quote([wanted])}"
    if doubt:
        answers = {each.key: f"{each.title}: {each.sample(table)}" for each in reading.choices}
        reading.ask("column", doubt, answers)
    return reading.choices[0]


def _entries(table: Table, choice: Choice, options: ListOptions, reading: Reading) -> list[Entry]:
    entries = choice.entries(table.body)
    if len(entries) > MOST_ROWS:
        raise NamesError(f"it has over {MOST_ROWS:,} names, and the limit is {MAX_ENTRANTS:,}")
    named = {entry.row.line for entry in entries}
    reading.left_out += [LeftOut(row, _NAMELESS) for row in table.body if row.line not in named]
    # Whoever says that there is no header has said that the first row is an entry.
    vouched = entries[: options.header == "no"]
    entries, left_out, odd = sift(entries[len(vouched) :], table, choice.columns)
    entries = vouched + _without_odd_rows(entries, odd, options.odd_rows, reading)
    reading.left_out += left_out
    reading.notes += filter(None, [choice.note, _note_on_long_rows(table)])

    others = [n for n in table.used if n not in choice.columns] if choice.columns else []
    people = People(table, entries, others)
    entries = people.entries
    reading.notes += people.notes
    reading.tickets = column = _tickets(table, entries, others, options.tickets, reading)
    if column is not None:
        entries, left_out = with_tickets(entries, table, column)
        reading.left_out += left_out
        reading.notes.append(f"Tickets were counted from {quote([table.title(column)])}.")
    if not (again := repeated_in(entries)):
        return entries

    usual = people.repeats(counted=column is not None)
    if options.tickets and column is None and tickets_column(table, entries, others)[0] is not None:
        usual = "once"
    if not (options.repeats or usual):
        why = f"{quote(again)} {'are each' if again[1:] else 'is'} on several rows"
        reading.ask("repeats", f"{why}, and no column says why", REPEATS_ANSWERS)
    reading.repeats = options.repeats or usual or "once"
    if reading.repeats == "each":
        reading.notes.append(f"Listed more than once, with a chance each: {some(again)}.")
        return entries
    reading.notes.append(f"Listed more than once, and entered once: {some(again)}.")
    kept = once_each(entries)
    lines = {entry.row.line for entry in kept}
    reading.left_out += [
        LeftOut(each.row, _AGAIN) for each in entries if each.row.line not in lines
    ]
    return kept


def _without_odd_rows(
    entries: list[Entry], odd: list[Entry], answer: str | None, reading: Reading
) -> list[Entry]:
    if not odd:
        return entries
    lines = [str(entry.row.line) for entry in odd]
    which = f"{quote([entry.name for entry in odd])}, on line {some(lines)},"
    if not answer:
        why = f"{which} {'are' if odd[1:] else 'is'} unlike the other rows, and may be nobody"
        reading.ask("odd_rows", why, ODD_ROWS_ANSWERS)
    reading.odd_rows = answer or "keep"
    if answer != "drop":
        return entries
    reading.left_out += [LeftOut(entry.row, "no person") for entry in odd]
    dropped = set(map(id, odd))
    return [entry for entry in entries if id(entry) not in dropped]


def _tickets(
    table: Table, entries: list[Entry], others: list[int], wanted: str | None, reading: Reading
) -> int | None:
    if wanted is None:
        column, doubt = tickets_column(table, entries, others)
    elif wanted.strip().casefold() == NO_TICKETS:
        return None
    elif (column := table.column(wanted)) is None:
        doubt = f"It has no column {quote([wanted])}"
    elif column in others:
        return column
    else:
        raise NamesError("the tickets and the names must each have a column of their own")
    if doubt:
        answers = {str(n + 1): table.title(n) for n in others if n not in table.wordy}
        reading.ask("tickets", doubt, answers | {NO_TICKETS: "One entry each"})
        return None
    return column


def _entrants(entries: list[Entry], reading: Reading) -> Entrants:
    if not entries:
        raise NamesError(
            "there are no names in it" if reading.tickets is None else "nobody has a ticket"
        )
    if (count := sum(entry.tickets for entry in entries)) > MAX_ENTRANTS:
        what = "names" if reading.tickets is None else "tickets"
        raise NamesError(f"it has {count:,} {what}, and the limit is {MAX_ENTRANTS:,}")
    for _, name, _ in entries:
        if len(name) > MAX_ENTRANT_NAME:
            raise NamesError(
                f"{quote([name])} is over the limit of {MAX_ENTRANT_NAME} characters for a name. "
                "Shorten it, or put each name on a line of its own"
            )
    entrants = tuple(Entrant(name) for _, name, tickets in entries for _ in range(tickets))
    try:
        check_size(entrants)
    except ListError as error:
        raise NamesError(str(error)) from None
    return entrants


def _note_on_long_rows(table: Table) -> str:
    width = len(table.header.cells) if table.header and table.is_headed else None
    lines = [str(row.line) for row in table.body if width and any(row.cells[width:])]
    return f"More cells than headings on line {some(lines)}: check the names there." * bool(lines)


def _notes_on(left_out: list[LeftOut]) -> list[str]:
    reasons = defaultdict(list)
    for row, why in left_out:
        reasons[why].append(row)
    reasons.pop(_AGAIN, None)
    lines = [str(row.line) for row in reasons.pop(_NAMELESS, [])]
    notes = [
        f"Left out as {why}: {quote([row.shown for row in rows[:3]], len(rows))}."
        for why, rows in reasons.items()
    ]
    return [*notes, f"No name on line {some(lines)}."] if lines else notes
