"""The asking side of the handshake at a door."""

import math
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import NamedTuple

from p2p_arena.lockstep.window import allowing_for
from p2p_arena.party.values import Address, PeerId
from p2p_arena.peer.api.effects import Answered, Ask, Card
from p2p_arena.peer.context import Context
from p2p_arena.peer.credentials.sodium import KEY_BYTES, public_key_of
from p2p_arena.peer.handshake.messages import (
    Challenge,
    DoorMessage,
    Knock,
    OtherRules,
    OtherVersion,
    Proven,
    Rejected,
    Rejection,
    Status,
    StatusAnswer,
    Visitor,
    unwrap,
    wrap,
)
from p2p_arena.peer.handshake.session import Exchange, Session
from p2p_arena.sim.core import Seconds

ASK_EVERY: Seconds = 0.2
ASK_TIMEOUT: Seconds = 0.7
JOINERS_ASK_TIMEOUT: Seconds = 1.7
"""A joiner knows nothing of the path yet, and allows for a round trip of 400 ms."""
REPLY_LIFE: Seconds = 1.5


class StatusReply(NamedTuple):
    """What a peer last said about itself at its door, with proof of the key."""

    status: Status
    address: Address
    at: Seconds
    since: Seconds
    """When this unbroken run of answers began."""


class Offer(NamedTuple):
    """A link that a door has opened for this peer."""

    reply: StatusReply
    streams: tuple[Address, ...]
    ticket: bytes
    salt: bytes
    round_trip: Seconds


class _Proving(NamedTuple):
    """A handshake that waits for the door's proof."""

    card: Card
    exchange: Exchange
    secret: bytes


class _Proved(NamedTuple):
    """A handshake that is finished."""

    card: Card
    session: Session


@dataclass
class _Call:
    next_at: Seconds
    unanswered: bool = False
    wants_link: bool = False
    handshake: _Proving | _Proved | None = None
    link_after: Seconds = -math.inf
    asked_at: Seconds = 0.0


class HandshakeClient:
    """Keeps asking a set of doors who is there, and asks one of them for a link."""

    def __init__(self, context: Context, typed: Collection[Address]) -> None:
        """It is told if a connection to one of the `typed` doors is refused."""
        self._context = context
        self._typed = typed
        self._calls: dict[Address, _Call] = {}
        self.replies: dict[PeerId, StatusReply] = {}
        self.rejections: dict[Address, Rejection] = {}

    def forget(self) -> None:
        self._calls, self.replies, self.rejections = {}, {}, {}

    def ask(
        self, likely: Collection[Address], others: Iterable[Address], at_most: int, now: Seconds
    ) -> None:
        """Keep asking these doors, and no others.

        There may be hundreds of `others`, so those take turns, `at_most` a call, until they answer.
        """
        calls = {at: self._calls.get(at) or _Call(-math.inf) for at in (*likely, *others)}
        self._calls = calls
        self.rejections = {at: why for at, why in self.rejections.items() if at in calls}
        self.replies = {
            peer: reply
            for peer, reply in self.replies.items()
            if now - reply.at < REPLY_LIFE and not self._has_timed_out(reply.address, now)
        }
        at_once = {*likely, *(reply.address for reply in self.replies.values())}
        due = [address for address, call in calls.items() if now >= call.next_at]
        in_turn = sorted((at for at in due if at not in at_once), key=lambda at: calls[at].next_at)
        for address in [*(at for at in due if at in at_once), *in_turn[:at_most]]:
            call = calls[address]
            self._begin(address, None if call.unanswered else call.handshake, now, wants_link=False)

    def ask_for_link(self, address: Address, now: Seconds) -> None:
        call = self._calls.get(address)
        if call and not call.wants_link and now >= call.link_after:
            self._begin(address, call.handshake, now, wants_link=True)

    def hear(self, answer: Answered, now: Seconds) -> Offer | None:
        call = self._calls.get(answer.address)
        if call is None or not call.unanswered:
            return None
        self._calls[answer.address] = after = _Call(now + ASK_EVERY)
        if call.wants_link:
            # Unless this answer brings the link, the door has none to give just now.
            after.link_after = after.next_at
        address, wants_link = answer.address, call.wants_link
        match unwrap(answer.data), call.handshake:
            case Challenge() as challenge, None:
                self._prove(address, challenge, now, wants_link=wants_link)
            case Proven() as proven, _Proving(card, exchange, secret):
                if session := exchange.finish(secret, proven):
                    self._begin(address, _Proved(card, session), now, wants_link=wants_link)
            case StatusAnswer() as encrypted, _Proved(_, session):
                if status := session.read_answer(encrypted):
                    after.handshake = call.handshake
                    if status.run != self._context.run:
                        return self._note_reply(status, answer, session, call.asked_at, now)
            case Rejected("stale"), _Proved(_, session) if session.number > 1:
                # The door has restarted, taken another ID or forgotten the session.
                self._begin(address, None, now, wants_link=wants_link)
            case OtherVersion() | Rejected() as rejection, _:
                self.rejections[address] = rejection
        return None

    def _has_timed_out(self, address: Address, now: Seconds) -> bool:
        call = self._calls.get(address)
        return call is None or (call.unanswered and now >= call.next_at)

    def _begin(
        self,
        address: Address,
        handshake: _Proving | _Proved | None,
        now: Seconds,
        *,
        wants_link: bool,
    ) -> None:
        """Ask for the door's status if there is a session with it, and otherwise knock."""
        context = self._context
        question: DoorMessage = Knock()
        match handshake:
            case _Proved(card, session) if session.key == context.key_for(card):
                question = session.request(self._visitor(address, wants_link=wants_link))
            case _:
                handshake = None
        self._await_answer(address, handshake, now, wants_link=wants_link)
        context.emit(Ask(address, wrap(question), not handshake and address in self._typed))

    def _visitor(self, address: Address, *, wants_link: bool) -> Visitor:
        context, succession = self._context, self._context.succession
        there = (peer for peer, reply in self.replies.items() if reply.address == address)
        trusted = succession.continuing and any(map(context.trusts, there))
        continuing = succession.continuing if trusted else None
        return Visitor(context.me, context.door, wants_link, succession.heir, continuing)

    def _await_answer(
        self,
        address: Address,
        handshake: _Proving | _Proved | None,
        now: Seconds,
        *,
        wants_link: bool,
    ) -> None:
        context = self._context
        usual = ASK_TIMEOUT if context.replica.has_log else JOINERS_ASK_TIMEOUT
        timeout = allowing_for(context.round_trip, usual)
        self._calls[address] = _Call(now + timeout, True, wants_link, handshake, asked_at=now)

    def _prove(
        self, address: Address, challenge: Challenge, now: Seconds, *, wants_link: bool
    ) -> None:
        context = self._context
        key = context.key_for(challenge.card)
        if key is None:
            self.rejections[address] = Rejected("wrong_id")
            return
        if challenge.rules != context.identity.rules:
            self.rejections[address] = OtherRules(challenge.rules, context.identity.rules)
            return
        secret = context.random.randbytes(KEY_BYTES)
        exchange = Exchange(key, challenge.rules, challenge.nonce, public_key_of(secret))
        proving = _Proving(challenge.card, exchange, secret)
        self._await_answer(address, proving, now, wants_link=wants_link)
        context.emit(Ask(address, wrap(exchange.prove)))

    def _note_reply(
        self, status: Status, answer: Answered, session: Session, asked_at: Seconds, now: Seconds
    ) -> Offer | None:
        self.rejections.pop(answer.address, None)
        before = self.replies.get(status.peer)
        since = before.since if before and before.status.role != "guest" else now
        # A peer with several adapters is asked for its link at one address, not at each in turn.
        address = before.address if before and not answer.streams else answer.address
        reply = self.replies[status.peer] = StatusReply(status, address, now, since)
        if not answer.streams:
            return None
        return Offer(reply, answer.streams, session.ticket, session.key.salt, now - asked_at)
