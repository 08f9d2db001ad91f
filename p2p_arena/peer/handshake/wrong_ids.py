"""The limit on guessing a lobby ID, at a door or on the phones' page."""

from p2p_arena.peer.rate_limit import TokenBucket
from p2p_arena.sim.core import Seconds

FREE_WRONG_IDS = 5
WRONG_IDS_PER_SECOND = 1
SOURCES_TRACKED = 1024


class WrongIds:
    """Counts them for each address that they come from."""

    def __init__(self) -> None:
        self._tries: dict[str, TokenBucket] = {}

    def may_try(self, source: str, now: Seconds) -> bool:
        return source not in self._tries or self._tries[source].has_room(now)

    def count(self, source: str, now: Seconds) -> None:
        if source not in self._tries:
            if len(self._tries) >= SOURCES_TRACKED:
                del self._tries[next(iter(self._tries))]
            self._tries[source] = TokenBucket(FREE_WRONG_IDS, WRONG_IDS_PER_SECOND, now)
        self._tries[source].spend(now)
