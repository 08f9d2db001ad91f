"""The keys that are down. Each comes up under the name that it went down with."""

from collections.abc import Callable

from pyglet.window import key

from p2p_arena.ui.events import Key, KeyDown, KeyUp


class Keyboard:
    def __init__(self, send: Callable[[KeyDown | KeyUp], None]) -> None:
        self.printed: dict[Key, str] = {}
        self._send = send
        self._down: dict[int, Key] = {}

    def press(self, code: int, name: Key, modifiers: int) -> None:
        """The system's own repeats are dropped."""
        if code in self._down:
            return
        # AltGr arrives as Ctrl and Alt together, and types characters.
        command = bool(modifiers & key.MOD_ACCEL) and not modifiers & key.MOD_ALT
        # A shortcut is where its letter is. A layout with no Latin letters has it in the US place.
        letter = self.printed.get(name, "")
        if command and letter.isascii() and letter.isalpha():
            name = letter.upper()
        self._down[code] = name
        self._send(KeyDown(name, bool(modifiers & key.MOD_SHIFT), command))

    def release(self, code: int) -> None:
        if name := self._down.pop(code, None):
            self._send(KeyUp(name))

    def release_all(self) -> None:
        for code in list(self._down):
            self.release(code)
