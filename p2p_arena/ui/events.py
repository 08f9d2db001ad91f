"""What the window passes to a screen. Keys and the mouse are as a game's controller sees them."""

from pathlib import Path
from typing import NamedTuple, TypeAlias

from p2p_arena.ui.games.controller import Key, Pointer


class KeyDown(NamedTuple):
    key: Key
    shift: bool = False
    command: bool = False
    """Ctrl, or Cmd on a Mac."""
    repeat: bool = False


class KeyUp(NamedTuple):
    key: Key


class Pad(NamedTuple):
    """A gamepad's button. The left stick and the cross are `UP`, `DOWN`, `LEFT` and `RIGHT`."""

    number: int
    button: str
    down: bool = True
    repeat: bool = False


class Typed(NamedTuple):
    text: str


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


Input: TypeAlias = KeyDown | KeyUp | Pad | Typed | Pointer | Wheel | Dropped | FocusLost
