"""Turns one player's keys and mouse into an input word."""

from collections.abc import Sequence
from typing import Generic

from p2p_arena.games.game import View
from p2p_arena.store.preferences import Aiming
from p2p_arena.ui.controllers.schemes import Binding, Scheme
from p2p_arena.ui.events import Key, Pointer
from p2p_arena.ui.games.scene import Scene


class InputMapper(Generic[View]):
    """Held keys set their bindings' bits. A game with aiming or a mouse scheme extends it.

    `word` is read after every event and on every frame, so it must be safe to repeat.
    """

    def __init__(self, seat: int, schemes: Sequence[Scheme]) -> None:
        self.seat = seat
        self.schemes = tuple(schemes)
        """All of them work at once."""
        self.held: set[Key] = set()
        self.dragging: Pointer | None = None
        """Where the mouse is, while its button is down."""
        self.aiming: tuple[int, Aiming] | None = None
        """In a game with a choice of them: the scheme last picked, for that set of keys."""

    def press(self, key: Key, scene: Scene[View]) -> None:
        self.held.add(key)

    def release(self, key: Key, scene: Scene[View]) -> None:
        self.held.discard(key)

    def point(self, pointer: Pointer, scene: Scene[View]) -> None:
        """Only the first player at a keyboard has the mouse."""
        down = pointer.change == "press" or (pointer.change == "move" and self.dragging)
        self.dragging = pointer if down else None

    def release_all(self) -> None:
        self.held.clear()
        self.dragging = None

    def active(self) -> list[Binding]:
        bindings = (binding for scheme in self.schemes for binding in scheme.bindings)
        return [binding for binding in bindings if not self.held.isdisjoint(binding.keys)]

    def word(self, scene: Scene[View]) -> int:
        word = 0
        for binding in self.active():
            word |= binding.bits
        return word
