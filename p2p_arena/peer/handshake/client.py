"""The asking side of the handshake at a door."""

import hmac
import math
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import NamedTuple

from p2p_arena.party.values import Address, PeerId
from p2p_arena.peer.api.effects import Answered, Ask
from p2p_arena.peer.context import Context
from p2p_arena.peer.handshake.messages import (
    Challenge,
    Exchange,
    Knock,
    OtherRules,
    OtherVersion,
    Prove,
    Proven,
    Rejected,
    Rejection,
    Status,
    Visitor,
    unwrap,
    wrap,
)
from p2p_arena.sim.core import Seconds

ASK_EVERY: Seconds = 0.2
ASK_TIMEOUT: Seconds = 0.7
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


@dataclass
class _Call:
    next_at: Seconds
    unanswered: bool = False
    wants_link: bool = False
    exchange: Exchange | None = None
    link_after: Seconds = -math.inf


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
            self._knock(address, now, wants_link=False)

    def ask_for_link(self, address: Address, now: Seconds) -> None:
        call = self._calls.get(address)
        if call and not call.wants_link and now >= call.link_after:
            self._knock(address, now, wants_link=True)

    def hear(self, answer: Answered, now: Seconds) -> Offer | None:
        call = self._calls.get(answer.address)
        if call is None or not call.unanswered:
            return None
        self._calls[answer.address] = after = _Call(now + ASK_EVERY)
        if call.wants_link:
            # Unless this answer brings the link, the door has none to give just now.
            after.link_after = after.next_at
        match unwrap(answer.data):
            case Challenge() as challenge if call.exchange is None:
                self._prove(answer.address, challenge, now, wants_link=call.wants_link)
            case Proven(status, proof) if call.exchange:
                genuine = hmac.compare_digest(proof, call.exchange.proof_of(status))
                if genuine and status.run != self._context.run:
                    return self._note_reply(status, answer, call.exchange, now)
            case OtherVersion() | Rejected() as rejection:
                self.rejections[answer.address] = rejection
        return None

    def _has_timed_out(self, address: Address, now: Seconds) -> bool:
        call = self._calls.get(address)
        return call is None or (call.unanswered and now >= call.next_at)

    def _knock(self, address: Address, now: Seconds, *, wants_link: bool) -> None:
        self._calls[address] = _Call(now + ASK_TIMEOUT, unanswered=True, wants_link=wants_link)
        self._context.emit(Ask(address, wrap(Knock()), address in self._typed))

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
        exchange = Exchange(key, challenge.nonce, context.random.randbytes(16))
        self._calls[address] = _Call(now + ASK_TIMEOUT, True, wants_link, exchange)
        visitor = Visitor(context.me, context.door, wants_link)
        prove = Prove(exchange.door_nonce, exchange.nonce, visitor, exchange.proof_of(visitor))
        context.emit(Ask(address, wrap(prove)))

    def _note_reply(
        self, status: Status, answer: Answered, exchange: Exchange, now: Seconds
    ) -> Offer | None:
        self.rejections.pop(answer.address, None)
        before = self.replies.get(status.peer)
        since = before.since if before and before.status.role != "guest" else now
        # A peer with several adapters is asked for its link at one address, not at each in turn.
        address = before.address if before and not answer.streams else answer.address
        reply = self.replies[status.peer] = StatusReply(status, address, now, since)
        if not answer.streams:
            return None
        return Offer(reply, answer.streams, exchange.ticket, exchange.key.salt)
