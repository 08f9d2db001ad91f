"""A workbook while it is being read, and the limits that every format's reader keeps to."""

from collections import defaultdict

from p2p_arena.party.text import plain
from p2p_arena.raffle.cells import MOST_COLUMNS, MOST_ROWS, NamesError, Row, cleaned, row_of

MAX_CELLS = MOST_ROWS * MOST_COLUMNS
MAX_CHARACTERS = 10_000_000
MAX_SHEETS = 200
LONGEST_CELL = 300
"""The rest of a cell is dropped. It is far too long for a name either way."""

SAVE_AGAIN = "Save the names as .xlsx, .ods or CSV"
TOO_MUCH = "it holds too much to be read in a few seconds"
LOCKED = f"it is locked with a password. {SAVE_AGAIN}, without one"


def too_large(what: str) -> NamesError:
    return NamesError(f"{what}. Copy the names to a new workbook, or save them as CSV")


class Book:
    """A reader puts in one sheet's cells, and then ends that sheet. Rows count from 0."""

    def __init__(self) -> None:
        self.sheets: dict[str, list[Row]] = {}
        self._cells: dict[int, dict[int, str]] = defaultdict(dict)
        self._hidden: set[int] = set()
        self._cleaned: dict[str, str] = {}
        self._count = self._span = self._characters = 0

    def put(self, row: int, column: int, text: str) -> None:
        self._count += 1
        text = text[:LONGEST_CELL]
        if (cell := self._cleaned.get(text)) is None:
            cell = self._cleaned[text] = cleaned(text)
        if not cell:
            return
        self._cells[row][column] = cell
        self._characters += len(cell)
        if self._characters > MAX_CHARACTERS:
            raise too_large(f"its cells hold over {MAX_CHARACTERS:,} characters")
        if self._count > MAX_CELLS:
            raise too_large(f"its sheets span over {MAX_CELLS:,} cells")
        if len(self._cells) > 10 * MOST_ROWS:
            raise too_large(f"a sheet has over {10 * MOST_ROWS:,} rows")

    def hide(self, row: int) -> None:
        self._hidden.add(row)

    def end_sheet(self, name: str) -> None:
        cells, hidden = self._cells, self._hidden
        self._cells, self._hidden = defaultdict(dict), set()
        left = min(map(min, cells.values()), default=0)
        # Columns keep the numbers that the spreadsheet shows, unless they are too far out.
        left = left if left > MOST_COLUMNS // 2 else 0
        rows = []
        for line in sorted(cells):
            columns = range(left, max(cells[line]) + 1)
            self._span += columns.stop - left
            if self._span > MAX_CELLS:
                raise too_large(f"its sheets span over {MAX_CELLS:,} cells")
            if row := row_of(line + 1, [cells[line].get(n, "") for n in columns], line in hidden):
                rows.append(row)
        if rows:
            name = plain(name[:LONGEST_CELL])
            number = len(self.sheets) + 1
            self.sheets[name if name and name not in self.sheets else f"{name} ({number})"] = rows
        if len(self.sheets) > MAX_SHEETS:
            raise too_large(f"it has over {MAX_SHEETS} sheets")
