"""The role of a peer that has a log and follows nobody.

It begins as an orphan, which takes guests and puts nothing in the log. With a majority it begins a
term and seals. If it loses the majority it closes its links, and is an orphan again. While it
seals, its `Clerk` runs the lobby and its `Referee` the match.
"""

import math
from hmac import compare_digest

from p2p_arena.lockstep.messages import (
    Attach,
    Beat,
    Dispute,
    Echo,
    Fetch,
    Input,
    Part,
    Refused,
    Request,
    Testify,
    decode_at_host,
)
from p2p_arena.lockstep.transfer import Assembly, parts_of
from p2p_arena.party.decoding import UNDECODABLE
from p2p_arena.party.entries import Change, Ended, NewTerm
from p2p_arena.party.log import LogError, Summary, rebuilt
from p2p_arena.party.model import PeerId, Term
from p2p_arena.party.rules import no_result
from p2p_arena.peer.admission import admit, application
from p2p_arena.peer.clerk import Clerk
from p2p_arena.peer.election import SILENCE, is_majority
from p2p_arena.peer.failures import refusal_failure
from p2p_arena.peer.guest_list import GuestList, Link
from p2p_arena.peer.node import Node
from p2p_arena.peer.referee import Referee
from p2p_arena.peer.wire import LinkId
from p2p_arena.sim.core import Seconds

BEAT_EVERY: Seconds = 0.5
FLOOD_BAN: Seconds = 30.0
STAMP_WRAP = 2**16


class Host:
    lead = 0

    def __init__(self, node: Node) -> None:
        self.sealing = False
        self.guests = GuestList(node)
        self._node = node
        self._clerk = Clerk(node, self.guests, self.log)
        self._referee: Referee | None = None
        self._heard: dict[PeerId, Seconds] = {}
        self._banned_until: dict[PeerId, Seconds] = {}
        self._sealing_since: Seconds = 0.0
        self._next_beat: Seconds = 0.0

    @property
    def awaited(self) -> tuple[int, ...]:
        return self._referee.awaited if self._referee else ()

    @property
    def pings(self) -> tuple[int, ...]:
        pings = {link.peer: link.ping for link in self.guests}
        return tuple(pings.get(member.id, 0) for member in self._node.party.members)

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
                if (referee := self._officiate()) and (
                    pace := referee.take_input(link.peer, link.attach.local, message, now)
                ):
                    self.guests.send(link, pace)
            case Request() if link.admitted:
                # It is no vote: a guest can send requests long after it last heard this host.
                self._clerk.take_request(link, message, now)
                return
            case Dispute() if referee := self._officiate():
                referee.take_dispute(link.peer, message, now)
            case Testify(testimony) if self._referee and self._referee.inquiry:
                self._referee.inquiry.hear(link.peer, testimony)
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
        if referee := self._officiate():
            referee.take_input(self._node.me, self._node.identity.local, message, now)
            referee.seal(now)

    def request(self, request: Request, now: Seconds) -> None:
        if reason := self._clerk.decide(self._node.me, request, now):
            self._node.requests.deny(request.serial, reason)

    def advance(self, now: Seconds) -> None:
        if referee := self._officiate():
            referee.seal(now)
            referee.pursue_inquiry(now)
            if self._node.replica.unseated and self._node.party.live_match:
                self.close()

    @property
    def busy(self) -> bool:
        """It has more to compute, and should be advanced again at once."""
        inquiry = self._referee.inquiry if self._referee else None
        return inquiry is not None and inquiry.witness.testimony is None

    def tend(self, now: Seconds) -> None:
        """The duties that can wait a twentieth of a second."""
        self.guests.expire_unsynced(now)
        self._count_votes(now)
        if self.sealing:
            self._clerk.keep_roster(self._heard, self._sealing_since, now)
            self._clerk.start_as_planned(now)
        awaited = self.awaited
        if referee := self._officiate():
            referee.watch_the_silent(now)
        if now >= self._next_beat or awaited != self.awaited:
            self._beat(now)

    def close(self) -> None:
        for link in self.guests:
            self.guests.close(link)
        self._stop_sealing()

    def _greet(self, link: Link, message: object, now: Seconds) -> None:
        node = self._node
        if (
            not isinstance(message, Attach)
            or not compare_digest(message.ticket, link.ticket)
            or message.peer == node.me
        ):
            self.guests.close(link)
            return
        banned = now < self._banned_until.get(message.peer, -math.inf)
        verdict = Refused("flood") if banned else admit(node.party, message)
        # An orphan's roster may be stale, so only a sealing host can call the party full.
        if isinstance(verdict, Refused) and (self.sealing or verdict.code != "full"):
            self.guests.close(link, verdict)
            return
        if earlier := self.guests.of(message.peer):
            self.guests.close(earlier)
        link.attach = message
        link.heard = self._heard[link.peer] = now
        node.gone.discard(link.peer)
        summary = node.replica.log.summary()
        if message.log and message.log.is_newer_than(summary):
            link.fetching = Assembly()
            self.guests.send(link, Fetch(summary))
        else:
            self._sync(link, message.log, now)
        self.tend(now)

    def _sync(self, link: Link, theirs: Summary | None, now: Seconds) -> None:
        for part in parts_of(self._node.replica.log.tail_for(theirs)):
            self.guests.send(link, part)
        link.synced, link.admitted = True, False
        self._next_beat = now

    def _take_part(self, link: Link, assembly: Assembly, part: Part, now: Seconds) -> None:
        assert link.attach and link.attach.log
        replica = self._node.replica
        before = replica.log.summary()
        try:
            if (tail := assembly.add(part)) is None:
                return
            if link.attach.log.is_newer_than(before):
                # Another guest's log may have been taken since this tail was asked for.
                if rebuilt(replica.log, tail).summary() != link.attach.log:
                    raise LogError("the tail no longer fits")
                self._stop_sealing()
                self._beat(now)
                replica.adopt(tail, now)
                for other in self.guests.synced:
                    self._sync(other, before, now)
        except LogError:
            self.guests.close(link)
            return
        link.fetching = None
        self._sync(link, link.attach.log, now)
        self.tend(now)

    def _count_votes(self, now: Seconds) -> None:
        node = self._node
        heard = {peer for peer, at in self._heard.items() if now - at <= SILENCE}
        if self.sealing:
            if not is_majority(node.party, heard | {node.me}, node.gone):
                self.close()
            return
        attached = heard & {link.peer for link in self.guests.synced}
        # A term begun now would outrank the newer log that is still on its way.
        fetching = any(link.fetching for link in self.guests)
        if not fetching and is_majority(node.party, attached | {node.me}, node.gone):
            self._begin_term(now)

    def _begin_term(self, now: Seconds) -> None:
        node = self._node
        own = admit(node.party, application(node))
        if isinstance(own, Refused):
            node.failure = refusal_failure(own)
            return
        self.sealing, self._sealing_since, self._next_beat = True, now, now
        self.log(
            NewTerm(Term(node.party.term.number + 1, node.me, node.random.getrandbits(32))), now
        )
        self._clerk.enrol(own, now)
        node.requests.resend()
        if node.replica.unseated and (match := node.party.live_match):
            # It is the host only because nobody with the right build is left to be.
            self.log(Ended(no_result(match, node.replica.log.tape.ticks, 0)), now)

    def _stop_sealing(self) -> None:
        self.sealing, self._referee = False, None
        for link in self.guests:
            link.admitted = False

    def _officiate(self) -> Referee | None:
        play = self._node.replica.play
        if not self.sealing or play is None or self._clerk.host_has_quit:
            self._referee = None
        elif self._referee is None or self._referee.play is not play:
            self._referee = Referee(self._node, play, self.guests, self.log)
        return self._referee

    def log(self, entry: Change, now: Seconds) -> None:
        replica = self._node.replica
        replica.log.append(entry)
        self.guests.broadcast_entry(replica.log.head, entry)
        replica.advance(now)

    def _beat(self, now: Seconds) -> None:
        self._next_beat = now + BEAT_EVERY
        if self.guests.synced:
            self.guests.broadcast(Beat(_stamp(now), self.sealing, self.pings, self.awaited))


def _stamp(now: Seconds) -> int:
    return round(now * 1000) % STAMP_WRAP
