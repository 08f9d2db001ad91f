"""Key schemes: which keys or buttons do what in a game."""

from typing import NamedTuple

from p2p_arena.party.text import isolated
from p2p_arena.ui.events import Key

_CAP_WORDS = {"UP": "↑", "DOWN": "↓", "LEFT": "←", "RIGHT": "→", "ESCAPE": "Esc"}
_CAP_WORDS |= {"LSHIFT": "Shift", "RSHIFT": "Shift", "LCTRL": "Ctrl", "RCTRL": "Ctrl"}
_CAP_WORDS |= {button: button for button in ("LB", "RB", "LT", "RT")}


class Binding(NamedTuple):
    action: str
    """As the controls help words it. Schemes use the same words for the same action."""
    keys: tuple[Key, ...]
    bits: int = 0
    """Set in the word while any of the keys is held."""
    caps: tuple[str, ...] = ()
    """What the help shows in place of the keys, such as `("LSHIFT", "LEFT")` or `("Drag",)`."""


class Scheme(NamedTuple):
    name: str
    bindings: tuple[Binding, ...]


class GameSchemes(NamedTuple):
    """The schemes that a game offers. Each controller makes its own from one of them."""

    letters: Scheme
    """It is laid out around W, A, S and D."""
    arrows: Scheme
    buttons: Scheme | None = None
    """Its keys are a gamepad's buttons."""
    others: tuple[Scheme, ...] = ()
    """These need no controller, and are for a player who is alone. The mouse's is one."""


def cap_word(key: Key) -> str:
    if len(key) == 1 or not key.isascii():
        return isolated(key)
    return _CAP_WORDS.get(key, key.replace("_", " ").capitalize())
