"""The strangers who want to enter a locked lobby. They get nothing of the log while they wait."""

from collections.abc import Callable

from p2p_arena.lockstep.messages import Attach, Refused
from p2p_arena.party.entries import Change
from p2p_arena.party.roster.lock import admits_peer
from p2p_arena.party.roster.requests import Applied, Withdrew
from p2p_arena.party.roster.types import MAX_PEERS_APPLYING, Applicant
from p2p_arena.party.text import plain
from p2p_arena.party.values import PeerId
from p2p_arena.peer.context import Context
from p2p_arena.peer.roles import Role
from p2p_arena.sim.core import Seconds

FORGET_AFTER: Seconds = 4.0
"""A stranger asks again twice a second, for as long as it waits."""


class Applicants:
    """Turns strangers away for now, and keeps the log's list of them up to date."""

    def __init__(self, context: Context, log: Callable[[Change, Seconds], None]) -> None:
        self._context = context
        self._log = log
        self._asked: dict[PeerId, tuple[str, Seconds]] = {}

    def refusal(self, attach: Attach, now: Seconds) -> Refused | None:
        context, roster = self._context, self._context.party.roster
        if admits_peer(roster, attach.peer):
            return None
        # An orphan's roster may be stale, so only the host says no.
        if context.roles.role is not Role.HOST:
            return Refused("wait")
        applicant = roster.applicant(attach.peer)
        if context.identity.unattended or (applicant and applicant.answer is False):
            return Refused("locked")
        if attach.peer in self._asked or len(self._asked) < MAX_PEERS_APPLYING:
            self._asked[attach.peer] = plain(attach.name), now
        return Refused("wait")

    def keep_list(self, since: Seconds, now: Seconds) -> None:
        """Log who has begun to wait, and who has given up. No silence counts before `since`."""
        roster = self._context.party.roster
        self._asked = {
            peer: (name, at)
            for peer, (name, at) in self._asked.items()
            if now - at < FORGET_AFTER and roster.locked and not roster.member(peer)
        }
        for applicant in roster.applicants:
            silent = applicant.peer not in self._asked and now - since >= FORGET_AFTER
            if (silent and not applicant.person) or (
                applicant.person and applicant.peer not in roster.voters.peers
            ):
                self._log(Withdrew(applicant.peer), now)
        for peer, (name, _) in self._asked.items():
            if not roster.applicant(peer):
                self._log(Applied(Applicant(peer, name)), now)
