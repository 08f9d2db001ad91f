"""The controllers that are connected to this computer, and which of them was used last."""

from collections.abc import Callable

from p2p_arena.ui.controllers.controller import Action, Controller
from p2p_arena.ui.controllers.gamepad import Gamepad
from p2p_arena.ui.controllers.keyboard import KeyboardHalf, Keys
from p2p_arena.ui.events import Input, is_button, is_press


class Controllers:
    """The shell has one for as long as the window is open."""

    def __init__(self, keys: Callable[[], Keys] = Keys, pads: Callable[[], int] = int) -> None:
        """`pads` counts the gamepads. The defaults are a plain keyboard, and none."""
        self.halves = (KeyboardHalf(0, keys), KeyboardHalf(1, keys))
        self._pads = pads
        self._others: list[Controller] = []
        self.last_used: Controller = self.halves[0]
        """Of those that work the menus. The mouse counts as the keyboard's first half."""
        self.clicked_last = False
        """Whether the last press was the mouse's."""

    @property
    def gamepads(self) -> list[Controller]:
        return [Gamepad(number) for number in range(self._pads())]

    @property
    def connected(self) -> list[Controller]:
        return [*self.halves, *self.gamepads, *self._others]

    def plug_in(self, controller: Controller) -> None:
        self._others.append(controller)

    def sender_of(self, event: Input) -> Controller | None:
        """A key counts as the first half's, wherever it is."""
        return next((each for each in self.connected if each.press(event)), None)

    def is_for_menus(self, event: Input) -> bool:
        sender = self.sender_of(event)
        return sender is None or sender.works_menus

    def note(self, event: Input) -> None:
        """The shell shows it every event."""
        if is_press(event) and self.is_for_menus(event):
            self.last_used = self.sender_of(event) or self.halves[0]
            self.clicked_last = not is_button(event)

    def asking_for(self, event: Input, action: Action) -> Controller | None:
        """The controller that asks for that action with that event, if one does."""
        return next((each for each in self.connected if each.asks_for(event, action)), None)

    def is_play(self, event: Input) -> bool:
        """Whether the event is any button's but the one that pauses."""
        sender = self.sender_of(event) if is_button(event) else None
        press = sender and sender.press(event)
        return bool(sender and press and press.button not in sender.buttons.get(Action.PAUSE, ()))

    def prompt(self, action: Action) -> str:
        """What to press for it, on the controller that was used last or else on the keyboard."""
        controller = self.last_used if action in self.last_used.buttons else self.halves[0]
        return controller.prompt(action)
