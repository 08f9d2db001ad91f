"""What the window of every platform adds to pyglet's."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

import pyglet
from pyglet.window import key

from p2p_arena.runtime.signals import STOP_SIGNALS
from p2p_arena.ui.events import Key

if TYPE_CHECKING:
    BaseWindow = Any
else:
    from pyglet.window import BaseWindow

USUAL_RATE = 60.0

_LIKELY_RATES = (24, 500)
_FRACTION_OF_THE_SCREEN = 0.85
"""The rest is for the title bar, and the task bar or the Dock."""
# X11 names Shift+Tab as a key of its own.
_ALIASES = {key.RETURN: "ENTER", key.NUM_ENTER: "ENTER", 0xFE20: "TAB", 0: "UNKNOWN"}


def key_name(symbol: int) -> Key:
    return _ALIASES.get(symbol) or key.symbol_string(symbol).lstrip("_")


@contextmanager
def kept_signal_handlers() -> Iterator[list[int]]:
    """Whatever the block does to them is undone. It gives the stop signals that Python handles."""
    handlers = {each: signal.getsignal(each) for each in STOP_SIGNALS}
    try:
        yield [number for number, handler in handlers.items() if callable(handler)]
    finally:
        for number, handler in handlers.items():
            if signal.getsignal(number) != handler:
                signal.signal(number, handler)


class SystemWindow(BaseWindow):
    """Each platform's window extends this one and pyglet's own. It has three more events.

    `on_key_down(code, key, modifiers)` and `on_key_up(code)` stand in for pyglet's key events,
    whose symbols follow the layout and the modifiers. A key's code stays the same while it is down.

    `on_ending()` comes when the system is about to end the process. Nothing may run after it.
    """

    _failure: BaseException | None = None
    _pace: tuple[Any, float] | None = None
    """A screen, and its frames a second."""

    @classmethod
    def opening_size(cls, width: int, height: int) -> tuple[int, int]:
        """That size at the system's scale, unless the screen is too small for it."""
        screen = pyglet.display.get_display().get_default_screen()
        room = min(screen.width / width, screen.height / height) * cls.fraction_of_the_screen()
        scale = min(cls.scale_of(screen), room)
        return round(width * scale), round(height * scale)

    @staticmethod
    def scale_of(screen: Any) -> float:
        """How many of the units that it is measured in make one of ours."""
        return float(screen.get_scale())

    @staticmethod
    def fraction_of_the_screen() -> float:
        return _FRACTION_OF_THE_SCREEN

    def printed_keys(self) -> dict[Key, str]:
        """What each key that types a character gives in the present layout, with no modifier."""
        return {}

    def note_activity(self) -> None:
        """Hold off a screen saver that `awake.py` cannot reach."""

    def is_on(self, screen: Any) -> bool:
        left, top = self.get_location()
        x, y = left + self.width / 2 - screen.x, top + self.height / 2 - screen.y
        return bool(0 <= x < screen.width and 0 <= y < screen.height)

    def current_screen(self) -> Any:
        return next(filter(self.is_on, self.display.get_screens()), self.screen)

    def fill_screen(self, full: bool) -> None:
        """pyglet would go to the screen that the window was made on."""
        self.set_fullscreen(full, self.current_screen() if full else None)
        self.switch_to()

    def run(self) -> None:
        """Draw and take events until `pyglet.app.exit`, a stop signal or an error.

        Windows and macOS call much of this from their own code, where an exception would be printed
        and lost. So errors and signals are held back until the loop has ended.
        """
        received: list[int] = []

        def watch(_: float) -> None:
            if received:
                pyglet.app.exit()

        with kept_signal_handlers() as numbers:
            for number in numbers:
                signal.signal(number, lambda number, _: received.append(number))
            self.follow_rate()
            pyglet.clock.schedule_interval(self.follow_rate, 1)
            pyglet.clock.schedule_interval(watch, 0.05)
            try:
                pyglet.app.run(None)
            finally:
                for task in (self.follow_rate, watch, self.draw):
                    pyglet.clock.unschedule(task)
        if received:
            signal.raise_signal(received[0])
        if self._failure:
            raise self._failure

    def follow_rate(self, _: float = 0) -> None:
        """Listing the screens can stall X11, so that waits until the window has left its own."""
        if self._pace and self.is_on(self._pace[0]):
            return
        screen = self.current_screen()
        # A laptop's own panel often reports none.
        rate = getattr(screen.get_mode(), "rate", None) or 0
        self._pace = screen, rate if _LIKELY_RATES[0] <= rate <= _LIKELY_RATES[1] else USUAL_RATE
        pyglet.clock.unschedule(self.draw)
        pyglet.clock.schedule_interval(self.draw, 1 / self._pace[1])

    def dispatch_event(self, *event: Any) -> None:
        if self._failure:
            return
        try:
            super().dispatch_event(*event)
        except BaseException as error:
            if not pyglet.app.event_loop.is_running:
                raise
            self._failure = error
            pyglet.app.exit()

    def on_key_press(self, symbol: int, modifiers: int) -> None:
        """For the keys that a platform's window leaves to pyglet, which would close on Escape."""
        self.dispatch_event("on_key_down", symbol, key_name(symbol), modifiers)

    def on_key_release(self, symbol: int, modifiers: int) -> None:
        self.dispatch_event("on_key_up", symbol)


for _name in ("on_key_down", "on_key_up", "on_ending"):
    SystemWindow.register_event_type(_name)
