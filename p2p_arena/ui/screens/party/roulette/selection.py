"""The options that have been chosen for a list that is being imported, and what comes of them."""

from dataclasses import replace

from p2p_arena.raffle.columns import Columns
from p2p_arena.raffle.files import NamesFile
from p2p_arena.raffle.options import ListOptions, OptionName
from p2p_arena.raffle.reading import read_list


class Selection:
    """Each change reads the list again, as the command line would with those options."""

    def __init__(self, file: NamesFile) -> None:
        self.file = file
        self.options = ListOptions()
        self.reading = read_list(file, self.options)

    @property
    def is_plain(self) -> bool:
        """Whether it is one column with nothing to choose."""
        file, reading = self.file, self.reading
        return not (reading.doubt or reading.is_table or file.is_guessed or len(file.sheets) > 1)

    def set(self, option: OptionName, value: str) -> None:
        options = self.options
        if option in ("sheet", "encoding"):
            # It is another table, so what was chosen for the last one says nothing of it.
            options = ListOptions()
        elif option == "column" and (value in ("lines", "all") or self._counts_one_of(value)):
            options = replace(options, tickets=None)
        if option in ("column", "header"):
            # Other rows may be odd now, and nobody has seen those.
            options = replace(options, odd_rows=None)
        self.options = replace(options, **{option: value})
        self.reading = read_list(self.file, self.options)

    def use_columns(self, columns: Columns) -> None:
        self.set("column", "+".join(str(column + 1) for column in columns))

    def _counts_one_of(self, columns: str) -> bool:
        return self.options.tickets in columns.split("+")
