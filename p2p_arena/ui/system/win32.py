"""The window on Windows."""

import ctypes
from typing import Any

import pyglet
from pyglet import gl
from pyglet.libs.win32 import _user32, constants
from pyglet.libs.win32.winkey import keymap
from pyglet.window.win32 import Win32EventHandler, Win32Window

from p2p_arena.ui.events import Key
from p2p_arena.ui.system.positions import SCAN_CODES
from p2p_arena.ui.system.window import SystemWindow, key_name

_SCAN_CODE_AND_EXTENDED_BIT = 0x1FF
_SCAN_CODE_TO_KEY = 1
_LEAVE_DEAD_KEYS_ALONE = 4
_RIGHT_HAND = {0x11D: "RCTRL", 0x138: "RALT"}
_FIRST_HALVES = range(0xD800, 0xDC00)


class WindowsWindow(SystemWindow, Win32Window):
    _first_half = ""

    def __init__(self, **details: Any) -> None:
        # Only a context can ask for a core one, and without it pyglet settles for a legacy one.
        if not gl._shadow_window:
            pyglet.options.shadow_window = True
            gl._create_shadow_window()
        gl._shadow_window.switch_to()
        super().__init__(**details)
        # Windows puts each new window further down, and a large one would reach under the task bar.
        screen = self.screen
        self.set_location(
            screen.x + (screen.width - self.width) // 2,
            screen.y + (screen.height - self.height) // 2,
        )

    @Win32EventHandler(constants.WM_KEYDOWN)
    @Win32EventHandler(constants.WM_KEYUP)
    @Win32EventHandler(constants.WM_SYSKEYDOWN)
    @Win32EventHandler(constants.WM_SYSKEYUP)
    def _event_key(self, message: int, virtual_key: int, details: int) -> None:
        """pyglet's goes by the layout. It reads the Shift keys elsewhere, and rightly."""
        if virtual_key == constants.VK_SHIFT:
            return
        code = details >> 16 & _SCAN_CODE_AND_EXTENDED_BIT
        if message in {constants.WM_KEYUP, constants.WM_SYSKEYUP}:
            self.dispatch_event("on_key_up", code)
        else:
            name = (SCAN_CODES | _RIGHT_HAND).get(code) or key_name(keymap.get(virtual_key, 0))
            self.dispatch_event("on_key_down", code, name, self._get_modifiers(details))

    @Win32EventHandler(constants.WM_CHAR)
    def _event_char(self, message: int, unit: int, details: int) -> int:
        """An emoji comes as two messages, and pyglet would pass each half on."""
        before, self._first_half = self._first_half, chr(unit) if unit in _FIRST_HALVES else ""
        if not self._first_half:
            units = (before + chr(unit)).encode("utf-16-le", "surrogatepass")
            self.dispatch_event("on_text", units.decode("utf-16-le", "ignore"))
        return 0

    @Win32EventHandler(constants.WM_ENDSESSION)
    def _event_end_session(self, message: int, ending: int, details: int) -> int:
        """Logging out and shutting down end the process as soon as this returns."""
        if ending:
            self.dispatch_event("on_ending")
        return 0

    @Win32EventHandler(constants.WM_GETDPISCALEDSIZE)
    def _event_dpi_scaled_size(self, message: int, dpi: int, size: int) -> None:
        """Windows then rescales a window that moves to another screen. pyglet keeps its pixels."""

    @Win32EventHandler(constants.WM_ENTERSIZEMOVE)
    def _event_entersizemove(self, message: int, *details: int) -> Any:
        """With no interval of its own, pyglet's loop would draw every frame of a drag twice."""
        pyglet.app.event_loop._interval = 1
        return super()._event_entersizemove(message, *details)

    def printed_keys(self) -> dict[Key, str]:
        printed, none_down = {}, (ctypes.c_ubyte * 256)()
        for code, name in SCAN_CODES.items():
            virtual_key = _user32.MapVirtualKeyW(code, _SCAN_CODE_TO_KEY)
            text = ctypes.create_unicode_buffer(8)
            length = _user32.ToUnicode(
                virtual_key, code, none_down, text, len(text), _LEAVE_DEAD_KEYS_ALONE
            )
            # A dead key's is -1.
            printed[name] = text.value[: abs(length)]
        return printed
