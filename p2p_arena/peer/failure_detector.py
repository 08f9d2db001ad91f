"""Deciding that a former host is dead, so that a majority no longer needs it.

Each peer decides for itself, in two steps. A guest gives up on its host when their link closes or
is silent for `LINK_TIMEOUT` (see `Guest.lost`), and becomes an orphan. A silent host may only be
cut off, so it still counts. One whose link closed is a suspect, and is gone if its door then says
nothing for `DOOR_TIMEOUT`. That lets the last peer of two carry on.
"""

import math
from collections.abc import Collection, Iterable, Set

from p2p_arena.lockstep.window import allowing_for
from p2p_arena.party.values import PeerId
from p2p_arena.sim.core import Seconds

LINK_TIMEOUT: Seconds = 2.0
"""After this, a host no longer counts a guest's vote, and a guest gives up on its host."""
DOOR_TIMEOUT: Seconds = 0.6
SUSPICION_LIFE: Seconds = 3.0


class FailureDetector:
    """Keeps the peers that are suspected to be dead, and those that are taken to be."""

    def __init__(self) -> None:
        self._suspected_since: dict[PeerId, Seconds] = {}
        self._gone: set[PeerId] = set()
        self._woke_at = -math.inf

    @property
    def gone(self) -> Set[PeerId]:
        """The peers that do not count toward a majority, though the log still has them present."""
        return self._gone

    def woke(self, now: Seconds) -> None:
        """This machine has just come out of sleep."""
        self._woke_at = now

    def host_lost(self, host: PeerId, now: Seconds, *, link_closed: bool) -> None:
        # The host before this one stays a suspect, in case this one died before logging it as away.
        suspects = [peer for peer, at in self._suspected_since.items() if now - at < SUSPICION_LIFE]
        # A laptop wakes before its Wi-Fi does, to a closed link and a door that only seems dead.
        if link_closed and now - self._woke_at > LINK_TIMEOUT:
            suspects.append(host)
        self._suspected_since = dict.fromkeys(suspects, now)

    def became_guest(self, now: Seconds) -> None:
        """A guest asks at no door, so it can no longer tell whether a peer is still gone."""
        self._suspected_since = dict.fromkeys([*self._suspected_since, *sorted(self._gone)], now)
        self._gone.clear()

    def heard_from(self, peer: PeerId) -> None:
        self._suspected_since.pop(peer, None)
        self._gone.discard(peer)

    def check_timers(self, attached: Collection[PeerId], round_trip: Seconds, now: Seconds) -> None:
        for peer, since in list(self._suspected_since.items()):
            if peer in attached:
                del self._suspected_since[peer]
            elif now - since >= allowing_for(round_trip, DOOR_TIMEOUT):
                self._gone.add(peer)
                del self._suspected_since[peer]

    def give_up_on(self, peers: Iterable[PeerId]) -> None:
        """They are in another party now."""
        self._gone.update(peers)
