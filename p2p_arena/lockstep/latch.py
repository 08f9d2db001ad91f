"""An input word that changes at any time and is read once a tick."""


class Latch:
    """A key that goes down and up between two ticks is still down for the next one."""

    def __init__(self, tap_bits: int, word: int = 0) -> None:
        self._tap_bits = tap_bits
        self._word = word
        self._taps = 0

    def put(self, word: int) -> None:
        self._taps |= word & ~self._word & self._tap_bits
        self._word = word

    def take(self) -> int:
        word, self._taps = self._word | self._taps, 0
        return word
