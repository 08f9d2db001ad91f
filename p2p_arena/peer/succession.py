"""The two cases in which a peer does not simply attach to the best one that answers.

In a handover it follows a chosen peer, the *heir*. When somebody has chosen "Continue without
them", it passes that on for a moment, takes the new ID, and then follows that peer in the same way.
"""

import math

from p2p_arena.lockstep.messages import Continuing
from p2p_arena.party.values import Door, PeerId
from p2p_arena.sim.core import Seconds


class Succession:
    """Whom this peer follows, and whether it is about to move to a new ID."""

    def __init__(self) -> None:
        self.heir: PeerId | None = None
        """It may be this peer itself."""
        self.heir_door: Door = ()
        self.continuing: Continuing | None = None
        self._follows_until = self._moves_at = math.inf

    def stands_aside(self, me: PeerId) -> bool:
        """It must not begin a term just now."""
        return self.continuing is not None or self.heir not in (None, me)

    def follow(self, heir: PeerId, door: Door, until: Seconds) -> None:
        self.heir, self.heir_door, self._follows_until = heir, door, until

    def expire(self, now: Seconds, *, live: bool) -> None:
        """If the heir has not become the host in time, there is an ordinary election."""
        if live or now >= self._follows_until:
            self.follow_nobody()

    def follow_nobody(self) -> None:
        self.heir, self.heir_door, self._follows_until = None, (), math.inf

    def join_in(self, continuing: Continuing, moves_at: Seconds) -> None:
        """If two people have chosen it at once, everybody goes with the same one."""
        if self.continuing is None or continuing < self.continuing:
            self.continuing, self._moves_at = continuing, moves_at

    def due_move(self, now: Seconds) -> Continuing | None:
        """It is given once, when it is time to take the new ID."""
        if now < self._moves_at:
            return None
        continuing, self.continuing, self._moves_at = self.continuing, None, math.inf
        return continuing
