"""Names and logos that come from outside: pasted, dropped or chosen. A failure changes nothing."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from p2p_arena.games.lineup import Entrants, ListError, check_size
from p2p_arena.party.text import isolated, plain
from p2p_arena.raffle.cells import NamesError
from p2p_arena.raffle.files import NamesFile
from p2p_arena.store.logos import LogoError, load_logo, looks_like_picture
from p2p_arena.ui.parts.dialog import Answer, Dialog
from p2p_arena.ui.screen import Screen
from p2p_arena.ui.screens.chooser import FileChooser
from p2p_arena.ui.screens.party.roulette.editor import Editor
from p2p_arena.ui.screens.party.roulette.import_dialog import ImportDialog
from p2p_arena.ui.screens.party.roulette.selection import Selection
from p2p_arena.ui.shell import Shell
from p2p_arena.ui.wording import counted

Ask = Callable[[Screen | None], None]
"""Opens a dialog, or closes it."""

_LIST_SUFFIXES = (".txt", ".csv", ".tsv", ".md", ".xlsx", ".xls", ".ods", "")
_LOGO_SUFFIXES = (".png", ".jpg", ".jpeg")


class FileImport:
    def __init__(self, shell: Shell, editor: Editor, ask: Ask) -> None:
        self._shell, self._editor, self._ask = shell, editor, ask
        self._dismiss = partial(ask, None)
        self._folder = Path.home()

    def choose_names(self) -> None:
        self._choose("Load names", _LIST_SUFFIXES, self._load_names)

    def choose_logo(self) -> None:
        self._choose("Choose a logo", _LOGO_SUFFIXES, self._load_logo)

    def take_file(self, path: Path) -> None:
        (self._load_logo if looks_like_picture(path) else self._load_names)(path)

    def take_text(self, text: str) -> bool:
        """Whether it could be read."""
        try:
            selection = Selection(NamesFile(text))
        except NamesError as error:
            self._refuse("Cannot add these names", str(error))
            return False
        if not selection.is_plain:
            self._review("Pasted names", selection)
            return True
        if problem := selection.reading.problem:
            self._refuse("Cannot add these names", str(problem))
            return False
        if added := self.add(selection.reading.entrants):
            self._tell_notes(selection)
        return added

    def add(self, entrants: Entrants) -> bool:
        return self.replace(self._editor.lineup.entrants + entrants)

    def replace(self, entrants: Entrants) -> bool:
        try:
            check_size(entrants)
        except ListError as error:
            self._refuse("The list is full", str(error))
            return False
        self._editor.set_entrants(entrants)
        return True

    def clear(self) -> None:
        def confirm() -> None:
            self._dismiss()
            self._editor.set_entrants(())

        cost = f"This removes {counted(len(self._editor.lineup.tickets), 'name')}."
        answers = [Answer("Keep them", self._dismiss), Answer("Clear", confirm, "danger")]
        self._ask(Dialog(self._shell, "Clear the list?", cost, answers, self._dismiss))

    def _choose(self, title: str, suffixes: tuple[str, ...], load: Callable[[Path], None]) -> None:
        def chosen(path: Path) -> None:
            self._folder = path.parent
            self._dismiss()
            load(path)

        self._ask(FileChooser(self._shell, title, self._folder, suffixes, chosen, self._dismiss))

    def _load_logo(self, path: Path) -> None:
        try:
            self._editor.set_picture(load_logo(path))
        except LogoError as error:
            self._refuse("Cannot use this logo", f"{isolated(plain(path.name))}: {error}")

    def _load_names(self, path: Path) -> None:
        name = isolated(plain(path.name))
        try:
            selection = Selection(NamesFile.at(path))
            is_plain = selection.is_plain
        except NamesError as error:
            self._refuse("Cannot read the names", f"{name}: {error}")
            return
        present, reading = len(self._editor.lineup.tickets), selection.reading
        has_choices = not reading.problem and (reading.left_out or reading.repeats)
        if has_choices or not is_plain:
            self._review(name, selection)
        elif reading.problem:
            self._refuse("Cannot read the names", f"{name}: {reading.problem}")
        elif present:
            title = f"Found {counted(len(reading.entrants), 'name')}"
            has = f"The list already has {counted(present, 'name')}."
            answers = [*self._answers(selection), Answer("Cancel", self._dismiss)]
            self._ask(Dialog(self._shell, title, has, answers, self._dismiss))
            self._tell_notes(selection)
        elif self.add(reading.entrants):
            self._tell_notes(selection)

    def _review(self, name: str, selection: Selection) -> None:
        answers = self._answers(selection)
        self._ask(ImportDialog(self._shell, name, selection, answers, self._dismiss))

    def _answers(self, selection: Selection) -> list[Answer]:
        def then(take: Callable[[Entrants], object]) -> None:
            self._dismiss()
            take(selection.reading.entrants)

        add = Answer("Add them", partial(then, self.add), "primary")
        replace = Answer("Replace the list", partial(then, self.replace))
        return [add, replace] if self._editor.lineup.entrants else [add]

    def _tell_notes(self, selection: Selection) -> None:
        if notes := selection.reading.notes:
            self._shell.toast(" ".join(notes))

    def _refuse(self, title: str, why: str) -> None:
        start = why if ": " in why else why[:1].upper() + why[1:]
        answers = [Answer("OK", self._dismiss, "primary")]
        message = f"{start}. Nothing has changed."
        self._ask(Dialog(self._shell, title, message, answers, self._dismiss))
