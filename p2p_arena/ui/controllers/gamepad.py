"""A gamepad as a controller. `ui/gamepads.py` reads the hardware, and sends its events."""

from collections.abc import Mapping
from dataclasses import dataclass

from p2p_arena.ui.controllers.controller import Action, Controller

_BUTTONS = {
    Action.JOIN: ("A",),
    Action.LEAVE: ("B",),
    Action.LEFT: ("LEFT",),
    Action.RIGHT: ("RIGHT",),
    Action.CONFIRM: ("A",),
    Action.TAKE_SEAT: ("A",),
    Action.REACT_1: ("UP",),
    Action.REACT_2: ("RIGHT",),
    Action.REACT_3: ("DOWN",),
    Action.REACT_4: ("LEFT",),
    Action.PAUSE: ("START",),
    Action.SHOW_DETAILS: ("BACK",),
    Action.SAVE_CLIP: ("Y",),
    Action.FIND_ME: ("Y",),
}


@dataclass(frozen=True)
class Gamepad(Controller):
    """Whichever gamepad has that number, so a slot keeps it while it is unplugged."""

    number: int

    @property
    def id(self) -> str:
        return f"pad {self.number}"

    @property
    def name(self) -> str:
        return f"Pad {self.number + 1}"

    @property
    def buttons(self) -> Mapping[Action, tuple[str, ...]]:
        return _BUTTONS
