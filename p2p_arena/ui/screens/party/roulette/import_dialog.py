"""A list before its names are taken: its first rows, what is left out, and the options."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from heapq import merge
from itertools import islice

from p2p_arena.games.lineup import Lineup
from p2p_arena.raffle.cells import LeftOut, quote
from p2p_arena.raffle.files import title_of
from p2p_arena.raffle.options import NO_TICKETS, OptionName
from p2p_arena.raffle.reading import Reading
from p2p_arena.raffle.tickets import is_about_tickets
from p2p_arena.ui.drawing.canvas import Canvas
from p2p_arena.ui.geometry import SCREEN, Rect
from p2p_arena.ui.parts.dialog import Answer, Overlay
from p2p_arena.ui.screens.party.roulette.selection import Selection
from p2p_arena.ui.shell import Shell
from p2p_arena.ui.theme import (
    CAPTION,
    CONTROL_HEIGHT,
    GAP,
    LABEL,
    MARGIN,
    NOTE,
    PADDING,
    ROW_HEIGHT,
    STEP,
    TEXT,
    TITLE,
)
from p2p_arena.ui.widgets.button import Button
from p2p_arena.ui.widgets.control import Control
from p2p_arena.ui.widgets.stepper import Stepper
from p2p_arena.ui.wording import counted, sentence

_ENCODINGS = {
    "cp1252": "Western",
    "cp1250": "Central European",
    "cp1251": "Cyrillic",
    "cp1253": "Greek",
    "cp1254": "Turkish",
    "cp1255": "Hebrew",
    "cp1256": "Arabic",
    "cp1257": "Baltic",
    "cp1258": "Vietnamese",
    "cp874": "Thai",
    "cp932": "Japanese",
    "gb18030": "Simplified Chinese",
    "cp950": "Traditional Chinese",
    "cp949": "Korean",
    "mac-roman": "Western, Mac",
    "utf-8": "Unicode",
}
_HOW_TO_CHOOSE = "Click a heading to take the names from that column, or its plus to join it on."
_HEADER = {"yes": "Yes", "no": "No"}
_REPEATS = {"once": "One entry", "each": "One per row"}
_ODD_ROWS = {"keep": "Keep", "drop": "Leave out"}
_ANSWER_IT: dict[OptionName, str] = {
    "sheet": "Choose the sheet.",
    "header": "Choose whether the list has a header.",
    "column": "Choose where the names are.",
    "tickets": "Choose the tickets.",
    "repeats": "Choose what a name on several rows gets.",
    "odd_rows": "Choose whether to keep the rows in doubt.",
}
_OPEN_WHY: dict[OptionName, str] = {"header": "the header", "repeats": "listed already"}
_MOST_ABOVE = 50
_ROWS, _ROW, _COLUMNS, _WIDEST = 8, 28, 5, 280

_PANEL = Rect.around(*SCREEN.centre, 1152, 672)
_TITLE, _REST = _PANEL.inset(MARGIN, PADDING).cut_top(ROW_HEIGHT)
_ADVICE, _REST = _REST.cut_top(PADDING, GAP)
_HEADINGS, _REST = _REST.cut_top(ROW_HEIGHT, STEP)
_GRID, _REST = _REST.cut_top(_ROWS * _ROW, GAP)
_OPTIONS, _REST = _REST.cut_top(PADDING + ROW_HEIGHT, GAP)
_ANSWERS, _REST = _REST.cut_bottom(CONTROL_HEIGHT, STEP)
_OUTCOME, _NOTES = _REST.cut_top(MARGIN)
_NUMBER_WIDTH, _WHY_WIDTH = 40, 192


class ImportDialog(Overlay):
    title = "Import names"

    def __init__(
        self,
        shell: Shell,
        name: str,
        selection: Selection,
        answers: Sequence[Answer],
        cancel: Callable[[], object],
    ) -> None:
        super().__init__(shell)
        self.selection = selection
        self._name, self._answers, self._cancel = name, answers, cancel
        file, reading = selection.file, selection.reading
        self._encodings = [file.encoding, *_ENCODINGS] if file.encoding and file.is_guessed else []
        self._first = max(0, self._used.index(min(self._chosen)) - 1) if self._chosen else 0
        self.form.focus = reading.doubt.option if reading.doubt else answers[0].label
        self._shown: tuple[Reading | None, list[LeftOut], str] = (None, [], "")

    def panels(self) -> tuple[tuple[Rect, str], ...]:
        return ((_PANEL, ""),)

    def back(self) -> None:
        self._cancel()

    @property
    def _used(self) -> list[int]:
        table = self.selection.reading.table
        return table.used if table else []

    @property
    def _chosen(self) -> tuple[int, ...]:
        """The columns of the names. None is chosen while they are in doubt."""
        reading = self.selection.reading
        in_doubt = reading.doubt and reading.doubt.option == "column"
        return reading.choice.columns if reading.choice and not in_doubt else ()

    def _places(self, row: Rect) -> dict[int, Rect]:
        """Of the columns that show."""
        self._first = max(0, min(self._first, len(self._used) - _COLUMNS))
        shown = self._used[self._first : self._first + _COLUMNS]
        room = row.cut_left(_NUMBER_WIDTH)[1].cut_right(_WHY_WIDTH)[1]
        room = room._replace(width=min(room.width, _WIDEST * len(shown)))
        return dict(zip(shown, room.columns(len(shown), STEP), strict=True)) if shown else {}

    def controls(self) -> list[Control]:
        selection, answers = self.selection, [*self._answers, Answer("Cancel", self._cancel)]
        places = _ANSWERS.cut_right(208 * len(answers))[0].columns(len(answers), GAP)
        buttons = [
            Button(
                label,
                place,
                label,
                action,
                style=style,
                enabled=label == "Cancel" or selection.reading.is_settled,
            )
            for (label, action, style), place in zip(answers, places, strict=True)
        ]
        return [*self._heading_buttons(), *(stepper for _, stepper in self._options()), *buttons]

    def _heading_buttons(self) -> list[Control]:
        selection, buttons = self.selection, list[Control]()
        reading, chosen = selection.reading, self._chosen
        if not reading.table or not reading.is_table:
            return []
        for column, place in self._places(_HEADINGS).items():
            title, own = reading.table.title(column), column in chosen
            label = f"{chosen.index(column) + 1}. {title}" if own and len(chosen) > 1 else title
            plus, rest = place.cut_right(MARGIN, 2)
            joins = bool(chosen) and not own and column != reading.tickets
            use = partial(selection.use_columns, (column,))
            buttons.append(
                Button(
                    f"column {column + 1}",
                    rest if joins else place,
                    label,
                    use,
                    style="done" if own else "plain",
                )
            )
            if joins:
                join = partial(selection.use_columns, (*chosen, column))
                hint = "Join this column to the names"
                buttons.append(Button(f"join {column + 1}", plus, "", join, icon="plus", hint=hint))
        if (hidden := len(self._used) - _COLUMNS) > 0:
            place = _HEADINGS.cut_right(_WHY_WIDTH - GAP)[0]
            buttons.append(
                Stepper(
                    "columns",
                    place,
                    self._first,
                    range(hidden + 1),
                    self._scroll_to,
                    lambda _: f"{hidden} more",
                )
            )
        return buttons

    def _scroll_to(self, first: int) -> None:
        self._first = first

    def _options(self) -> list[tuple[str, Control]]:
        offered = [each for each in self._offered() if len(each[3]) > 1]
        places = _OPTIONS.cut_bottom(ROW_HEIGHT)[0].columns(max(3, len(offered)), GAP)
        return [
            (title, self._stepper(option, place, value, values))
            for (title, option, value, values), place in zip(offered, places, strict=False)
        ]

    def _stepper(
        self, option: OptionName, place: Rect, value: str, values: dict[str, str]
    ) -> Control:
        doubt = self.selection.reading.doubt
        value = "" if doubt and doubt.option == option else value
        change = partial(self.selection.set, option)
        return Stepper(
            option, place, value, list(values), change, lambda v: values.get(v, "Choose")
        )

    def _offered(self) -> Iterator[tuple[str, OptionName, str, dict[str, str]]]:
        """The options that apply to this list: each one's title, name, value and values."""
        file, reading = self.selection.file, self.selection.reading
        encoding = self.selection.options.encoding or file.encoding or ""
        yield "ENCODING", "encoding", encoding, {e: _script_of(e) for e in self._encodings}
        yield "SHEET", "sheet", reading.sheet, {name: name for name in file.sheets}
        if not (table := reading.table):
            return
        has_header = table.header or (not reading.is_table and self._has_title)
        yield "HEADER", "header", "yes" if has_header else "no", _HEADER
        if not (choice := reading.choice):
            return
        if reading.is_table and any(not each.columns for each in reading.choices):
            ways = {each.key: each.title for each in (*reading.choices, choice)}
            yield "READ", "column", choice.key, ways
        counts = [
            n
            for n in table.used
            if choice.columns and n not in choice.columns and _may_count(reading, n)
        ]
        titles = {NO_TICKETS: "One each"} | {str(n + 1): table.title(n) for n in counts}
        counted = NO_TICKETS if reading.tickets is None else str(reading.tickets + 1)
        yield "TICKETS", "tickets", counted, titles
        if reading.repeats:
            yield "A NAME ON SEVERAL ROWS", "repeats", reading.repeats, _REPEATS
        if reading.odd_rows:
            yield "ROWS IN DOUBT", "odd_rows", reading.odd_rows, _ODD_ROWS

    @property
    def _has_title(self) -> bool:
        return any(why == "a title" for _, why in self.selection.reading.left_out[:1])

    def paint(self, canvas: Canvas) -> None:
        theme, reading = canvas.theme, self.selection.reading
        canvas.label(self._name, _TITLE, TITLE)
        if reading.doubt:
            canvas.label(f"{reading.doubt.why}.", _ADVICE, LABEL, theme.accent)
        else:
            how = _HOW_TO_CHOOSE if reading.is_table else "Check the names."
            canvas.label(how, _ADVICE, TEXT, theme.muted)
        rows, outcome = self._rows_and_outcome()
        self._paint_rows(canvas, rows)
        for title, stepper in self._options():
            ink = theme.accent if reading.doubt and reading.doubt.option == stepper.id else None
            above = stepper.rect.shifted(0, -PADDING).cut_top(PADDING)[0]
            canvas.label(title, above, CAPTION, ink or theme.muted)
        if reading.doubt:
            canvas.label(_ANSWER_IT[reading.doubt.option], _OUTCOME, LABEL)
        elif reading.problem:
            area = _OUTCOME._replace(height=_OUTCOME.height + _NOTES.height)
            canvas.paragraph(sentence(str(reading.problem)), area, TEXT, theme.bad)
        else:
            canvas.label(outcome, _OUTCOME, LABEL)
            canvas.paragraph(" ".join(reading.notes), _NOTES, NOTE, theme.muted)

    def _rows_and_outcome(self) -> tuple[list[LeftOut], str]:
        """Worked out once for each reading. A row that is taken has no `why`."""
        reading = self.selection.reading
        if self._shown[0] is not reading:
            table, doubt = reading.table, reading.doubt
            # While a row is in doubt, the dialog does not say that it is left out.
            open_why = _OPEN_WHY.get(doubt.option) if doubt else None
            left_out = [
                LeftOut(row, "" if why == open_why else why) for row, why in reading.left_out
            ]
            lines = {each.row.line for each in left_out}
            taken = (
                LeftOut(row, "") for row in (table.body if table else []) if row.line not in lines
            )
            rows = list(islice(merge(left_out, taken, key=lambda each: each.row.line), _MOST_ABOVE))
            # A report's block of facts would fill the dialog.
            titles = sum(why == "a title" for _, why in rows)
            self._shown = reading, rows[max(0, titles - 2) :][:_ROWS], _outcome_of(reading)
        return self._shown[1:]

    def _paint_rows(self, canvas: Canvas, rows: list[LeftOut]) -> None:
        theme, reading = canvas.theme, self.selection.reading
        chosen = self._chosen or ([] if reading.doubt and reading.is_table else self._used)
        for column, place in self._places(_GRID).items():
            ink = theme.accent if column == reading.tickets else theme.good
            lit = column in chosen or column == reading.tickets
            canvas.rect(place, theme.field.mix(ink, 0.12 * lit), radius=STEP)
        for index, (row, why) in enumerate(rows):
            line = _GRID.row(index, _ROW)
            number = line.cut_left(_NUMBER_WIDTH - STEP)[0]
            canvas.label(str(row.line), number, NOTE, theme.faint, "right")
            for column, place in self._places(line).items():
                ink = theme.faint if why else theme.text if column in chosen else theme.muted
                canvas.label(row.cell(column), place.inset(STEP, 0), NOTE, ink)
            if why:
                beside = line.cut_left(
                    max(p.right for p in self._places(line).values()) - line.x, GAP
                )[1]
                canvas.label(f"Left out: {why}", beside, NOTE, theme.fire)


def _script_of(encoding: str) -> str:
    script = _ENCODINGS.get(encoding)
    return f"{script} ({title_of(encoding)})" if script else title_of(encoding)


def _may_count(reading: Reading, column: int) -> bool:
    assert reading.table
    kinds = reading.table.shapes[column].kinds
    return bool(kinds["number"] or kinds["code"]) or is_about_tickets(reading.table.label(column))


def _outcome_of(reading: Reading) -> str:
    lineup = Lineup(reading.entrants)
    names, entries = [lineup.names[first] for first in lineup.tickets], len(reading.entrants)
    tickets = f" with {counted(entries, 'ticket')}" * (entries != len(names))
    return f"{counted(len(names), 'name')}{tickets}: {quote(names)}"
