"""The window on Linux."""

import ctypes
import os
from contextlib import suppress
from ctypes import byref
from typing import Any

import pyglet
from pyglet.display.xlib import XlibScreen
from pyglet.libs.x11 import xlib
from pyglet.window import key
from pyglet.window.xlib import ViewEventHandler, XlibEventHandler, XlibWindow

from p2p_arena.ui.events import Key
from p2p_arena.ui.system.positions import SCAN_CODES
from p2p_arena.ui.system.window import SystemWindow, key_name

_POSITIONS = {code + 8: name for code, name in SCAN_CODES.items()}
_LAYOUT_BITS = 0b11 << 13
_MOST_TEXT_BYTES = 1024
_USUAL_DPI = 96
_INTERRUPTED = 130


def _dpi(screen: Any) -> float:
    """pyglet raises `ValueError` for one with a fraction, as desktops set at 125% and 175%."""
    with suppress(TypeError, ValueError):
        return float(xlib.XGetDefault(screen.display._display, b"Xft", b"dpi")) or _USUAL_DPI
    return _USUAL_DPI


XlibScreen.get_dpi = _dpi


class _Utf8Text(str):
    def __len__(self) -> int:
        return len(self.encode())


class X11Window(SystemWindow, XlibWindow):
    _icons: tuple[Any, ...] = ()
    _clipboard_str: str | None

    @staticmethod
    def fraction_of_the_screen() -> float:
        """With no window manager, there is no title bar or panel to leave room for."""
        display = pyglet.display.get_display()
        manager = xlib.XInternAtom(display._display, b"WM_S%d" % display.x_screen, False)
        managed = xlib.XGetSelectionOwner(display._display, manager)
        return SystemWindow.fraction_of_the_screen() if managed else 1

    def run(self) -> None:
        """Logging out closes the X server, and Xlib would end the process there and then."""

        @xlib.XIOErrorHandler
        def on_lost_server(_: object) -> int:
            self.dispatch_event("on_ending")
            os._exit(_INTERRUPTED)

        usual = xlib.XSetIOErrorHandler(on_lost_server)
        try:
            super().run()
        finally:
            xlib.XSetIOErrorHandler(usual)

    def note_activity(self) -> None:
        xlib.XResetScreenSaver(self._x_display)

    def _recreate(self, changes: Any) -> None:
        """pyglet ties accents and the clipboard to the window that it destroys for full screen."""
        if self._x_ic:
            xlib.XDestroyIC(self._x_ic)
            self._x_ic = None
        copied, self._clipboard_str = self._clipboard_str, None
        super()._recreate(changes)
        if copied:
            self.set_clipboard_text(copied)
        self.set_icon(*self._icons)
        if self._minimum_size:
            self.set_minimum_size(*self._minimum_size)

    def set_icon(self, *images: Any) -> None:
        self._icons = images
        if images:
            super().set_icon(*images)

    @XlibEventHandler(xlib.SelectionRequest)
    def _event_selection_request(self, event: Any) -> None:
        """pyglet sends as many bytes as the text has characters."""
        copied = self._clipboard_str
        self._clipboard_str = _Utf8Text(copied or "")
        super()._event_selection_request(event)
        self._clipboard_str = copied

    @ViewEventHandler
    @XlibEventHandler(xlib.KeyPress)
    @XlibEventHandler(xlib.KeyRelease)
    def _event_key_view(self, event: Any) -> None:
        """pyglet's goes by the layout, and raises `TypeError` for a key that types two letters."""
        code, modifiers = event.xkey.keycode, self._translate_modifiers(event.xkey.state)
        name = _POSITIONS.get(code) or key_name(xlib.XLookupKeysym(event.xkey, 0))
        # Under the pointer, keys come to pyglet's inner window, where no accent is composed.
        event.xany.window = self._window
        composing = xlib.XFilterEvent(event, self._window)
        if event.type == xlib.KeyRelease:
            self.dispatch_event("on_key_up", code)
            return
        # What has been composed comes as a press of no key.
        if code:
            self.dispatch_event("on_key_down", code, name, modifiers)
        if not composing and not modifiers & (key.MOD_CTRL | key.MOD_ALT):
            self.dispatch_event("on_text", self._text_of(event.xkey))

    def _text_of(self, press: Any) -> str:
        text, status = ctypes.create_string_buffer(_MOST_TEXT_BYTES + 1), ctypes.c_int()
        if not self._x_ic:
            # pyglet makes none outside a UTF-8 locale.
            xlib.XLookupString(press, text, _MOST_TEXT_BYTES, None, None)
            return text.value.decode("latin-1")
        xlib.Xutf8LookupString(self._x_ic, press, text, _MOST_TEXT_BYTES, None, byref(status))
        return text.value.decode(errors="replace")

    def printed_keys(self) -> dict[Key, str]:
        window, place, state = xlib.Window(), ctypes.c_int(), ctypes.c_uint()
        answers = (window, window, place, place, place, place, state)
        xlib.XQueryPointer(self._x_display, self._window, *map(byref, answers))
        press = xlib.XKeyEvent(
            type=xlib.KeyPress, display=self._x_display, state=state.value & _LAYOUT_BITS
        )
        printed = {}
        for press.keycode, name in _POSITIONS.items():
            printed[name] = self._text_of(press)
        return printed

    def _event_drag_enter(self, event: Any) -> None:
        try:
            super()._event_drag_enter(event)
        except TypeError:
            # A source with three types or fewer lists them in the message itself.
            files = self._xdnd_atoms["text/uri-list"]
            self._xdnd_format = files if files in event.xclient.data.l[2:5] else None

    def _event_drag_drop(self, event: Any) -> None:
        # pyglet fails at declining what is not a file.
        with suppress(TypeError):
            super()._event_drag_drop(event)
