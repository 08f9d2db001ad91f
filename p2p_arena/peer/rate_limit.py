"""A limit on how often something may happen."""

from p2p_arena.sim.core import Seconds


class TokenBucket:
    """Allows up to `burst` at once, and refills at `per_second`."""

    def __init__(self, burst: int, per_second: float, now: Seconds) -> None:
        self._burst = burst
        self._per_second = per_second
        self._left = float(burst)
        self._at = now

    def has_room(self, now: Seconds) -> bool:
        self._left = min(self._burst, self._left + (now - self._at) * self._per_second)
        self._at = now
        return self._left >= 1

    def spend(self, now: Seconds) -> bool:
        """False, and nothing spent, if there is no room."""
        room = self.has_room(now)
        self._left -= room
        return room
