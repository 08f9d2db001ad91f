"""What a peer says at its door."""

from typing import Literal

from msgspec.structs import replace

from p2p_arena.party.roster.lock import welcomes
from p2p_arena.party.values import MAX_PEERS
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
    Visitor,
    unwrap,
    wrap,
)
from p2p_arena.peer.handshake.server import HandshakeServer
from p2p_arena.peer.host.role import Host
from p2p_arena.peer.snapshot_builder import card_of
from p2p_arena.sim.core import Seconds


def status_of(context: Context, handler: Host | Guest) -> Status:
    """One that follows an heir, or whose quitting is committed, asks for no guests."""
    heir, host_door = context.succession.heir, context.succession.heir_door
    role: Literal["host", "orphan", "guest"] = "host" if handler.sealing else "orphan"
    if isinstance(handler, Guest):
        role, host_door = "guest", (handler.address,)
    elif heir not in (None, context.me) or (
        context.leaving and not context.party.roster.counts(context.me)
    ):
        role = "guest"
    return Status(
        peer=context.me,
        role=role,
        term_number=context.party.term.number,
        host_door=host_door if role == "guest" else (),
        unfit=context.unfit,
        run=context.run,
        live=handler.sealing,
        is_heir=heir == context.me,
    )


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

    def _take_news(self, handler: Host | Guest, visitor: Visitor, now: Seconds) -> None:
        """A visitor may tell a peer with no host that it is the heir, or that the party moves."""
        context, succession = self._context, self._context.succession
        if visitor.continuing:
            context.hear_continuing(visitor.continuing, visitor.peer, now)
        free = not (succession.heir or succession.continuing or context.unfit)
        if visitor.heir == context.me and free and visitor.peer not in context.party.roster.kicked:
            context.follow(context.me, (), now)
            if isinstance(handler, Guest):
                handler.lost = handler.lost or "handover"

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
            if not handler.sealing:
                self._take_news(handler, visitor, now)
        status = status_of(context, handler)
        roster = context.party.roster
        if welcomes(roster, visitor.peer):
            guests = handler.guests.answering(now) if isinstance(handler, Host) else set()
            reached_by = sorted(self._search.visitors(now) | guests)[: 3 * MAX_PEERS]
            status = replace(status, reached_by=tuple(reached_by))
        if context.trusts(visitor.peer):
            status = replace(status, continuing=context.succession.continuing)
        link = None
        if visitor.wants_link and isinstance(handler, Host) and status.role != "guest":
            link = handler.guests.open(now)
        return Answer(wrap(session.answer(status)), link, session.ticket if link else b"")
