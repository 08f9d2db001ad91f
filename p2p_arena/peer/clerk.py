"""The host's work in the lobby: keeping the roster, and deciding what its members ask for."""

from collections.abc import Callable, Mapping

from p2p_arena.lockstep.messages import Denied, Refused, Request
from p2p_arena.party.entries import Acted, Action, Away, Change, Joined, Quit, Settled, Start
from p2p_arena.party.model import Member, PeerId
from p2p_arena.party.rules import JOIN_TIMER_SECONDS, RuleError, decide, planned_start_is_due
from p2p_arena.peer.admission import admit
from p2p_arena.peer.guest_list import REQUESTS_PER_SECOND, GuestList, Link
from p2p_arena.peer.node import Node
from p2p_arena.peer.reports import Failure, Remark
from p2p_arena.sim.core import Seconds

AWAY_AFTER: Seconds = 10.0


class Clerk:
    def __init__(
        self, node: Node, guests: GuestList, log: Callable[[Change, Seconds], None]
    ) -> None:
        self.host_has_quit = False
        self._node = node
        self._guests = guests
        self._log = log
        self._joined_at: dict[PeerId, Seconds] = {}
        self._tried_planned_start = False

    def keep_roster(self, heard: Mapping[PeerId, Seconds], since: Seconds, now: Seconds) -> None:
        """`heard` is when each guest last spoke. No silence counts from before `since`."""
        node = self._node
        for link in self._guests.synced:
            if link.attach and not link.admitted:
                verdict = admit(node.party, link.attach)
                if isinstance(verdict, Refused):
                    self._guests.close(link, verdict)
                else:
                    link.admitted = True
                    self.enrol(verdict, now)
        for member in node.party.present:
            silence = now - max(since, heard.get(member.id, since))
            if member.id in node.gone or (member.id != node.me and silence > AWAY_AFTER):
                self._log(Away(member.id), now)
            elif member.newcomer and (
                now - self._joined_at.setdefault(member.id, now) >= JOIN_TIMER_SECONDS
            ):
                self._log(Settled(member.id), now)
        present = {member.id for member in node.party.present}
        for link in self._guests.synced:
            if link.peer not in present:
                self._guests.close(link)

    def start_as_planned(self, now: Seconds) -> None:
        node = self._node
        due = planned_start_is_due(node.party)
        if due and not self._tried_planned_start:
            try:
                self._grant(node.me, node.member.serial if node.member else 0, Start(), now)
            except RuleError as error:
                # With no player to change the settings, waiting would be for ever.
                if node.identity.unattended:
                    node.failure = Failure("cannot_start", f"The match cannot start: {error}.")
                else:
                    node.emit(Remark(str(error)))
        self._tried_planned_start = due

    def enrol(self, member: Member, now: Seconds) -> None:
        if member != self._node.party.member(member.id):
            self._log(Joined(member), now)

    def take_request(self, link: Link, request: Request, now: Seconds) -> None:
        reason: str | None = f"No more than {REQUESTS_PER_SECOND} requests a second, please"
        if link.requests.spend(now):
            reason = self.decide(link.peer, request, now)
        if reason:
            self._guests.send(link, Denied(request.serial, reason))

    def decide(self, peer: PeerId, request: Request, now: Seconds) -> str | None:
        """Log the outcome, or give the reason why not. One that is done already is skipped."""
        node = self._node
        member = node.party.member(peer)
        if member and member.presence == "here" and request.serial > member.serial:
            try:
                self._grant(peer, request.serial, request.action, now)
            except RuleError as error:
                return str(error)
        return None

    def _grant(self, peer: PeerId, serial: int, action: Action, now: Seconds) -> None:
        node = self._node
        outcome = decide(node.party, peer, action, node.random, int(now + node.epoch))
        self._log(Acted(peer, serial, outcome), now)
        # Its guests leave on that entry, so any tick after it would reach only some.
        self.host_has_quit = self.host_has_quit or (peer == node.me and isinstance(outcome, Quit))
