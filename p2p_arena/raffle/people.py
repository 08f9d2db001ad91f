"""Which rows are one person's, and whether that person has one entry or one for each row."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import cached_property
from itertools import chain, count

from p2p_arena.games.lineup import MAX_ENTRANT_NAME
from p2p_arena.raffle.cells import Row, quote, some
from p2p_arena.raffle.choices import Entry
from p2p_arena.raffle.headings import whose_word, words_of
from p2p_arena.raffle.shape import kind_of
from p2p_arena.raffle.table import Table
from p2p_arena.raffle.tickets import is_about_tickets

_ID = re.compile(
    r"id|roll|number|no|nr|code|username|login|phone|mobile|dob|birth\w*|\w+nummer|matri[ck]\w*"
)
_PRIVATE = re.compile(r"phone|mobile|dob|birth\w*")
_NUMBERING = {"no", "nr", "number", "s", "sr"}
_SALE = re.compile(r"order|receipt|transaction|barcode|attendee|amount|price")
_NOT_A_PERSONS = re.compile(r"of|room|table|seat|zip|postal|session|meeting|response|section")
_MEETING = re.compile(r"join(ed)?|leave|left|duration|seen")
_CLOCK = re.compile(r"\d:\d\d|\d \d\d?\.\d\d")
_LONGEST_ID, _MOST_IDS = 40, 4


class People:
    """What a table's other columns say about the people in its column of names."""

    def __init__(self, table: Table, entries: list[Entry], others: list[int]) -> None:
        self._table, self._others = table, others
        self._words = {n: words_of(table.label(n)) for n in others}
        self._rows = [entry.row for entry in entries]
        self.notes: list[str] = []
        self.entries = entries
        """Each under a name that is its person's alone, and the same on all their rows."""
        if self._is_meeting_log:
            self._follow_renamings()
        if repeated_in(self.entries) and self._ids:
            self._tell_namesakes_apart()

    def repeats(self, *, counted: bool) -> str | None:
        """`once` or `each`, for somebody who is on several rows. None is a real doubt."""
        if counted or all(map(self._numbers_the_rows, self._others)):
            return "each"
        if self._is_meeting_log:
            return "once"
        if any(map(self._lists_tickets, self._others)):
            return "each"
        if any(self._has(n, _SALE) for n in self._others):
            return None
        again = {name.lower() for name in repeated_in(self.entries)}
        rows = (entry.row for entry in self.entries if entry.name.lower() in again)
        known = all(any(self._id_in(row, n) for n in self._ids) for row in rows)
        return "once" if known or self._is_log else None

    def _has(self, column: int, word: re.Pattern[str]) -> bool:
        return any(map(word.fullmatch, self._words[column]))

    @cached_property
    def _is_log(self) -> bool:
        """Whether its rows are things that happened: at a time of day, or on dates that recur."""
        shapes = [self._table.shapes[n] for n in self._others if not self._has(n, _ID)]
        times = [shape for shape in shapes if shape.kind == "time"]
        return any(_CLOCK.search(each.cells[0]) or each.is_category for each in times)

    @cached_property
    def _is_meeting_log(self) -> bool:
        shapes = self._table.shapes
        values = ({cell.lower() for cell in shapes[n].cells} for n in self._others)
        if any({"joined", "left"} <= each for each in values):
            return True
        timed = (n for n in self._others if shapes[n].kind in ("time", "number", "code"))
        return any(
            self._has(n, _MEETING) and (shapes[n].kind != "time" or ":" in shapes[n].cells[0])
            for n in timed
        )

    def _counts_up(self, column: int) -> bool:
        cells = [row.cell(column).rstrip(".)") for row in self._rows[:200]]
        numbers = [int(cell) for cell in cells if cell.isdecimal() and len(cell) < 6]
        return len(numbers) == len(cells) and numbers == sorted(set(numbers)) and numbers[0] < 2

    def _numbers_the_rows(self, column: int) -> bool:
        return {*self._words[column]} <= _NUMBERING and self._counts_up(column)

    def _lists_tickets(self, column: int) -> bool:
        """Whether it says that each row is a ticket, with its number, type or barcode."""
        shape, words = self._table.shapes[column], {*self._words[column]}
        numbered = shape.kind in ("number", "code") and shape.is_distinct
        if is_about_tickets(self._table.label(column)):
            return numbered or not words.isdisjoint({"ticket", "tickets"})
        return numbered and not words.isdisjoint({"barcode", "attendee"})

    @cached_property
    def _ids(self) -> list[int]:
        """The columns that tell people apart. One person may have two addresses or phones."""
        shapes = self._table.shapes
        own = [n for n in self._others if not self._is_of_something_else(n)]
        addresses = [n for n in own if any("@" in cell for cell in shapes[n].cells)]
        addresses = [n for n in addresses if shapes[n].kinds["address"]]
        ids = [n for n in own if n not in addresses and self._is_id(n)]
        if self._is_log or self._is_meeting_log:
            # A log may number its rows, or give somebody a new ID each time that they join.
            ids = [n for n in ids if not shapes[n].is_distinct or self._is_a_pupils(n)]
        phones = [n for n in ids if self._is_a_phone(n)]
        return [n for n in ids if n not in phones][:_MOST_IDS] + addresses[:1] + phones[:1]

    def _is_a_phone(self, column: int) -> bool:
        return not {"phone", "mobile"}.isdisjoint(self._words[column])

    def _is_of_something_else(self, column: int) -> bool:
        words = self._words[column]
        things = {"team", "group", "class", "course", "school", "event", "company", "buyer"}
        return (
            any(whose_word(word) == "relation" or word in things for word in words)
            or is_about_tickets(self._table.label(column))
            or (self._has(column, _NOT_A_PERSONS) and "birth" not in words)
            or (self._has(column, _SALE) and self._table.shapes[column].kind != "address")
        )

    def _is_a_pupils(self, column: int) -> bool:
        words = self._words[column]
        return any(whose_word(w) == "child" or w in ("roll", "employee", "member") for w in words)

    def _is_id(self, column: int) -> bool:
        if self._numbers_the_rows(column):
            return False
        shape, label = self._table.shapes[column], self._table.label(column)
        if self._has(column, _ID) or "#" in label:
            return True
        # In any language, long codes of one length are IDs.
        lengths = set(map(len, shape.cells))
        alike = shape.is_full and len(lengths) == 1 and min(lengths) > 4
        return alike and shape.kind in ("number", "code") and all(map(str.isalnum, shape.cells))

    def _id_in(self, row: Row, column: int) -> str:
        cell = row.cell(column)
        if self._table.shapes[column].kinds["address"]:
            return cell.lower() if "@" in cell else ""
        if self._is_a_phone(column):
            return re.sub(r"\D", "", cell)[-7:]
        return "" if kind_of(cell) in ("error", "tick") and len(cell) != 1 else cell.strip("-")

    def _follow_renamings(self) -> None:
        """In a meeting, `Otto` and `Otto's iPad` with one address are one person."""
        addresses = [n for n in self._ids if self._table.shapes[n].kinds["address"]]
        if not addresses:
            return
        first: dict[str, str] = {}
        renamed: dict[str, None] = {}
        entries = []
        for entry in self.entries:
            address = self._id_in(entry.row, addresses[0])
            # Two people's addresses can be alike once they are masked, as `stud****@***.org`.
            is_whole = address and "*" not in address
            name = first.setdefault(address, entry.name) if is_whole else entry.name
            if name.lower() != entry.name.lower():
                renamed[f"{entry.name} as {name}"] = None
            entries.append(entry._replace(name=name))
        self.entries = entries
        if renamed:
            self.notes.append(f"Counted by their address: {some(list(renamed))}.")

    def _tell_namesakes_apart(self) -> None:
        """The rules know a person by name alone, so each namesake gets their ID after theirs."""
        places = defaultdict(list)
        for at, entry in enumerate(self.entries):
            places[entry.name.lower()].append(at)
        entries, taken, told = list(self.entries), set(places), list[str]()
        for group in (group for group in places.values() if len(group) > 1):
            names: dict[str, str] = {}
            ids = self._ids_of([entries[at].row for at in group])
            for at, (own, shown) in zip(group, ids, strict=False):
                if own not in names:
                    names[own] = _marked(entries[at], shown, taken)
                    taken.add(names[own].lower())
                entries[at] = entries[at]._replace(name=names[own])
            told += names.values()
        self.entries = entries
        if told:
            self.notes.append(f"Different people with one name: {quote(told)}.")

    def _ids_of(self, rows: list[Row]) -> list[tuple[str, str]]:
        """Each row's ID, and what may be shown of it. There are none if they are one person."""
        for column in self._ids:
            ids = [self._id_in(row, column) for row in rows]
            known = list(dict.fromkeys(filter(None, ids)))
            if len(known) > 1:
                # In a log, a row with no ID is somebody who came back without signing in.
                unknown = known[0] if self._is_meeting_log else ""
                # The name goes to every laptop, so it shows no whole address or phone number.
                is_private = self._has(column, _PRIVATE)
                return [
                    (own or unknown or f"line {row.line}", "" if is_private else own.split("@")[0])
                    for own, row in zip(ids, rows, strict=True)
                ]
            if all(ids):
                break
        return []


def _marked(entry: Entry, shown: str, taken: set[str]) -> str:
    """IDs can be too long to fit, or differ only in letter case. Then the line tells."""
    spare = (f" (line {entry.row.line}{'+' * n})" for n in count())
    marks = chain([f" ({shown[:_LONGEST_ID]})"] if shown else [], spare)
    names = (entry.name[: MAX_ENTRANT_NAME - len(mark)] + mark for mark in marks)
    return next(each for each in names if each.lower() not in taken)


def repeated_in(entries: Iterable[Entry]) -> list[str]:
    """The names that are on several rows, as they are first spelled."""
    spelled: dict[str, str] = {}
    times = Counter(spelled.setdefault(entry.name.lower(), entry.name) for entry in entries)
    return [name for name, rows in times.items() if rows > 1]


def once_each(entries: Iterable[Entry]) -> list[Entry]:
    first: dict[str, Entry] = {}
    for entry in entries:
        first.setdefault(entry.name.lower(), entry)
    return list(first.values())
