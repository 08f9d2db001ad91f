"""How a peer's stay in its party ends, and what a peer with no player does until then."""

import math

from p2p_arena.party.entries import Quit, SetPaused, SetReady
from p2p_arena.peer import failures
from p2p_arena.peer.guest import Guest
from p2p_arena.peer.host import Host
from p2p_arena.peer.node import Node
from p2p_arena.peer.reports import Failure
from p2p_arena.sim.core import Seconds

LEAVE_TIMEOUT: Seconds = 1.5
HOST_STAYS: Seconds = 1.0
"""An unattended host lets its guests go first, or they would elect a host only to leave it."""
GIVE_UP_AFTER: Seconds = 30.0
LONGEST_TURN: Seconds = 1.0
"""Any more was spent asleep, and not in looking for the party."""


class Stay:
    def __init__(self, node: Node, now: Seconds) -> None:
        self._node = node
        self._tended_at = now
        self._adrift_for: Seconds = 0.0
        self._done_at = math.inf
        self._leave_by = math.inf
        self._parting_failure: Failure | None = None

    @property
    def leaving(self) -> bool:
        return self._leave_by < math.inf

    def leave(self, now: Seconds) -> None:
        self._leave_by = min(self._leave_by, now + LEAVE_TIMEOUT)

    def tend(self, role: Host | Guest | None, now: Seconds) -> bool:
        """True once the peer has left. One that is put out gets a failure instead."""
        node = self._node
        turn, self._tended_at = min(now - self._tended_at, LONGEST_TURN), now
        self._adrift_for = 0.0 if role and role.sealing else self._adrift_for + turn
        if node.replica.has_log and node.me in node.party.kicked:
            node.failure = failures.KICKED
            return False
        if node.replica.has_log and not self.leaving:
            if self._adrift_for > GIVE_UP_AFTER and node.member is None:
                node.failure = failures.NO_MAJORITY
            elif node.identity.unattended:
                self._act_for_a_player(role, now)
        return self.leaving and self._has_left(role, now)

    def _act_for_a_player(self, role: Host | Guest | None, now: Seconds) -> None:
        node, match = self._node, self._node.party.live_match
        if node.replica.saw_an_end:
            self._done_at = min(self._done_at, now)
            if not _has_guests(role) or now - self._done_at >= HOST_STAYS:
                self.leave(now)
        elif node.replica.unseated and match:
            self._parting_failure = failures.UNSEATED
            self.leave(now)
        elif self._adrift_for > GIVE_UP_AFTER:
            node.failure = failures.LOST
        elif node.member and not (node.member.ready or match or node.requests):
            node.requests.add(SetReady(True))
        elif match and match.paused_by and isinstance(role, Host) and role.sealing:
            present = {member.name for member in node.party.present}
            if match.paused_by not in present and not node.requests:
                node.requests.add(SetPaused(False))

    def _has_left(self, role: Host | Guest | None, now: Seconds) -> bool:
        """Stay until the log says so, or the others would wait for a peer that is not coming."""
        node = self._node
        counted = node.member is not None and node.member.presence != "left"
        if now >= self._leave_by or not (counted or _has_guests(role)):
            node.failure = self._parting_failure
            return True
        if counted and not node.requests:
            node.requests.add(Quit())
        return False


def _has_guests(role: Host | Guest | None) -> bool:
    return isinstance(role, Host) and bool(role.guests.synced)
