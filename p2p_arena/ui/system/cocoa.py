"""The window on macOS, where sizes and places are in points."""

import ctypes
from typing import Any

import pyglet
from pyglet.libs.darwin import cocoapy, quartzkey
from pyglet.window import key
from pyglet.window.cocoa import CocoaWindow

from p2p_arena.ui.events import Key
from p2p_arena.ui.system.positions import MAC_KEY_CODES
from p2p_arena.ui.system.window import SystemWindow, kept_signal_handlers

_COMMAND_KEYS = {key.LCOMMAND, key.RCOMMAND}
_TIMER_SECONDS = 0.001
_MOST_LETTERS = 8

# pyglet names these keys by what they type, which is nothing that it knows in many layouts.
quartzkey.keymap.update(
    {
        code: getattr(key, f"_{name}" if name.isdigit() else name)
        for code, name in MAC_KEY_CODES.items()
    }
)


class _ObserverMethods:
    """Cmd+Q and logging out end the process from within Cocoa, which runs no `finally`."""

    subclass = cocoapy.ObjCSubclass("NSObject", "P2PArenaObserver")

    @subclass.method("v@")
    def applicationWillTerminate_(self, notification: Any) -> None:  # noqa: N802
        for window in list(pyglet.app.windows):
            window.dispatch_event("on_ending")


class MacWindow(SystemWindow, CocoaWindow):
    def __init__(self, **details: Any) -> None:
        self._down: set[int] = set()
        # The first window makes pyglet's event loop, which takes SIGINT and SIGTERM for Cmd+Q.
        with kept_signal_handlers():
            super().__init__(**details)

    @staticmethod
    def scale_of(screen: Any) -> float:
        return 1

    def run(self) -> None:
        centre = cocoapy.ObjCClass("NSNotificationCenter").defaultCenter()
        observer = cocoapy.ObjCClass("P2PArenaObserver").alloc().init()
        centre.addObserver_selector_name_object_(
            observer,
            cocoapy.get_selector("applicationWillTerminate:"),
            cocoapy.CFSTR("NSApplicationWillTerminateNotification"),
            None,
        )
        # On an M1, pyglet looks for work on a timer. At the frames' own interval it just misses
        # many of them, and with no interval it spins.
        loop = pyglet.app.platform_event_loop
        loop.nsapp_start = lambda _: type(loop).nsapp_start(loop, _TIMER_SECONDS)
        try:
            super().run()
        finally:
            centre.removeObserver_(observer)

    def is_on(self, screen: Any) -> bool:
        """pyglet counts a window's place from its own screen's top, and a screen's from another."""
        # The one that pyglet keeps is freed when a display is plugged in.
        own, other = self._nswindow.screen(), screen.get_nsscreen()
        if not (own and other):
            return False
        ours, theirs = own.frame().origin, other.frame().origin
        return (ours.x, ours.y) == (theirs.x, theirs.y)

    def _center_window(self) -> None:
        """pyglet's gives Cocoa, whose rows go upward, a second screen's place counted downward."""
        if not (screen := self.screen.get_nsscreen()):
            super()._center_window()
            return
        frame = screen.frame()
        x = frame.origin.x + (frame.size.width - self._width) // 2
        y = frame.origin.y + (frame.size.height - self._height) // 2
        self._nswindow.setFrameOrigin_(cocoapy.NSPoint(x, y))

    def dispatch_event(self, *event: Any) -> None:
        """pyglet turns the wheel upside down, as it does the mouse's own movement."""
        if event[0] == "on_mouse_scroll":
            event = (*event[:-1], -event[-1])
        super().dispatch_event(*event)

    def on_key_press(self, symbol: int | None, modifiers: int) -> None:
        """pyglet passes on no repeat, so a key that is pressed twice has come up unheard."""
        if symbol in self._down:
            self.on_key_release(symbol, modifiers)
        if symbol is not None:
            self._down.add(symbol)
            super().on_key_press(symbol, modifiers)

    def on_key_release(self, symbol: int | None, modifiers: int) -> None:
        """macOS sends no release while Cmd is down, so every key comes up with Cmd."""
        released = set(self._down) if symbol in _COMMAND_KEYS else self._down & {symbol}
        self._down -= released
        for each in released:
            super().on_key_release(each, modifiers)

    def printed_keys(self) -> dict[Key, str]:
        """Quartz fills in the text of a key event as it makes one. None of them is sent."""
        quartz, printed = cocoapy.quartz, {}
        quartz.CGEventCreateKeyboardEvent.restype = ctypes.c_void_p
        for code, name in MAC_KEY_CODES.items():
            event = ctypes.c_void_p(quartz.CGEventCreateKeyboardEvent(None, code, True))
            if not event:
                continue
            length, units = ctypes.c_ulong(), (ctypes.c_uint16 * _MOST_LETTERS)()
            quartz.CGEventSetFlags(event, ctypes.c_uint64(0))
            quartz.CGEventKeyboardGetUnicodeString(
                event, ctypes.c_ulong(_MOST_LETTERS), ctypes.pointer(length), units
            )
            cocoapy.cf.CFRelease(event)
            printed[name] = bytes(units)[: 2 * length.value].decode("utf-16-le", "ignore")
        return printed
