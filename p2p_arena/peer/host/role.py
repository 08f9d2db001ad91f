"""The roles of an orphan and of a host, which both accept guests.

An orphan adds nothing to the log. With a majority it begins a term and is the host. `HostLobby`
then runs the lobby, and `HostMatch` the match. A host that loses its majority closes its links.
"""

import math
from hmac import compare_digest

from p2p_arena.lockstep.messages import (
    Attach,
    Echo,
    Fetch,
    HashMismatch,
    Heartbeat,
    Input,
    Part,
    Refused,
    Reported,
    Request,
    decode_at_host,
)
from p2p_arena.lockstep.transfer import TailBuffer, parts_of
from p2p_arena.party.decoding import UNDECODABLE
from p2p_arena.party.entries import Change, Ended, NewTerm
from p2p_arena.party.log import LogError, Summary, rebuilt
from p2p_arena.party.model import PeerId, Term
from p2p_arena.party.rules import no_result
from p2p_arena.peer.api.effects import LinkId
from p2p_arena.peer.context import Context
from p2p_arena.peer.election.rules import is_majority
from p2p_arena.peer.failure_detector import LINK_TIMEOUT
from p2p_arena.peer.failures import PeerError, refusal_failure
from p2p_arena.peer.handshake.admission import admit, attach_request
from p2p_arena.peer.host.links import GuestLinks, Link
from p2p_arena.peer.host.lobby import HostLobby
from p2p_arena.peer.host.match import HostMatch
from p2p_arena.peer.roles import Role, Trigger
from p2p_arena.sim.core import Seconds

HEARTBEAT_EVERY: Seconds = 0.5
FLOOD_BAN: Seconds = 30.0
STAMP_WRAP = 2**16


class Host:
    """The accepting end of every link. It brings guests' logs in line, and counts their votes."""

    lead = 0

    def __init__(self, context: Context) -> None:
        self.guests = GuestLinks(context)
        self._context = context
        self._lobby = HostLobby(context, self.guests, self.log)
        self._match: HostMatch | None = None
        self._heard: dict[PeerId, Seconds] = {}
        self._banned_until: dict[PeerId, Seconds] = {}
        self._sealing_since: Seconds = 0.0
        self._next_heartbeat: Seconds = 0.0

    @property
    def sealing(self) -> bool:
        return self._context.roles.role is Role.HOST

    @property
    def awaited(self) -> tuple[int, ...]:
        return self._match.awaited if self._match else ()

    @property
    def pings(self) -> tuple[int, ...]:
        pings = {link.peer: link.ping for link in self.guests}
        return tuple(pings.get(member.id, 0) for member in self._context.party.members)

    def receive(self, number: LinkId, data: bytes, now: Seconds) -> None:
        if (link := self.guests.get(number)) is None:
            return
        if not link.fetching and not link.messages.spend(now):
            self._banned_until[link.peer] = now + FLOOD_BAN
            self.guests.close(link, Refused("flood"))
            return
        try:
            message = decode_at_host(data)
        except UNDECODABLE:
            message = None
        if link.attach is None:
            self._greet(link, message, now)
            return
        match message:
            case Input() if link.admitted:
                if (hosted := self._hosted_match()) and (
                    pace := hosted.take_input(link.peer, link.attach.local, message, now)
                ):
                    self.guests.send(link, pace)
            case Request() if link.admitted:
                # Not counted as a sign of life: a guest sends these even while it hears nothing.
                self._lobby.take_request(link, message, now)
                return
            case HashMismatch() if hosted := self._hosted_match():
                hosted.take_mismatch(link.peer, message, now)
            case Reported(report) if self._match and self._match.inquiry:
                self._match.inquiry.hear(link.peer, report)
            case Echo(stamp):
                link.ping = (
                    link.ping if stamp is None else max(1, (_stamp(now) - stamp) % STAMP_WRAP)
                )
            case Part() if link.fetching:
                self._take_part(link, link.fetching, message, now)
            case _:
                return
        link.heard = self._heard[link.peer] = now

    def link_closed(self, number: LinkId) -> None:
        if link := self.guests.get(number):
            self.guests.close(link)

    def submit(self, message: Input, now: Seconds) -> None:
        if hosted := self._hosted_match():
            hosted.take_input(self._context.me, self._context.identity.local, message, now)
            hosted.seal(now)

    def request(self, request: Request, now: Seconds) -> None:
        if reason := self._lobby.decide(self._context.me, request, now):
            self._context.requests.deny(request.serial, reason)

    def advance(self, now: Seconds) -> None:
        if hosted := self._hosted_match():
            hosted.seal(now)
            hosted.advance_inquiry(now)
            if self._context.replica.unseated and self._context.party.live_match:
                self._step_down(Trigger.UNSEATED)
                self.close()

    @property
    def busy(self) -> bool:
        """It has more to compute, and should be advanced again at once."""
        inquiry = self._match.inquiry if self._match else None
        return inquiry is not None and inquiry.self_check.report is None

    def check_timers(self, now: Seconds) -> None:
        """The duties that can wait a twentieth of a second."""
        self.guests.expire_unsynced(now)
        self._count_votes(now)
        if self.sealing:
            self._lobby.keep_roster(self._heard, self._sealing_since, now)
            self._lobby.start_as_planned(now)
        awaited = self.awaited
        if hosted := self._hosted_match():
            hosted.check_silent_seats(now)
        if now >= self._next_heartbeat or awaited != self.awaited:
            self._send_heartbeat(now)

    def close(self) -> None:
        for link in self.guests:
            self.guests.close(link)

    def _greet(self, link: Link, message: object, now: Seconds) -> None:
        """Take a link's first message, and have the side with the older log take the other's."""
        context = self._context
        if (
            not isinstance(message, Attach)
            or not compare_digest(message.ticket, link.ticket)
            or message.peer == context.me
        ):
            self.guests.close(link)
            return
        banned = now < self._banned_until.get(message.peer, -math.inf)
        verdict = Refused("flood") if banned else admit(context.party, message)
        # An orphan's roster may be stale, so only a sealing host can call the party full.
        if isinstance(verdict, Refused) and (self.sealing or verdict.code != "full"):
            self.guests.close(link, verdict)
            return
        if earlier := self.guests.of(message.peer):
            self.guests.close(earlier)
        link.attach = message
        link.heard = self._heard[link.peer] = now
        context.detector.heard_from(link.peer)
        summary = context.replica.log.summary()
        if message.log and message.log.is_newer_than(summary):
            link.fetching = TailBuffer()
            self.guests.send(link, Fetch(summary))
        else:
            self._sync(link, message.log, now)
        self.check_timers(now)

    def _sync(self, link: Link, theirs: Summary | None, now: Seconds) -> None:
        for part in parts_of(self._context.replica.log.tail_for(theirs)):
            self.guests.send(link, part)
        link.synced, link.admitted = True, False
        self._next_heartbeat = now

    def _take_part(self, link: Link, buffer: TailBuffer, part: Part, now: Seconds) -> None:
        """Take a piece of a guest's newer log, and adopt that log once all of it has come."""
        assert link.attach and link.attach.log
        replica = self._context.replica
        before = replica.log.summary()
        try:
            if (tail := buffer.add(part)) is None:
                return
            if link.attach.log.is_newer_than(before):
                # Another guest's log may have been taken since this tail was asked for.
                if rebuilt(replica.log, tail).summary() != link.attach.log:
                    raise LogError("the tail no longer fits")
                self._step_down(Trigger.NEWER_LOG_TAKEN)
                self._send_heartbeat(now)
                replica.adopt(tail, now)
                for other in self.guests.synced:
                    self._sync(other, before, now)
        except LogError:
            self.guests.close(link)
            return
        link.fetching = None
        self._sync(link, link.attach.log, now)
        self.check_timers(now)

    def _count_votes(self, now: Seconds) -> None:
        """Become the host on gaining a majority, and step down on losing it."""
        context = self._context
        heard = {peer for peer, at in self._heard.items() if now - at <= LINK_TIMEOUT}
        if self.sealing:
            if not is_majority(context.party, heard | {context.me}, context.detector.gone):
                self._step_down(Trigger.MAJORITY_LOST)
                self.close()
            return
        attached = heard & {link.peer for link in self.guests.synced}
        # A term begun now would outrank the newer log that is still on its way.
        fetching = any(link.fetching for link in self.guests)
        if not fetching and is_majority(
            context.party, attached | {context.me}, context.detector.gone
        ):
            self._begin_term(now)

    def _begin_term(self, now: Seconds) -> None:
        context = self._context
        own = admit(context.party, attach_request(context))
        if isinstance(own, Refused):
            raise PeerError(refusal_failure(own))
        context.roles.fire(Trigger.MAJORITY_GAINED)
        self._sealing_since = self._next_heartbeat = now
        self.log(
            NewTerm(
                Term(context.party.term.number + 1, context.me, context.random.getrandbits(32))
            ),
            now,
        )
        self._lobby.enrol(own, now)
        context.requests.resend()
        if context.replica.unseated and (match := context.party.live_match):
            # An unseated peer is the host only if no other is left, so the match cannot go on.
            self.log(Ended(no_result(match, context.replica.log.tape.ticks, 0)), now)

    def _step_down(self, why: Trigger) -> None:
        self._context.roles.fire(why)
        self._match = None
        for link in self.guests:
            link.admitted = False

    def _hosted_match(self) -> HostMatch | None:
        """The match that this peer seals now, if there is one."""
        session = self._context.replica.session
        if not self.sealing or session is None or self._lobby.host_has_quit:
            self._match = None
        elif self._match is None or self._match.session is not session:
            self._match = HostMatch(self._context, session, self.guests, self.log)
        return self._match

    def log(self, entry: Change, now: Seconds) -> None:
        replica = self._context.replica
        replica.log.append(entry)
        self.guests.broadcast_entry(replica.log.head, entry)
        replica.advance(now)

    def _send_heartbeat(self, now: Seconds) -> None:
        self._next_heartbeat = now + HEARTBEAT_EVERY
        if self.guests.synced:
            self.guests.broadcast(Heartbeat(_stamp(now), self.sealing, self.pings, self.awaited))


def _stamp(now: Seconds) -> int:
    return round(now * 1000) % STAMP_WRAP
