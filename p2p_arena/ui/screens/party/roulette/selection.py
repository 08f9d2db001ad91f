"""What has been chosen in a list's preview, and the entries that come of it."""

from p2p_arena.games.lineup import Entrants, Lineup
from p2p_arena.raffle.cells import NamesError
from p2p_arena.raffle.choices import Choice, joined, with_tickets
from p2p_arena.raffle.files import NamesFile
from p2p_arena.raffle.reading import Reading


class Selection:
    """Each change works the entries out again. Where it cannot, `problem` says why."""

    def __init__(self, source: NamesFile | Reading) -> None:
        self.file = source if isinstance(source, NamesFile) else None
        self.reading: Reading | None = None
        self.choice: Choice | None = None
        """With its tickets, if it could be given them."""
        self.tickets: int | None = None
        self.entrants: Entrants = ()
        self.people = 0
        self.problem = ""
        self.doubt = ""
        self._source = source
        self._names: Choice | None = None
        self._read()
        self.doubt = (self.file and self.file.doubt) or self.doubt

    @property
    def needs_a_look(self) -> bool:
        """A plain list does not."""
        file, reading = self.file, self.reading
        return bool(
            self.doubt
            or (reading and reading.is_table)
            or (file and (file.is_guessed or (len(file.sheets) > 1)))
        )

    def set_encoding(self, encoding: str) -> None:
        assert self.file
        self.file.encoding, self.tickets = encoding, None
        self._read()

    def set_sheet(self, sheet: str) -> None:
        assert self.file
        self.file.sheet, self.tickets = sheet, None
        self._read()

    def use_columns(self, columns: tuple[int, ...]) -> None:
        assert self.reading
        self.choose(joined(self.reading.table, columns))

    def choose(self, choice: Choice) -> None:
        self._names, self.doubt = choice, ""
        self.set_tickets(
            self.tickets if choice.columns and self.tickets not in choice.columns else None
        )

    def set_tickets(self, column: int | None) -> None:
        assert self.reading and self._names
        self.tickets, self.choice, self.entrants, self.problem = column, self._names, (), ""
        try:
            if column is not None:
                self.choice = with_tickets(self._names, self.reading.table, column)
            self.entrants = self.choice.entrants()
            self.people = len(Lineup(self.entrants).tickets)
        except NamesError as error:
            self.problem = str(error)

    def _read(self) -> None:
        try:
            source = self._source
            self.reading = source.read() if isinstance(source, NamesFile) else source
        except NamesError as error:
            self.reading = self.choice = None
            self.entrants, self.problem, self.doubt = (), str(error), ""
        else:
            self.choose(self.reading.choices[0])
            self.doubt = self.reading.doubt
            self._count_tickets(self.reading.tickets_column)

    def _count_tickets(self, column: int | None) -> None:
        """A column that is headed so starts out counted, unless it cannot be."""
        if self.choice and self.choice.columns and column not in (None, *self.choice.columns):
            self.set_tickets(column)
            if self.problem:
                self.set_tickets(None)
