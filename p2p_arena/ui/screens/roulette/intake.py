"""Names and logos that come from outside: pasted, dropped or chosen. A failure changes nothing."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from p2p_arena.games.lineup import MAX_ENTRANTS, Entrants
from p2p_arena.party.text import isolated, plain
from p2p_arena.store.logos import LogoError, load_logo, looks_like_picture
from p2p_arena.store.names.reading import Choice, NamesError, Reading, read_names, read_names_file
from p2p_arena.ui.parts.dialog import Answer, Dialog
from p2p_arena.ui.screen import Screen
from p2p_arena.ui.screens.chooser import FileChooser
from p2p_arena.ui.screens.roulette.columns import ColumnDialog
from p2p_arena.ui.screens.roulette.editor import Editor
from p2p_arena.ui.shell import Shell
from p2p_arena.ui.wording import counted

Ask = Callable[[Screen | None], None]
"""Opens a dialog, or closes it."""

_LIST_SUFFIXES = (".txt", ".csv", ".tsv", ".md", "")
_LOGO_SUFFIXES = (".png", ".jpg", ".jpeg")


class Intake:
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
            return self._settle(read_names(text), self.add)
        except NamesError as error:
            self._refuse("Cannot add these names", str(error))
            return False

    def add(self, entrants: Entrants) -> bool:
        together = self._editor.lineup.entrants + entrants
        if len(together) > MAX_ENTRANTS:
            why = f"that would make {len(together)} names, and the limit is {MAX_ENTRANTS}"
            self._refuse("The list is full", why)
            return False
        self._editor.set_entrants(together)
        return True

    def clear(self) -> None:
        def confirm() -> None:
            self._dismiss()
            self._editor.set_entrants(())

        cost = f"This removes {counted(len(self._editor.lineup.entrants), 'name')}."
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
        try:
            self._settle(read_names_file(path), self._add_or_replace)
        except NamesError as error:
            self._refuse("Cannot read the names", f"{isolated(plain(path.name))}: {error}")

    def _settle(self, reading: Reading, take: Callable[[Entrants], bool]) -> bool:
        def pick(choice: Choice) -> bool:
            self._dismiss()
            try:
                taken = take(choice.entrants())
            except NamesError as error:
                self._refuse("Cannot read the names", str(error))
                return False
            if taken and choice.notes:
                self._shell.toast(" ".join(choice.notes))
            return taken

        if not reading.doubt:
            return pick(reading.choices[0])
        self._ask(ColumnDialog(self._shell, reading, pick, self._dismiss))
        return True

    def _add_or_replace(self, entrants: Entrants) -> bool:
        present = len(self._editor.lineup.entrants)
        if not present:
            return self.add(entrants)

        def then(take: Callable[[Entrants], object]) -> None:
            self._dismiss()
            take(entrants)

        answers = [
            Answer("Add them", partial(then, self.add), "primary"),
            Answer("Replace the list", partial(then, self._editor.set_entrants)),
            Answer("Cancel", self._dismiss),
        ]
        title, has = (
            f"Found {counted(len(entrants), 'name')}",
            f"The list already has {counted(present, 'name')}.",
        )
        self._ask(Dialog(self._shell, title, has, answers, self._dismiss))
        return True

    def _refuse(self, title: str, why: str) -> None:
        start = why if ": " in why else why[:1].upper() + why[1:]
        answers = [Answer("OK", self._dismiss, "primary")]
        message = f"{start}. Nothing has changed."
        self._ask(Dialog(self._shell, title, message, answers, self._dismiss))
