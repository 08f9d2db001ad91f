"""What a peer says at its door."""

from typing import Literal

from p2p_arena.peer.api.effects import Answer, Asked
from p2p_arena.peer.context import Context
from p2p_arena.peer.election.search import Search
from p2p_arena.peer.guest import Guest
from p2p_arena.peer.handshake.messages import (
    GREETING,
    Challenge,
    Knock,
    OtherVersion,
    Prove,
    Rejected,
    Status,
    StatusRequest,
    unwrap,
    wrap,
)
from p2p_arena.peer.handshake.server import HandshakeServer
from p2p_arena.peer.host.role import Host
from p2p_arena.peer.snapshot_builder import card_of
from p2p_arena.sim.core import Seconds


def status_of(context: Context, handler: Host | Guest) -> Status:
    """One whose quitting is committed asks for no guests."""
    number = context.party.term.number
    if isinstance(handler, Guest):
        return Status(context.me, "guest", number, (handler.address,), run=context.run)
    if context.leaving and not context.party.roster.counts(context.me):
        return Status(context.me, "guest", number, run=context.run)
    unseated = context.replica.unseated and bool(context.party.live_match)
    unfit = unseated or context.replica.distrusted or context.leaving
    role: Literal["host", "orphan"] = "host" if handler.sealing else "orphan"
    return Status(context.me, role, number, unfit=unfit, run=context.run)


class DoorAnswers:
    """Answers knocks, proofs and requests, and opens a link for a proven visitor who wants one."""

    def __init__(self, context: Context, search: Search) -> None:
        self._context = context
        self._search = search
        self._handshakes = HandshakeServer(context.random, context.identity.rules)

    def answer(self, handler: Host | Guest, asked: Asked, now: Seconds) -> None:
        context = self._context
        match unwrap(asked.data):
            case OtherVersion():
                context.emit(Answer(GREETING))
            case Knock():
                nonce, rules = self._handshakes.nonce(now), context.identity.rules
                context.emit(Answer(wrap(Challenge(card_of(context), nonce, rules))))
            case Prove() as prove:
                verdict = self._handshakes.check(context.key, asked.source, prove, now)
                context.emit(Answer(wrap(verdict)))
            case StatusRequest() as request:
                context.emit(self._answer_request(handler, asked.source, request, now))

    def _answer_request(
        self, handler: Host | Guest, source: str, request: StatusRequest, now: Seconds
    ) -> Answer:
        context = self._context
        read = self._handshakes.read(context.key, request, now)
        if isinstance(read, Rejected):
            return Answer(wrap(read))
        visitor, session = read
        if visitor.peer != context.me:
            self._search.visited_by(visitor, source, now)
        status = status_of(context, handler)
        link = None
        if visitor.wants_link and isinstance(handler, Host) and status.role != "guest":
            link = handler.guests.open(now)
        return Answer(wrap(session.answer(status)), link, session.ticket if link else b"")
