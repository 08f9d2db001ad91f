"""The keys and gamepads that the players at this computer have, and any game's schemes on them."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Literal, NamedTuple

from p2p_arena.party.model import Slot
from p2p_arena.party.text import isolated
from p2p_arena.store.preferences import Aiming, Layout
from p2p_arena.ui.events import Input, Key, KeyDown, Pad
from p2p_arena.ui.games.input_mapper import Scheme

_IJKL = {"W": "I", "A": "J", "S": "K", "D": "L", "Q": "U", "E": "O", "SPACE": "H"}
_AZERTY = {"W": "z", "A": "q", "S": "s", "D": "d", "Q": "a", "E": "e"}
_FIRE_KEYS: dict[Layout, Key] = {"arrows": "ENTER", "ijkl": _IJKL["SPACE"]}


class Device(NamedTuple):
    """What one player plays on: one of the two sets of keys, or a gamepad."""

    kind: Literal["keys", "pad"]
    number: int


DEVICES = (Device("keys", 0), Device("keys", 1), Device("pad", 0), Device("pad", 1))
"""In the order in which they go to players who have not joined on one."""


class Keys(NamedTuple):
    layouts: tuple[Layout, Layout] = ("wasd", "arrows")
    pads: int = 0
    printed: Mapping[Key, str] = MappingProxyType({})
    """What each key types in this keyboard's layout."""
    aiming: tuple[Aiming, Aiming] = ("own_keys", "own_keys")
    """For each set of keys."""
    devices: Mapping[Slot, Device] = MappingProxyType({})
    """Each player's at this computer. With none, they have those of `DEVICES`."""

    def devices_of(self, slot: Slot, players: int) -> tuple[Device, ...]:
        """A player's own, and for one on keys a gamepad that nobody has joined on."""
        every = self.devices or dict(enumerate(DEVICES[:players]))
        if slot not in every or every[slot].kind == "pad":
            return (every[slot],) if slot in every else ()
        spare = [pad for n in range(self.pads) if (pad := Device("pad", n)) not in every.values()]
        turn = sorted(each for each in every if every[each].kind == "keys").index(slot)
        return every[slot], *spare[turn : turn + 1]

    def fire_key(self, number: int) -> Key:
        return _FIRE_KEYS.get(self.layouts[number], "SPACE")

    def fired_on(self, event: Input) -> Device | None:
        """The device whose fire button that event presses."""
        if isinstance(event, Pad) and event.down and event.button == "A":
            return Device("pad", event.number)
        key = event.key if isinstance(event, KeyDown) and not event.repeat else ""
        return next((Device("keys", n) for n in (0, 1) if self.fire_key(n) == key), None)

    def name_of(self, device: Device) -> str:
        on_keys = device.kind == "keys"
        return self.title(self.layouts[device.number]) if on_keys else f"Pad {device.number + 1}"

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


DEFAULT_KEYS = Keys()


def beside(taken: Layout, wanted: Layout) -> Layout:
    """The wanted layout, unless it shares keys with the other player's."""
    if wanted == taken or {taken, wanted} == {"wasd", "azerty"}:
        return "wasd" if taken == "arrows" else "arrows"
    return wanted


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
