"""The keys and gamepads that the players at this computer have, and any game's schemes on them."""

from typing import NamedTuple

from p2p_arena.store.preferences import Layout
from p2p_arena.ui.events import Key
from p2p_arena.ui.games.controller import Scheme

LAYOUT_TITLES: dict[Layout, str] = {
    "wasd": "WASD",
    "azerty": "ZQSD (AZERTY)",
    "ijkl": "IJKL",
    "arrows": "Arrows",
}

_MOVED: dict[Layout, dict[Key, Key]] = {
    "azerty": {"W": "Z", "A": "Q", "Q": "A"},
    "ijkl": {"W": "I", "A": "J", "S": "K", "D": "L", "Q": "U", "E": "O", "SPACE": "H"},
}
# Without Shift, AZERTY's digit keys give signs. pyglet has no name for the é on the second.
_AZERTY_DIGITS = {"1": "AMPERSAND", "2": "user_key(b)", "3": "DOUBLEQUOTE", "4": "APOSTROPHE"}


class Keys(NamedTuple):
    layouts: tuple[Layout, Layout] = ("wasd", "arrows")
    pads: int = 0


DEFAULT_KEYS = Keys()


def beside(taken: Layout, wanted: Layout) -> Layout:
    """The wanted layout, unless it shares keys with the other player's."""
    if wanted == taken or {taken, wanted} == {"wasd", "azerty"}:
        return "wasd" if taken == "arrows" else "arrows"
    return wanted


def laid_out(layout: Layout, letters: Scheme, arrows: Scheme) -> Scheme:
    """A game gives its scheme around W, A, S and D, and the other letter layouts follow from it."""
    if layout not in _MOVED:
        return arrows if layout == "arrows" else letters
    moved, also = _MOVED[layout], _AZERTY_DIGITS if layout == "azerty" else {}
    bindings = (
        binding._replace(
            keys=(
                *(moved.get(key, key) for key in binding.keys),
                *(also[key] for key in binding.keys if key in also),
            ),
            caps=tuple(moved.get(cap, cap) for cap in binding.caps),
        )
        for binding in letters.bindings
    )
    return Scheme(layout, tuple(bindings))


def pad_key(player: int, button: str) -> Key:
    return f"PAD{player}_{button}"


def on_pad(player: int, scheme: Scheme) -> Scheme:
    """From a scheme whose keys are a gamepad's buttons."""
    bindings = (
        binding._replace(
            keys=tuple(pad_key(player, button) for button in binding.keys),
            caps=binding.caps or binding.keys,
        )
        for binding in scheme.bindings
    )
    return scheme._replace(bindings=tuple(bindings))
