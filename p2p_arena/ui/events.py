"""What the window passes to a screen."""

from pathlib import Path
from typing import Literal, NamedTuple, TypeAlias

Key: TypeAlias = str
"""As pyglet names it, with no leading underscore: `W`, `1`, `UP`, `SPACE`, `ENTER`, `LSHIFT`.

A key that types a character is named for what a US keyboard has in its place.
"""


class KeyDown(NamedTuple):
    key: Key
    shift: bool = False
    command: bool = False
    """Ctrl, or Cmd on a Mac."""
    repeat: bool = False


class KeyUp(NamedTuple):
    key: Key


class ControllerButton(NamedTuple):
    """A button of any controller but the keyboard.

    A gamepad's left stick and its cross are `UP`, `DOWN`, `LEFT` and `RIGHT`.
    """

    controller: str
    """Its `Controller.id`."""
    button: str
    down: bool = True
    repeat: bool = False


class RawPad(NamedTuple):
    """A gamepad's control as the device counts them, whatever button it may be."""

    model: str
    source: str
    down: bool


class Typed(NamedTuple):
    text: str


class Pointer(NamedTuple):
    """The mouse on the canvas, and its left button."""

    change: Literal["press", "move", "release"]
    x: float
    y: float


class Wheel(NamedTuple):
    x: float
    y: float
    rows: int
    """Positive is down the page."""


class Dropped(NamedTuple):
    """Files that were dragged onto the window."""

    paths: tuple[Path, ...]


class FocusLost(NamedTuple):
    pass


Input: TypeAlias = (
    KeyDown | KeyUp | ControllerButton | RawPad | Typed | Pointer | Wheel | Dropped | FocusLost
)

_PAD_KEYS = {way: KeyDown(way) for way in ("UP", "DOWN", "LEFT", "RIGHT")} | {
    "A": KeyDown("ENTER"),
    "B": KeyDown("ESCAPE"),
    "START": KeyDown("ESCAPE"),
    "LB": KeyDown("TAB", shift=True),
    "RB": KeyDown("TAB"),
}


def is_button(event: Input) -> bool:
    """Whether a key went down, or another controller's button moved."""
    return isinstance(event, KeyDown | ControllerButton)


def is_click(event: Input) -> bool:
    return isinstance(event, Pointer) and event.change == "press"


def is_press(event: Input) -> bool:
    """Whether somebody used a key, a controller's button or the mouse's."""
    return is_button(event) or is_click(event)


def menu_key(pad: ControllerButton) -> KeyDown | KeyUp | None:
    """The key that does in a menu what that button does."""
    if (key := _PAD_KEYS.get(pad.button)) is None:
        return None
    return key._replace(repeat=pad.repeat) if pad.down else KeyUp(key.key)
