"""The keyboard as two controllers, and the layouts that each half can have."""

from collections.abc import Callable, Mapping
from types import MappingProxyType
from typing import NamedTuple

from p2p_arena.party.text import isolated
from p2p_arena.store.preferences import Aiming, Layout
from p2p_arena.ui.controllers.controller import REACTIONS, Action, Controller, Press
from p2p_arena.ui.controllers.schemes import GameSchemes, Scheme, cap_word
from p2p_arena.ui.events import Input, Key, KeyDown, KeyUp

_IJKL = {"W": "I", "A": "J", "S": "K", "D": "L", "Q": "U", "E": "O", "SPACE": "H"}
_AZERTY = {"W": "z", "A": "q", "S": "s", "D": "d", "Q": "a", "E": "e"}
_ARROW_KEYS = {"A": "LEFT", "D": "RIGHT", "SPACE": "ENTER"}
_UNMODIFIED: dict[Action, tuple[Key, ...]] = {
    Action.TAKE_SEAT: ("ENTER", "SPACE"),
    Action.SAVE_CLIP: ("C",),
    Action.FIND_ME: ("F",),
    **{action: (str(number),) for number, action in enumerate(REACTIONS, 1)},
}
"""Both halves have these, which do not count with Shift or Ctrl."""


class Keys(NamedTuple):
    """How the keyboard is set up."""

    layouts: tuple[Layout, Layout] = ("wasd", "arrows")
    printed: Mapping[Key, str] = MappingProxyType({})
    """What each key types in this keyboard's layout."""
    aiming: tuple[Aiming, Aiming] = ("own_keys", "own_keys")
    """For each half."""

    def label(self, key: Key) -> str:
        """What is on a letter's key. A digit is on its key in every layout, if only with Shift."""
        typed = self.printed.get(key, "").strip() if len(key) == 1 and key.isalpha() else ""
        return (typed.upper() if len(typed.upper()) == 1 else typed) or key

    def title(self, layout: Layout) -> str:
        if layout in {"wasd", "ijkl"}:
            labels = [*map(self.label, layout.upper())]
            # Right-to-left letters would be joined into a word.
            return ("" if "".join(labels).isascii() else " ").join(map(isolated, labels))
        return "Arrows" if layout == "arrows" else "ZQSD (AZERTY)"

    def moves(self, layout: Layout) -> dict[Key, Key]:
        """`azerty` is the keys with those letters on them, wherever they are."""
        if layout != "azerty":
            return _IJKL if layout == "ijkl" else {}
        places = {letter: key for key, letter in self.printed.items()}
        known = places.keys() >= {*_AZERTY.values()}
        return {key: places[letter] for key, letter in _AZERTY.items()} if known else {}

    def laid_out(self, layout: Layout, letters: Scheme, arrows: Scheme) -> Scheme:
        """A game gives its scheme around W, A, S and D, and the other letter layouts follow."""
        if layout == "arrows":
            return arrows
        moves = self.moves(layout)
        bindings = (
            binding._replace(
                keys=tuple(moves.get(key, key) for key in binding.keys),
                caps=tuple(self.label(moves.get(cap, cap)) for cap in binding.caps or binding.keys),
            )
            for binding in letters.bindings
        )
        return Scheme(letters.name if layout == "wasd" else layout, tuple(bindings))


class KeyboardHalf(Controller):
    """Every key reaches both halves, and a game's schemes say which half acts on it."""

    def __init__(self, number: int, keys: Callable[[], Keys]) -> None:
        self._number, self._keys = number, keys

    @property
    def _layout(self) -> Layout:
        return self._keys().layouts[self._number]

    @property
    def id(self) -> str:
        return f"keys {self._number}"

    @property
    def name(self) -> str:
        return self._keys().title(self._layout)

    @property
    def buttons(self) -> Mapping[Action, tuple[str, ...]]:
        moves = _ARROW_KEYS if self._layout == "arrows" else self._keys().moves(self._layout)
        left, right, fire = ((moves.get(key, key),) for key in ("A", "D", "SPACE"))
        return _UNMODIFIED | {
            Action.JOIN: fire,
            Action.LEFT: left,
            Action.RIGHT: right,
            Action.CONFIRM: fire,
            Action.PAUSE: ("ESCAPE",),
            Action.SHOW_DETAILS: ("F3",),
        }

    @property
    def aiming(self) -> tuple[int, Aiming]:
        return self._number, self._keys().aiming[self._number]

    def press(self, event: Input) -> Press | None:
        if isinstance(event, KeyDown):
            return Press(event.key, True, event.repeat)
        return Press(event.key, False, False) if isinstance(event, KeyUp) else None

    def asks_for(self, event: Input, action: Action) -> bool:
        modified = isinstance(event, KeyDown) and (event.shift or event.command)
        return not (modified and action in _UNMODIFIED) and super().asks_for(event, action)

    def prompt(self, action: Action) -> str:
        return cap_word(self._keys().label(self.buttons[action][0]))

    def key_for(self, button: str) -> Key:
        return button

    def scheme(self, game: GameSchemes) -> Scheme:
        return self._keys().laid_out(self._layout, game.letters, game.arrows)


def beside(taken: Layout, wanted: Layout) -> Layout:
    """The wanted layout, unless it shares keys with the other player's."""
    if wanted == taken or {taken, wanted} == {"wasd", "azerty"}:
        return "wasd" if taken == "arrows" else "arrows"
    return wanted
