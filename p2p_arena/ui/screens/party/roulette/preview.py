"""A table before its names are taken: its first rows, the columns chosen, and what is left out."""

from collections.abc import Callable, Sequence
from functools import partial
from heapq import merge
from itertools import islice

from p2p_arena.raffle.cells import quote
from p2p_arena.raffle.table import LeftOut
from p2p_arena.store.decoding import title_of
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
_HOW_TO_CHOOSE = "Click a heading to draw from that column, or its plus to add it to each name."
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


class PreviewDialog(Overlay):
    title = "Preview"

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
        guess = selection.file and selection.file.is_guessed and selection.file.encoding
        self._encodings = [*dict.fromkeys([guess, *_ENCODINGS])] if guess else []
        chosen = selection.choice.columns if selection.choice else ()
        self._first = max(0, self._used.index(min(chosen)) - 1) if chosen else 0
        self.form.focus = "" if selection.doubt else answers[0].label
        self._shown: tuple[object, list[LeftOut], str] = (None, [], "")

    def panels(self) -> tuple[tuple[Rect, str], ...]:
        return ((_PANEL, ""),)

    def back(self) -> None:
        self._cancel()

    @property
    def _used(self) -> list[int]:
        return self.selection.reading.table.used if self.selection.reading else []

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
                enabled=label == "Cancel" or not selection.problem,
            )
            for (label, action, style), place in zip(answers, places, strict=True)
        ]
        return [*self._heading_buttons(), *(stepper for _, stepper in self._options()), *buttons]

    def _heading_buttons(self) -> list[Control]:
        selection, buttons = self.selection, list[Control]()
        if not selection.reading or not selection.choice or not selection.reading.is_table:
            return []
        chosen = selection.choice.columns
        for column, place in self._places(_HEADINGS).items():
            title, own = selection.reading.table.title(column), column in chosen
            label = f"{chosen.index(column) + 1}. {title}" if own and len(chosen) > 1 else title
            plus, rest = place.cut_right(MARGIN, 2)
            joins = bool(chosen) and not own and column != selection.tickets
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
        selection, options = self.selection, list[tuple[str, Control]]()
        file, reading, choice = selection.file, selection.reading, selection.choice
        places = iter(_OPTIONS.cut_bottom(ROW_HEIGHT)[0].columns(3, GAP))
        if file and self._encodings:
            encodings, change = self._encodings, selection.set_encoding
            stepper = Stepper(
                "encoding", next(places), file.encoding, encodings, change, _script_of
            )
            options.append(("ENCODING", stepper))
        elif file and len(sheets := list(file.sheets)) > 1:
            stepper = Stepper("sheet", next(places), file.sheet, sheets, selection.set_sheet, str)
            options.append(("SHEET", stepper))
        if not (reading and choice and reading.is_table):
            return options
        if any(not each.columns for each in reading.choices):
            ways = {each.key: each for each in (*reading.choices, choice)}
            options.append(
                (
                    "READ",
                    Stepper(
                        "read",
                        next(places),
                        choice.key,
                        list(ways),
                        lambda key: selection.choose(ways[key]),
                        lambda key: ways[key].title,
                    ),
                )
            )
        table = reading.table
        counts = [n for n in table.used if n not in table.wordy and n not in choice.columns]
        if counts and choice.columns:
            titles: dict[int | None, str] = {None: "One each"}
            titles |= {column: table.title(column) for column in counts}
            options.append(
                (
                    "TICKETS",
                    Stepper(
                        "tickets",
                        next(places),
                        selection.tickets,
                        list(titles),
                        selection.set_tickets,
                        titles.__getitem__,
                    ),
                )
            )
        return options

    def paint(self, canvas: Canvas) -> None:
        theme, selection = canvas.theme, self.selection
        canvas.label(self._name, _TITLE, TITLE)
        table = selection.reading and selection.reading.is_table
        how = _HOW_TO_CHOOSE if table else "Check the names."
        if selection.doubt:
            canvas.label(f"{selection.doubt}.", _ADVICE, LABEL, theme.accent)
        else:
            canvas.label(how, _ADVICE, TEXT, theme.muted)
        rows, notes = self._rows_and_notes()
        self._paint_rows(canvas, rows)
        for title, stepper in self._options():
            canvas.label(
                title, stepper.rect.shifted(0, -PADDING).cut_top(PADDING)[0], CAPTION, theme.muted
            )
        if selection.problem:
            area = _OUTCOME._replace(height=_OUTCOME.height + _NOTES.height)
            canvas.paragraph(sentence(selection.problem), area, TEXT, theme.bad)
        elif choice := selection.choice:
            count, entries = counted(selection.people, "name"), len(selection.entrants)
            tickets = f" with {counted(entries, 'ticket')}" * (entries != selection.people)
            canvas.label(f"{count}{tickets}: {choice.sample}", _OUTCOME, LABEL)
            canvas.paragraph(notes, _NOTES, NOTE, theme.muted)

    def _rows_and_notes(self) -> tuple[list[LeftOut], str]:
        """Worked out once for each choice. A row that is taken has no `why`."""
        reading, choice = self.selection.reading, self.selection.choice
        if not (reading and choice):
            return [], ""
        if self._shown[0] is not choice:
            left_out = reading.left_out(choice)
            lines = {each.row.line for each in left_out}
            taken = (LeftOut(row, "") for row in reading.table.body if row.line not in lines)
            rows = merge(left_out, taken, key=lambda each: each.row.line)
            notes = reading.notes(choice)
            column = reading.tickets_column
            if not choice.tickets and column is not None and column not in choice.columns:
                title = quote([reading.table.title(column)])
                notes.insert(0, f"{title} is not counted unless you choose it under Tickets.")
            self._shown = choice, list(islice(rows, _ROWS)), " ".join(notes)
        return self._shown[1:]

    def _paint_rows(self, canvas: Canvas, rows: list[LeftOut]) -> None:
        theme, selection = canvas.theme, self.selection
        chosen = (selection.choice and selection.choice.columns) or self._used
        for column, place in self._places(_GRID).items():
            ink = theme.accent if column == selection.tickets else theme.good
            lit = column in chosen or column == selection.tickets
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
