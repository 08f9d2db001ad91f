"""A phone's touches, which change at any time and become an input word once a tick."""

from typing import Any

from msgspec.structs import replace

from p2p_arena.games.touch import ButtonId, Touch, TouchControls


class PhoneLatch:
    """Holds the latest touch. A button that was tapped between ticks lasts one tick."""

    def __init__(self, controls: TouchControls[Any]) -> None:
        self._controls = controls
        self._touch = Touch()
        self._taps: frozenset[ButtonId] = frozenset()

    def put(self, touch: Touch) -> None:
        self._taps |= touch.held - self._touch.held
        self._touch = touch

    def take(self, view: object) -> int:
        touch = replace(self._touch, held=self._touch.held | self._taps)
        self._taps = frozenset()
        return int(self._controls.word(view, touch))
