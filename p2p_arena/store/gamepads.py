"""The buttons that the player has named, for each model of gamepad."""

from pathlib import Path

from p2p_arena.store.versioned import Versioned, VersionedFile

FORMAT_VERSION = 1


class _Stored(Versioned, frozen=True):
    """What the file holds in format 1. It never changes."""

    mappings: dict[str, dict[str, str]]


class GamepadFile(VersionedFile[_Stored]):
    def __init__(self, folder: Path) -> None:
        super().__init__(folder / "gamepads.json", _Stored(FORMAT_VERSION, {}), "gamepad set-up")

    @property
    def mappings(self) -> dict[str, dict[str, str]]:
        """By the model's GUID, the button that each control is."""
        return self.stored.mappings

    def keep(self, model: str, buttons: dict[str, str]) -> None:
        self.update(lambda stored: _Stored(FORMAT_VERSION, stored.mappings | {model: buttons}))
