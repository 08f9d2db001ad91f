"""The asking side of the handshake at a door."""

import hmac
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from p2p_arena.party.model import Address, PeerId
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
    address: Address
    ticket: bytes
    salt: bytes


@dataclass
class _Call:
    next_at: Seconds
    unanswered: bool = False
    wants_link: bool = False
    exchange: Exchange | None = None


class HandshakeClient:
    """Keeps asking a set of doors who is there, and asks one of them for a link."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._calls: dict[Address, _Call] = {}
        self.replies: dict[PeerId, StatusReply] = {}
        self.rejections: dict[Address, Rejection] = {}

    def forget(self) -> None:
        self._calls, self.replies, self.rejections = {}, {}, {}

    def ask(self, addresses: Iterable[Address], now: Seconds) -> None:
        """Keep asking these doors, and no others."""
        self._calls = {at: self._calls.get(at) or _Call(now) for at in addresses}
        self.replies = {
            peer: reply
            for peer, reply in self.replies.items()
            if now - reply.at < REPLY_LIFE and not self._has_timed_out(reply.address, now)
        }
        for address, call in self._calls.items():
            if now >= call.next_at:
                self._knock(address, now, wants_link=False)

    def ask_for_link(self, address: Address, now: Seconds) -> None:
        call = self._calls.get(address)
        if call and not call.wants_link:
            self._knock(address, now, wants_link=True)

    def hear(self, answer: Answered, now: Seconds) -> Offer | None:
        call = self._calls.get(answer.address)
        if call is None or not call.unanswered:
            return None
        self._calls[answer.address] = _Call(now + ASK_EVERY)
        match unwrap(answer.data):
            case Challenge() as challenge if call.exchange is None:
                self._prove(answer.address, challenge, now, wants_link=call.wants_link)
            case Proven(status, proof) if call.exchange:
                genuine = hmac.compare_digest(proof, call.exchange.proof_of(status))
                if genuine and status.peer != self._context.me:
                    return self._note_reply(status, answer, call.exchange, now)
            case OtherVersion() | Rejected() as rejection:
                self.rejections[answer.address] = rejection
        return None

    def _has_timed_out(self, address: Address, now: Seconds) -> bool:
        call = self._calls.get(address)
        return call is None or (call.unanswered and now >= call.next_at)

    def _knock(self, address: Address, now: Seconds, *, wants_link: bool) -> None:
        self._calls[address] = _Call(now + ASK_TIMEOUT, unanswered=True, wants_link=wants_link)
        self._context.emit(Ask(address, wrap(Knock())))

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
        before = self.replies.get(status.peer)
        since = before.since if before and before.status.role != "guest" else now
        # A peer with several adapters is asked for its link at one address, not at each in turn.
        address = before.address if before and not answer.link_address else answer.address
        reply = self.replies[status.peer] = StatusReply(status, address, now, since)
        if answer.link_address is None:
            return None
        return Offer(reply, answer.link_address, exchange.ticket, exchange.key.salt)
