"""The host's work in the lobby: keeping the roster, and deciding what its members ask for."""

from collections.abc import Callable, Mapping

from p2p_arena.lockstep.messages import Denied, Refused, Request
from p2p_arena.party.entries import Acted, Action, Away, Change, Joined, Quit, Settled, Start
from p2p_arena.party.model import Member, PeerId
from p2p_arena.party.rules import JOIN_TIMER_SECONDS, RuleError, decide, planned_start_is_due
from p2p_arena.peer.api.events import Failure, Notice
from p2p_arena.peer.context import Context
from p2p_arena.peer.failures import PeerError
from p2p_arena.peer.handshake.admission import admit
from p2p_arena.peer.host.links import REQUESTS_PER_SECOND, GuestLinks, Link
from p2p_arena.sim.core import Seconds

AWAY_AFTER: Seconds = 10.0


class HostLobby:
    """Keeps the roster up to date, and turns members' requests into entries of the log."""

    def __init__(
        self, context: Context, guests: GuestLinks, log: Callable[[Change, Seconds], None]
    ) -> None:
        self.host_has_quit = False
        self._context = context
        self._guests = guests
        self._log = log
        self._joined_at: dict[PeerId, Seconds] = {}
        self._tried_planned_start = False

    def keep_roster(self, heard: Mapping[PeerId, Seconds], since: Seconds, now: Seconds) -> None:
        """Log who has joined, who is away, and whose join timer has run out.

        `heard` is when each guest last spoke. No silence counts from before `since`.
        """
        context = self._context
        for link in self._guests.synced:
            if link.attach and not link.admitted:
                verdict = admit(context.party, link.attach)
                if isinstance(verdict, Refused):
                    self._guests.close(link, verdict)
                else:
                    link.admitted = True
                    self.enrol(verdict, now)
        for member in context.party.present:
            silence = now - max(since, heard.get(member.id, since))
            if member.id in context.detector.gone or (
                member.id != context.me and silence > AWAY_AFTER
            ):
                self._log(Away(member.id), now)
            elif member.newcomer and (
                now - self._joined_at.setdefault(member.id, now) >= JOIN_TIMER_SECONDS
            ):
                self._log(Settled(member.id), now)
        present = {member.id for member in context.party.present}
        for link in self._guests.synced:
            if link.peer not in present:
                self._guests.close(link)

    def start_as_planned(self, now: Seconds) -> None:
        """Start the first match when as many players are ready as `--players` asked for."""
        context = self._context
        due = planned_start_is_due(context.party)
        if due and not self._tried_planned_start:
            try:
                self._grant(
                    context.me, context.member.serial if context.member else 0, Start(), now
                )
            except RuleError as error:
                # With no player to change the settings, waiting would be for ever.
                if context.identity.unattended:
                    why = f"The match cannot start: {error}."
                    raise PeerError(Failure("cannot_start", why)) from None
                context.emit(Notice(str(error)))
        self._tried_planned_start = due

    def enrol(self, member: Member, now: Seconds) -> None:
        if member != self._context.party.member(member.id):
            self._log(Joined(member), now)

    def take_request(self, link: Link, request: Request, now: Seconds) -> None:
        reason: str | None = f"No more than {REQUESTS_PER_SECOND} requests a second, please"
        if link.requests.spend(now):
            reason = self.decide(link.peer, request, now)
        if reason:
            self._guests.send(link, Denied(request.serial, reason))

    def decide(self, peer: PeerId, request: Request, now: Seconds) -> str | None:
        """Log the outcome, or give the reason why not. One that is done already is skipped."""
        context = self._context
        member = context.party.member(peer)
        if member and member.presence == "here" and request.serial > member.serial:
            try:
                self._grant(peer, request.serial, request.action, now)
            except RuleError as error:
                return str(error)
        return None

    def _grant(self, peer: PeerId, serial: int, action: Action, now: Seconds) -> None:
        context = self._context
        outcome = decide(context.party, peer, action, context.random, int(now + context.epoch))
        self._log(Acted(peer, serial, outcome), now)
        # Guests close their links on a host's Quit, so a later tick would reach only some of them.
        self.host_has_quit = self.host_has_quit or (
            peer == context.me and isinstance(outcome, Quit)
        )
