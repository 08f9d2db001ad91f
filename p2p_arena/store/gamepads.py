"""The buttons that the player has named, for each model of gamepad."""

from pathlib import Path

import msgspec

from p2p_arena.store.home import explain, set_aside, write_whole
from p2p_arena.store.versioned import NEWER, DamageError, Versioned, read_versioned

FORMAT_VERSION = 1


class _Stored(Versioned, frozen=True):
    """What the file holds in format 1. It never changes."""

    mappings: dict[str, dict[str, str]]


class GamepadFile:
    """It never raises: where the disk fails, it lives in memory and `warnings` says why."""

    def __init__(self, folder: Path) -> None:
        self.mappings: dict[str, dict[str, str]] = {}
        """By the model's GUID, the button that each control is."""
        self.warnings: list[str] = []
        self._path = folder / "gamepads.json"
        self._obstacle = ""
        try:
            self._load()
        except OSError as error:
            self._obstacle = explain(error)

    def keep(self, model: str, buttons: dict[str, str]) -> None:
        self.mappings[model] = buttons
        try:
            if self._obstacle:
                raise OSError(self._obstacle)
            write_whole(self._path, msgspec.json.encode(_Stored(FORMAT_VERSION, self.mappings)))
        except OSError as error:
            self.warnings.append(f"This will not be remembered in {self._path}: {explain(error)}.")

    def _load(self) -> None:
        if not self._path.exists():
            return
        try:
            stored = read_versioned(self._path, _Stored, FORMAT_VERSION)
        except DamageError:
            self.warnings.append(f"The damaged gamepad set-up is kept as {set_aside(self._path)}.")
        else:
            self.mappings, self._obstacle = (stored.mappings, "") if stored else ({}, NEWER)
