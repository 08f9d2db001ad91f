"""Looking for the party's other peers."""

from collections.abc import Collection

from p2p_arena.lockstep.messages import PROTOCOL_VERSION
from p2p_arena.party.model import Address, Door, PeerId
from p2p_arena.peer import failures
from p2p_arena.peer.api.commands import JoinParty
from p2p_arena.peer.api.effects import Answered, Hint
from p2p_arena.peer.api.events import Failure
from p2p_arena.peer.context import Context
from p2p_arena.peer.election.rules import pick
from p2p_arena.peer.handshake.client import HandshakeClient, Offer
from p2p_arena.peer.handshake.messages import OtherRules, Status, Visitor
from p2p_arena.sim.core import Seconds

JOIN_TIMEOUT: Seconds = 6.0
REJECTION_TIMEOUT: Seconds = 1.0
"""A remembered address may belong to another lobby by now, so discovery gets its chance too."""
VISITOR_MEMORY: Seconds = 2.0


class Search:
    """Asks at every door that it knows of, and gets the best peer that answers to offer a link.

    Every peer but a guest searches: a joiner for its lobby, an orphan for a host, and a host for a
    rival on the other side of a split.
    """

    def __init__(self, context: Context, join: JoinParty | None, now: Seconds) -> None:
        self._hints = self._known = join.hints if join else ()
        self._reached_at = now
        self._context = context
        self._typed = join.addresses if join else ()
        self._began = now
        self._client = HandshakeClient(context)
        self._visitors: dict[PeerId, tuple[Door, Seconds]] = {}

    def discovered(self, hints: tuple[Hint, ...]) -> None:
        self._hints = tuple(dict.fromkeys([*self._known, *hints]))

    def restart(self, now: Seconds) -> None:
        """Forget the old answers, which say nothing about the party as it is now."""
        self._client.forget()
        self._reached_at = now

    def reached(self, now: Seconds) -> None:
        """Another peer has got through to this one, so it is not behind a firewall."""
        self._reached_at = now

    def visited_by(self, visitor: Visitor, source: str, now: Seconds) -> None:
        """Remember where a visitor can be asked in turn.

        A laptop that has a new address still names its old one, so its source is tried too.
        """
        self._reached_at = now
        seen_at = [f"{source}:{at.rpartition(':')[2]}" for at in visitor.door[:1] if source]
        self._visitors[visitor.peer] = (*visitor.door, *seen_at), now

    def ask_around(self, own: Status | None, attached: Collection[PeerId], now: Seconds) -> None:
        """Ask the doors that are due, but for those of peers that are attached to this one."""
        self._client.ask(self._doors(attached, now), now)
        self._choose(own, now)

    def hear(self, answer: Answered, own: Status | None, now: Seconds) -> Offer | None:
        """The link to take, if this answer brings one from the best peer."""
        offer = self._client.hear(answer, now)
        for peer in self._client.replies:
            self._context.detector.heard_from(peer)
        best = pick(own, self._client.replies.values(), self._reached_at, now)
        if offer and best and best.status.peer == offer.reply.status.peer:
            return offer
        self._choose(own, now)
        return None

    def failure_to_join(self, now: Seconds) -> Failure | None:
        waited = now - self._began
        if waited < REJECTION_TIMEOUT:
            return None
        ours = self._our_hints()
        if not self._client.replies:
            if other := next((hint for hint in ours if hint.version != PROTOCOL_VERSION), None):
                return failures.other_version(other.version)
            # A record's addresses may be private to its own machine, and lead elsewhere from here.
            # `OtherRules` comes only from a door whose card fits the ID.
            rejections = {
                at: why
                for at, why in self._client.rejections.items()
                if at in self._typed or isinstance(why, OtherRules)
            }
            if failure := failures.rejected(rejections):
                return failure
        if waited < JOIN_TIMEOUT:
            return None
        tried = {*self._typed, *(address for hint in ours for address in hint.door)}
        platform = self._context.identity.build.platform
        return failures.not_found(tried, len(self._hints) - len(ours), platform)

    def _choose(self, own: Status | None, now: Seconds) -> None:
        if best := pick(own, self._client.replies.values(), self._reached_at, now):
            self._client.ask_for_link(best.address, now)

    def _our_hints(self) -> list[Hint]:
        return [hint for hint in self._hints if self._context.key_for(hint.card)]

    def _doors(self, attached: Collection[PeerId], now: Seconds) -> list[Address]:
        context = self._context
        self._visitors = {
            p: seen for p, seen in self._visitors.items() if now - seen[1] < VISITOR_MEMORY
        }
        doors = [hint.door for hint in self._our_hints()]
        doors += [reply.status.host_door for reply in self._client.replies.values()]
        doors += [door for door, _ in self._visitors.values()]
        skipped = set(context.door)
        if context.replica.has_log:
            for member in context.party.members:
                if member.id in attached:
                    skipped.update(member.door)
                elif member.presence != "left" and member.id != context.me:
                    doors.append(member.door)
        else:
            doors.append(self._typed)
        return [address for door in doors for address in door if address not in skipped]
