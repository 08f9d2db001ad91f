"""Everything inside the window: the current screen, and what outlives each screen."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from threading import Thread
from typing import Any

from p2p_arena.runtime.launch import Options
from p2p_arena.sim.core import Seconds
from p2p_arena.store.bundles import is_recorded
from p2p_arena.store.preferences import PreferenceFile, Preferences
from p2p_arena.ui import sound
from p2p_arena.ui.drawing.canvas import LINE_SPACING, Canvas
from p2p_arena.ui.drawing.typeface import width_of, wrapped
from p2p_arena.ui.effects import Effects
from p2p_arena.ui.events import Dropped, Input, KeyDown, KeyUp, Pad, Pointer
from p2p_arena.ui.games.keys import Keys, beside
from p2p_arena.ui.geometry import Rect, ease_out
from p2p_arena.ui.theme import GAP, LABEL, PADDING, SCHEMES, STEP, WIDTH
from p2p_arena.ui.widgets.control import Control
from p2p_arena.ui.widgets.field import Clipboard
from p2p_arena.ui.widgets.form import Form

_TOASTS_SHOWN = 3
_TOAST_WIDTH = 720
_TOAST_TOP = 120
_TOAST_READ_SECONDS = 3
"""After this a toast gives way to a player who moves on, however long its text is."""
_MOVING_ON = (KeyDown("ENTER"), KeyDown("ESCAPE"))
_PAD_KEYS = {way: KeyDown(way) for way in ("UP", "DOWN", "LEFT", "RIGHT")} | {
    "A": KeyDown("ENTER"),
    "B": KeyDown("ESCAPE"),
    "START": KeyDown("ESCAPE"),
    "LB": KeyDown("TAB", shift=True),
    "RB": KeyDown("TAB"),
}


class Screen(ABC):
    title = ""
    """For the window's caption."""
    reads_pads = False
    """Else a gamepad's buttons come to it as the keys that work a menu."""

    def __init__(self, shell: "Shell") -> None:
        self.shell = shell
        self.form = Form(self.controls, shell.speaker.play)
        self.form.show_focus = shell.using_keys

    @property
    def top(self) -> "Screen":
        """What takes the input."""
        return self

    def controls(self) -> Sequence[Control]:
        return ()

    @abstractmethod
    def paint(self, canvas: Canvas) -> None:
        """Everything but the controls."""

    def draw(self, canvas: Canvas) -> None:
        self.paint(canvas)
        self.form.draw(canvas, self.shell.now)

    def handle(self, event: Input) -> None:
        if isinstance(event, Dropped):
            self.shell.toast(f"{event.paths[0].name} is not a replay or a desync bundle")
        elif not self.form.handle(event) and event == KeyDown("ESCAPE"):
            self.back()

    def update(self) -> None:
        """Once a frame, before it is drawn."""
        return

    def back(self) -> None:
        """Escape."""
        self.shell.go_home()

    def watch(self, path: Path) -> None:
        """A replay or a bundle was dropped on the window."""
        self.shell.go(self.shell.viewer(self.shell, path))

    def ask_to_quit(self) -> None:
        """The window's close button."""
        self.shell.quit()

    def close(self) -> None:
        """Another screen takes its place, or the window closes."""
        return


class Shell:
    """It needs no window, so tests and screenshots drive it directly."""

    def __init__(
        self,
        options: Options,
        speaker: sound.Speaker,
        clipboard: Clipboard,
        first: Callable[["Shell"], Screen],
        home: Callable[["Shell"], Screen],
        viewer: Callable[["Shell", Path], Screen],
    ) -> None:
        self.options = options
        self.speaker = speaker
        self.clipboard = clipboard
        self.pads = 0
        self._preferences = PreferenceFile(options.profile.folder)
        self._follow_preferences()
        self.now: Seconds = 0
        self.frame_seconds: Seconds = 0
        self.using_keys = True
        self.quitting = False
        self.toasts: list[tuple[str, Seconds]] = []
        """Each with its age."""
        self._home = home
        self.viewer = viewer
        self._closing: list[Thread] = []
        self.screen = first(self)

    @property
    def preferences(self) -> Preferences:
        return self._preferences.values

    @property
    def keys(self) -> Keys:
        first, second = self.preferences.first_keys, self.preferences.second_keys
        return Keys((first, beside(first, second)), self.pads)

    def prefer(self, **changes: Any) -> None:
        self._preferences.change(**changes)
        self._follow_preferences()

    def _follow_preferences(self) -> None:
        chosen = self.preferences
        self.theme = replace(SCHEMES[chosen.colours], background=chosen.background)
        self.speaker.volume = chosen.volume / 100

    def effects(self) -> Effects:
        """Heard, and as lively as the player likes."""
        return Effects(self.speaker, reduced_motion=self.preferences.reduced_motion)

    def count_pads(self, pads: int) -> None:
        if pads > self.pads:
            self.toast(f"Gamepad {pads} is connected")
        self.pads = pads

    def go(self, screen: Screen) -> None:
        self.screen.close()
        self.screen = screen
        screen.update()

    def go_home(self) -> None:
        self.go(self._home(self))

    def quit(self) -> None:
        self.quitting = True

    def toast(self, text: str) -> None:
        others = [toast for toast in self.toasts if toast[0] != text]
        self.toasts = [*others, (text, 0.0)][-_TOASTS_SHOWN:]
        self.speaker.play(sound.NOTICE)

    def close_later(self, close: Callable[[], object]) -> None:
        """For what takes too long to close between two frames. `close` waits for it."""
        self._closing = [thread for thread in self._closing if thread.is_alive()]
        self._closing.append(Thread(target=close, name="closing"))
        self._closing[-1].start()

    def finish_closing(self) -> None:
        """Before entering a party, so that the last one's goodbye cannot follow the new hello."""
        for thread in self._closing:
            thread.join()

    def close(self) -> None:
        self.screen.close()
        self.finish_closing()
        self.speaker.close()

    def handle(self, event: Input) -> None:
        if isinstance(event, Pad) and not self.screen.top.reads_pads:
            if not (key := _PAD_KEYS.get(event.button)):
                return
            event = key._replace(repeat=event.repeat) if event.down else KeyUp(key.key)
        if isinstance(event, KeyDown | Pad | Pointer):
            self.using_keys = not isinstance(event, Pointer)
        if event in _MOVING_ON or (isinstance(event, Pointer) and event.change == "press"):
            self.toasts = [toast for toast in self.toasts if toast[1] < _TOAST_READ_SECONDS]
        if isinstance(event, Dropped) and is_recorded(event.paths[0]):
            self.screen.watch(event.paths[0])
        else:
            self.screen.handle(event)

    def update(self, now: Seconds) -> None:
        passed, self.now = min(0.25, now - self.now), now
        self.toasts = [(text, age + passed) for text, age in self.toasts if age < _lifetime(text)]
        for warnings in (self.options.profile.warnings, self._preferences.warnings):
            while warnings:
                self.toast(warnings.pop(0))
        self.screen.update()

    def draw(self, canvas: Canvas) -> None:
        self.screen.draw(canvas)
        top = float(_TOAST_TOP)
        for text, age in self.toasts:
            lines = wrapped(text, LABEL, _TOAST_WIDTH)
            width = 2 * round(max(width_of(line, LABEL) for line in lines) / 2 + PADDING)
            height = round(len(lines) * LABEL.size * LINE_SPACING) + PADDING
            shown = ease_out(min(age, _lifetime(text) - age) / 0.25)
            rect = Rect((WIDTH - width) / 2, top - GAP * (1 - shown), width, height)
            with canvas.faded(shown):
                canvas.rect(rect, canvas.theme.control, radius=12, border=canvas.theme.accent)
                inner = Rect.around(*rect.centre, _TOAST_WIDTH, height - PADDING + 1)
                canvas.paragraph(text, inner, LABEL, align="centre")
            top += height + STEP


def _lifetime(text: str) -> Seconds:
    return 2.5 + len(text) / 20
