"""Gamepads: pyglet's controller events, as presses and releases of named buttons."""

import warnings
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

from p2p_arena.store.gamepads import GamepadFile
from p2p_arena.ui.controllers.gamepad import Gamepad
from p2p_arena.ui.events import ControllerButton, RawPad
from p2p_arena.ui.system.controllers import controller_manager, is_mapped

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
_HAT_WAYS = ("north", "east", "south", "west")
_HAT_POSITIONS = 8
_DIRECTINPUT_HAT_STEP = 4500


class Gamepads:
    """The `on_` methods are pyglet's events. A pad keeps its number while it is plugged in.

    One that neither pyglet nor the player has mapped has no number, and sends only `RawPad`.
    """

    def __init__(
        self,
        send: Callable[[ControllerButton | RawPad], None],
        say: Callable[[str], None],
        file: GamepadFile,
    ) -> None:
        self.send = send
        self.count = 0
        """One more than the highest number."""
        self._say, self._file = say, file
        self._numbers: dict[Any, int] = {}
        self._held: dict[Any, set[tuple[str, str]]] = {}
        """Each button with its source, as the stick and the cross press the same ones."""
        self._raw: dict[Any, set[str]] = {}
        """The controls that are down on every pad, numbered or not."""
        self._watcher: Any = None

    @property
    def unmapped(self) -> int:
        return len(self._raw) - len(self._numbers)

    def watch(self) -> None:
        # Each platform fails in its own way where there are no input devices.
        with suppress(Exception), warnings.catch_warnings(action="ignore"):
            self._watcher = controller_manager()
            self._watcher.push_handlers(
                on_connect=self.on_connect, on_disconnect=self.on_disconnect
            )
            for controller in self._watcher.get_controllers():
                self.on_connect(controller)

    def remap(self, model: str, buttons: dict[str, str]) -> None:
        """Every pad of that model follows, now and whenever it is plugged in."""
        self._file.keep(model, buttons)
        for controller in [each for each in self._raw if each.guid == model]:
            self._let_go(controller)
            self._number(controller)

    def on_connect(self, controller: Any) -> None:
        if controller in self._raw:
            return
        try:
            controller.open()
        except Exception:
            self._say("A gamepad is plugged in, but it cannot be opened")
            return
        controller.push_handlers(self)
        self._raw[controller], self._held[controller] = set(), set()
        for index, control in enumerate(controller.device.get_controls()):
            control.push_handlers(on_change=partial(self._on_control, controller, index, control))
        if is_mapped(controller) or controller.guid in self._file.mappings:
            self._number(controller)
        else:
            self._say("A gamepad of an unknown kind is connected. Set it up in Settings.")

    def on_disconnect(self, controller: Any) -> None:
        if controller in self._raw:
            self._let_go(controller)
            controller.remove_handlers(self)
            del self._raw[controller], self._held[controller]
            self._numbers.pop(controller, None)
            self.count = max(self._numbers.values(), default=-1) + 1

    def on_button_press(self, controller: Any, button: str) -> None:
        self.on_trigger_motion(controller, button, 1)

    def on_button_release(self, controller: Any, button: str) -> None:
        self.on_trigger_motion(controller, button, 0)

    def on_trigger_motion(self, controller: Any, trigger: str, value: float) -> None:
        if trigger in _BUTTONS and controller.guid not in self._file.mappings:
            self._lean(controller, trigger, _BUTTONS[trigger], value)

    def on_dpad_motion(self, controller: Any, vector: Any) -> None:
        self._steer(controller, "cross", vector)

    def on_stick_motion(self, controller: Any, stick: str, vector: Any) -> None:
        if stick == "leftstick":
            self._steer(controller, stick, vector)

    def _number(self, controller: Any) -> None:
        if controller not in self._numbers:
            free = {*range(len(self._numbers) + 1)} - {*self._numbers.values()}
            self._numbers[controller] = min(free)
            self.count = max(self._numbers.values()) + 1
            self._say(f"Gamepad {min(free) + 1} is connected")

    def _let_go(self, controller: Any) -> None:
        for source, button in list(self._held[controller]):
            self._lean(controller, source, button, 0)

    def _on_control(self, controller: Any, index: int, control: Any, value: float) -> None:
        if (held := self._raw.get(controller)) is None:
            return
        for way, amount in sorted(_ways(control, value).items(), key=lambda way: way[1]):
            source = f"{index}{way}"
            down = amount >= (_RELEASED_BELOW if source in held else _PRESSED_FROM)
            if down != (source in held):
                held ^= {source}
                if button := self._file.mappings.get(controller.guid, {}).get(source):
                    self._lean(controller, source, button, down)
                self.send(RawPad(controller.guid, source, down))

    def _steer(self, controller: Any, source: str, vector: Any) -> None:
        if controller.guid in self._file.mappings:
            return
        ways = {"LEFT": -vector.x, "RIGHT": vector.x, "UP": vector.y, "DOWN": -vector.y}
        for button, amount in sorted(ways.items(), key=lambda way: way[1]):
            self._lean(controller, source, button, amount)

    def _lean(self, controller: Any, source: str, button: str, amount: float) -> None:
        if controller not in self._numbers:
            return
        held = self._held[controller]
        was_down = any(name == button for _, name in held)
        if amount >= _PRESSED_FROM:
            held.add((source, button))
        elif amount < _RELEASED_BELOW:
            held.discard((source, button))
        if was_down != any(name == button for _, name in held):
            self.send(ControllerButton(Gamepad(self._numbers[controller]).id, button, not was_down))


def _ways(control: Any, value: float) -> dict[str, float]:
    """How far each way a button, an axis or a hat is pushed, from 0 to 1."""
    if isinstance(value, bool):
        return {"": value}
    low, high = getattr(control, "min", 0), getattr(control, "max", 0)
    if control.name == "hat":
        # It goes clockwise from the top, and at rest it is out of range.
        at = value // _DIRECTINPUT_HAT_STEP if high > _HAT_POSITIONS else value - low
        pushed = 0 <= at < _HAT_POSITIONS
        return {
            f" {way}": pushed and (at - 2 * turn + 1) % _HAT_POSITIONS <= 2
            for turn, way in enumerate(_HAT_WAYS)
        }
    lean = 2 * (value - low) / (high - low) - 1 if high > low else 0
    return {"-": -lean, "+": lean}
