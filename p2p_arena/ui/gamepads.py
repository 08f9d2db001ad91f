"""Gamepads: pyglet's controller events, as presses and releases of named buttons."""

import warnings
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from p2p_arena.ui.events import Pad

_BUTTONS = {
    "a": "A",
    "b": "B",
    "x": "X",
    "y": "Y",
    "start": "START",
    "back": "BACK",
    "leftshoulder": "LB",
    "rightshoulder": "RB",
    "lefttrigger": "LT",
    "righttrigger": "RT",
}
_PRESSED_FROM, _RELEASED_BELOW = 0.5, 0.35
"""Apart, so that a stick resting near the edge does not chatter."""


class Gamepads:
    """The `on_` methods are pyglet's events. A pad keeps its number while it is plugged in."""

    def __init__(self, send: Callable[[Pad], None], count_changed: Callable[[int], None]) -> None:
        self._send, self._count_changed = send, count_changed
        self._numbers: dict[Any, int] = {}
        self._held: dict[Any, set[tuple[str, str]]] = {}
        """Each button with its source, as the stick and the cross press the same ones."""
        self._watcher: Any = None

    def watch(self) -> None:
        # Each platform fails in its own way where there are no input devices.
        with suppress(Exception), warnings.catch_warnings(action="ignore"):
            from pyglet import input as devices

            self._watcher = devices.ControllerManager()
            self._watcher.push_handlers(
                on_connect=self.on_connect, on_disconnect=self.on_disconnect
            )
            for controller in self._watcher.get_controllers():
                self.on_connect(controller)

    def on_connect(self, controller: Any) -> None:
        if controller in self._numbers:
            return
        with suppress(Exception):
            controller.open()
            controller.push_handlers(self)
            self._numbers[controller] = min(
                {*range(len(self._held) + 1)} - {*self._numbers.values()}
            )
            self._held[controller] = set()
        self._count_changed(max(self._numbers.values(), default=-1) + 1)

    def on_disconnect(self, controller: Any) -> None:
        if controller in self._numbers:
            for source, button in list(self._held[controller]):
                self._lean(controller, source, button, 0)
            controller.remove_handlers(self)
            del self._numbers[controller], self._held[controller]
            self._count_changed(max(self._numbers.values(), default=-1) + 1)

    def on_button_press(self, controller: Any, button: str) -> None:
        self.on_trigger_motion(controller, button, 1)

    def on_button_release(self, controller: Any, button: str) -> None:
        self.on_trigger_motion(controller, button, 0)

    def on_trigger_motion(self, controller: Any, trigger: str, value: float) -> None:
        if trigger in _BUTTONS:
            self._lean(controller, trigger, _BUTTONS[trigger], value)

    def on_dpad_motion(self, controller: Any, vector: Any) -> None:
        self._steer(controller, "cross", vector)

    def on_stick_motion(self, controller: Any, stick: str, vector: Any) -> None:
        if stick == "leftstick":
            self._steer(controller, stick, vector)

    def _steer(self, controller: Any, source: str, vector: Any) -> None:
        ways = {"LEFT": -vector.x, "RIGHT": vector.x, "UP": vector.y, "DOWN": -vector.y}
        for button, amount in sorted(ways.items(), key=lambda way: way[1]):
            self._lean(controller, source, button, amount)

    def _lean(self, controller: Any, source: str, button: str, amount: float) -> None:
        held = self._held[controller]
        was_down = any(name == button for _, name in held)
        if amount >= _PRESSED_FROM:
            held.add((source, button))
        elif amount < _RELEASED_BELOW:
            held.discard((source, button))
        if was_down != any(name == button for _, name in held):
            self._send(Pad(self._numbers[controller], button, down=not was_down))
