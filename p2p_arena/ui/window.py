"""The pyglet window: it turns the system's events into a shell's, and draws the shell."""

from pathlib import Path
from time import perf_counter
from typing import Any

import pyglet
from pyglet.window import key, mouse

from p2p_arena.ui.drawing.canvas import Canvas
from p2p_arena.ui.drawing.gpu import Target
from p2p_arena.ui.drops import mend_drops
from p2p_arena.ui.events import Dropped, FocusLost, Key, KeyDown, KeyUp, Pad, Pointer, Typed, Wheel
from p2p_arena.ui.gamepads import Gamepads
from p2p_arena.ui.geometry import Point, fitted
from p2p_arena.ui.shell import Shell
from p2p_arena.ui.theme import WIDTH

CAPTION = "P2P Arena"

_REPEATING = {"LEFT", "RIGHT", "UP", "DOWN", "BACKSPACE", "DELETE", "TAB"}
_REPEAT_AFTER_SECONDS, _REPEAT_EVERY_SECONDS = 0.45, 0.05
# X11 names Shift+Tab as a key of its own.
_ALIASES = {key.RETURN: "ENTER", key.NUM_ENTER: "ENTER", 0xFE20: "TAB"}


def key_name(symbol: int) -> Key:
    return _ALIASES.get(symbol) or key.symbol_string(symbol).lstrip("_")


class SystemClipboard:
    def __init__(self, window: Any) -> None:
        self._window = window

    def get_clipboard_text(self) -> str:
        try:
            return str(self._window.get_clipboard_text())
        except UnicodeDecodeError:
            return ""

    def set_clipboard_text(self, text: str) -> None:
        self._window.set_clipboard_text(text)


class ShellWindow:
    """The `on_` methods are pyglet's events."""

    def __init__(self, window: Any, shell: Shell) -> None:
        self._window, self._shell = window, shell
        self._canvas = Canvas()
        self.gamepads = Gamepads(self._take_pad, shell.count_pads)
        self._repeating: KeyDown | Pad | None = None
        self._repeat_at = 0.0
        self._wheel = 0.0
        self._down: set[int] = set()
        mend_drops(window)
        window.push_handlers(self)

    def run(self) -> None:
        self.gamepads.watch()
        pyglet.app.run(1 / 60)

    def on_draw(self) -> None:
        shell, now = self._shell, perf_counter()
        if self._repeating and now >= self._repeat_at:
            self._repeat_at = now + _REPEAT_EVERY_SECONDS
            shell.handle(self._repeating)
        shell.update(now)
        if shell.preferences.full_screen != self._window.fullscreen:
            # The window is made anew, and hears nothing of the keys that are down now.
            self.on_deactivate()
            self._window.set_fullscreen(shell.preferences.full_screen)
            self._window.switch_to()
        self._canvas.theme = shell.theme
        with self._canvas.onto(
            Target(0, fitted(*self._window.get_framebuffer_size())), shell.theme.ground
        ):
            shell.draw(self._canvas)
        shell.frame_seconds += (perf_counter() - now - shell.frame_seconds) / 20
        caption = f"{CAPTION} - {shell.screen.title}"
        if caption != self._window.caption:
            self._window.set_caption(caption)
        if shell.quitting:
            pyglet.app.exit()

    def on_close(self) -> bool:
        self._shell.screen.ask_to_quit()
        return True

    def on_key_press(self, symbol: int, modifiers: int) -> bool:
        # AltGr arrives as Ctrl and Alt together, and types characters.
        command = bool(modifiers & key.MOD_ACCEL) and not modifiers & key.MOD_ALT
        event = KeyDown(key_name(symbol), bool(modifiers & key.MOD_SHIFT), command)
        self._down.add(symbol)
        self._repeating = event._replace(repeat=True) if event.key in _REPEATING else None
        self._repeat_at = perf_counter() + _REPEAT_AFTER_SECONDS
        if event.key == "F11":
            self._shell.prefer(full_screen=not self._shell.preferences.full_screen)
        else:
            self._shell.handle(event)
        # Handled, or pyglet closes the window on Escape.
        return True

    def on_key_release(self, symbol: int, modifiers: int) -> None:
        released = {symbol}
        if symbol not in self._down:
            # Shift changed while a digit or a sign was held, so it comes up as another symbol.
            released |= {held for held in self._down if held < 128 and not chr(held).isalpha()}
            released -= {key.SPACE} - {symbol}
        self._release(released)

    def _release(self, symbols: set[int]) -> None:
        for symbol in symbols:
            if isinstance(self._repeating, KeyDown) and self._repeating.key == key_name(symbol):
                self._repeating = None
            self._shell.handle(KeyUp(key_name(symbol)))
        # On X11, pyglet would take the next press of a key that it still holds for a repeat.
        getattr(self._window, "pressed_keys", set()).difference_update(symbols)
        self._down -= symbols

    def _take_pad(self, event: Pad) -> None:
        if event.down:
            self._repeating = event._replace(repeat=True) if event.button in _REPEATING else None
            self._repeat_at = perf_counter() + _REPEAT_AFTER_SECONDS
        elif self._repeating == event._replace(down=True, repeat=True):
            self._repeating = None
        self._shell.handle(event)

    def on_text(self, text: str) -> None:
        self._shell.handle(Typed(text))

    def on_file_drop(self, x: int, y: int, paths: list[str]) -> None:
        if paths:
            self._shell.handle(Dropped(tuple(map(Path, paths))))

    def on_deactivate(self) -> None:
        self._release(set(self._down))
        self._shell.handle(FocusLost())

    def on_mouse_motion(self, x: float, y: float, *_: float) -> None:
        self._shell.handle(Pointer("move", *self._on_canvas(x, y)))

    on_mouse_drag = on_mouse_motion

    def on_mouse_press(self, x: float, y: float, button: int, modifiers: int) -> None:
        if button == mouse.LEFT:
            self._shell.handle(Pointer("press", *self._on_canvas(x, y)))

    def on_mouse_release(self, x: float, y: float, button: int, modifiers: int) -> None:
        if button == mouse.LEFT:
            self._shell.handle(Pointer("release", *self._on_canvas(x, y)))

    def on_mouse_scroll(self, x: float, y: float, across: float, up: float) -> None:
        # A touchpad scrolls by fractions of a row.
        self._wheel -= up
        rows = int(self._wheel)
        self._wheel -= rows
        self._shell.handle(Wheel(*self._on_canvas(x, y), rows))

    def _on_canvas(self, x: float, y: float) -> Point:
        area = fitted(self._window.width, self._window.height)
        return (x - area.x) * WIDTH / area.width, (area.bottom - y) * WIDTH / area.width
