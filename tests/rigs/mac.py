"""A Mac, as far as `ui/system/cocoa.py` meets one. Each fake follows pyglet 2.1's own source."""

import ast
import ctypes
import importlib
import runpy
import signal
import sys
from pathlib import Path
from types import SimpleNamespace as Fake

import pyglet
from pyglet.window import BaseWindow

PYGLET = Path(pyglet.__file__).parent
MODULE = "p2p_arena.ui.system.cocoa"


def screen(x, y, width, height, scale=2, rate=0, cocoa_y=None):
    """pyglet's `y` goes down from the first screen's top, and Cocoa's up from its bottom."""
    origin = Fake(x=x, y=y if cocoa_y is None else cocoa_y)
    frame = Fake(origin=origin, size=Fake(width=width, height=height))
    return Fake(
        x=x,
        y=y,
        width=width,
        height=height,
        get_scale=lambda: scale,
        get_mode=lambda: Fake(rate=rate),
        get_nsscreen=lambda: Fake(frame=lambda: frame),
    )


def from_source(path, function, **names):
    """One of pyglet's own functions, out of a module that only a Mac can import."""
    tree = ast.parse((PYGLET / path).read_text("utf-8"))
    source = next(ast.unparse(n) for n in ast.walk(tree) if getattr(n, "name", "") == function)
    exec(f"from __future__ import annotations\n{source}", names)
    return names[function]


class Mac:
    def __init__(self, monkeypatch, *screens):
        self.screens, self.on, self.layout = screens, screens[0], {}
        self.observers, self.timer, self.origin = {}, None, None
        self.display = Fake(get_screens=lambda: screens, get_default_screen=lambda: screens[0])
        quartzkey = Fake(**runpy.run_path(str(PYGLET / "libs/darwin/quartzkey.py")))
        cocoapy = self._cocoapy()
        self._symbol = from_source(
            "window/cocoa/pyglet_view.py", "getSymbol", **vars(quartzkey), cocoapy=cocoapy
        )
        darwin = Fake(cocoapy=cocoapy, quartzkey=quartzkey)
        monkeypatch.setitem(sys.modules, "pyglet.libs.darwin", darwin)
        monkeypatch.setitem(sys.modules, "pyglet.window.cocoa", Fake(CocoaWindow=self._window()))
        # Until then, pyglet has stand-ins for its modules.
        app, display = map(importlib.import_module, ("pyglet.app", "pyglet.display"))
        monkeypatch.setattr(display, "get_display", lambda: self.display)
        monkeypatch.setattr(app, "platform_event_loop", self._loop())
        monkeypatch.setattr(app, "windows", set())
        self.Window = importlib.import_module(MODULE).MacWindow
        del sys.modules[MODULE]

    def key(self, window, code, *, down=True, modifiers=0):
        event = Fake(
            keyCode=lambda: code, charactersIgnoringModifiers=lambda: self.layout.get(code)
        )
        name = "on_key_press" if down else "on_key_release"
        window.dispatch_event(name, self._symbol(event), modifiers)

    def scroll(self, window, up):
        """Cocoa's `deltaY` is positive upward."""
        delta = from_source("window/cocoa/pyglet_view.py", "getMouseDelta")
        window.dispatch_event("on_mouse_scroll", 0, 0, *delta(Fake(deltaX=int, deltaY=lambda: up)))

    def terminate(self):
        """What `NSApplication` does for Cmd+Q and for logging out, before it calls `exit`."""
        observer, selector = self.observers["NSApplicationWillTerminateNotification"]
        getattr(observer, selector.replace(":", "_"))(None)

    def _cocoapy(self):
        methods, mac = {}, self

        def method(encoding):
            return lambda function: methods.setdefault(function.__name__, function)

        class Centre:
            def addObserver_selector_name_object_(self, observer, selector, name, sender):  # noqa: N802
                mac.observers[name] = observer, selector

            def removeObserver_(self, observer):  # noqa: N802
                mac.observers.clear()

        def create_event(source, code, down):
            return code + 1

        def get_text(event, most, length, units):
            text = self.layout.get(event.value - 1, "").encode("utf-16-le")
            ctypes.memmove(units, text, len(text))
            length.contents.value = len(text) // 2

        classes = {
            "NSNotificationCenter": Fake(defaultCenter=Centre),
            "P2PArenaObserver": Fake(alloc=lambda: Fake(init=type("Observer", (), methods))),
        }
        return Fake(
            ObjCSubclass=lambda parent, name: Fake(method=method),
            ObjCClass=classes.__getitem__,
            get_selector=str,
            CFSTR=str,
            cfstring_to_string=lambda text: text,
            NSPoint=lambda x, y: (x, y),
            cf=Fake(CFRelease=lambda event: None),
            quartz=Fake(
                CGEventCreateKeyboardEvent=create_event,
                CGEventSetFlags=lambda event, flags: None,
                CGEventKeyboardGetUnicodeString=get_text,
            ),
        )

    def _loop(self):
        mac = self

        class Loop:
            def nsapp_start(self, interval):
                mac.timer = interval

            def notify(self):
                pass

        return Loop()

    def _window(self):
        mac = self

        class CocoaWindow(BaseWindow):
            _enable_event_queue = False

            def __init__(self, width, height):
                self._width, self._height = width, height
                self._display, self._screen = mac.display, mac.screens[0]
                self._nswindow = Fake(
                    screen=lambda: mac.on.get_nsscreen(),
                    setFrameOrigin_=lambda point: setattr(mac, "origin", point),
                )
                for each in mac.screens:
                    each.display = mac.display
                pyglet.app.windows.add(self)
                for number in (signal.SIGINT, signal.SIGTERM):
                    signal.signal(number, lambda *_: mac.terminate())

            def __del__(self):
                pass

            def _recreate(self, changes):
                self._center_window()

            def get_location(self):
                return 0, 0

            def switch_to(self):
                pass

        return CocoaWindow
