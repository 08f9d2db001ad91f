"""What every kind of controller has, and the actions that any of them can ask for."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from enum import Enum, auto
from typing import ClassVar, NamedTuple

from p2p_arena.store.preferences import Aiming
from p2p_arena.ui.controllers.schemes import GameSchemes, Scheme, cap_word
from p2p_arena.ui.events import ControllerButton, Input, Key


class Action(Enum):
    """What a player asks for, apart from a game's input word. One button may stand for several."""

    JOIN = auto()
    LEAVE = auto()
    LEFT = auto()
    RIGHT = auto()
    CONFIRM = auto()
    TAKE_SEAT = auto()
    REACT_1 = auto()
    REACT_2 = auto()
    REACT_3 = auto()
    REACT_4 = auto()
    PAUSE = auto()
    SHOW_DETAILS = auto()
    SAVE_CLIP = auto()
    FIND_ME = auto()


REACTIONS = (Action.REACT_1, Action.REACT_2, Action.REACT_3, Action.REACT_4)
_REPEATING = (Action.LEFT, Action.RIGHT)


class Press(NamedTuple):
    """One of a controller's buttons going down or coming up."""

    button: str
    down: bool
    repeat: bool


class Controller(ABC):
    """What one player plays on. A kind needs only its `id`, its `name` and its `buttons`."""

    works_menus: ClassVar[bool] = True
    """If it does not, it acts only for its own slot, and never moves a screen's focus."""

    @property
    @abstractmethod
    def id(self) -> str:
        """Its events carry this. No two controllers have the same."""

    @property
    @abstractmethod
    def name(self) -> str:
        """The lobby shows this under its player."""

    @property
    @abstractmethod
    def buttons(self) -> Mapping[Action, tuple[str, ...]]:
        """The buttons for each action that it has. A prompt names the first."""

    @property
    def aiming(self) -> tuple[int, Aiming] | None:
        """If it has a choice of ways to aim: the number of that preference, and its value."""
        return None

    def press(self, event: Input) -> Press | None:
        """It gives None for an event that is not this controller's."""
        if isinstance(event, ControllerButton) and event.controller == self.id:
            return Press(event.button, event.down, event.repeat)
        return None

    def asks_for(self, event: Input, action: Action) -> bool:
        press = self.press(event)
        if not press or not press.down or (press.repeat and action not in _REPEATING):
            return False
        return press.button in self.buttons.get(action, ())

    def prompt(self, action: Action) -> str:
        """What to press for one of its actions, such as "Enter"."""
        return cap_word(self.buttons[action][0])

    def key_for(self, button: str) -> Key:
        """What its schemes call a button, so that a gamepad's A is not the keyboard's."""
        return f"{type(self).__name__} {button}"

    def scheme(self, game: GameSchemes) -> Scheme | None:
        """How it plays that game. Unless a kind says otherwise, it has a gamepad's buttons."""
        if not game.buttons:
            return None
        bindings = (
            each._replace(keys=tuple(map(self.key_for, each.keys)), caps=each.caps or each.keys)
            for each in game.buttons.bindings
        )
        return game.buttons._replace(bindings=tuple(bindings))
