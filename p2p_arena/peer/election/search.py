"""Looking for the party's other peers."""

from collections.abc import Collection, Iterable, Mapping
from itertools import zip_longest

from p2p_arena.lockstep.messages import PROTOCOL_VERSION
from p2p_arena.party.values import MAX_PEERS, Address, Door, PeerId
from p2p_arena.peer import failures
from p2p_arena.peer.api.commands import JoinParty
from p2p_arena.peer.api.effects import Answered, Card, Hint
from p2p_arena.peer.api.events import Failure
from p2p_arena.peer.context import Context
from p2p_arena.peer.election.rules import pick
from p2p_arena.peer.handshake.client import HandshakeClient, Offer, StatusReply
from p2p_arena.peer.handshake.messages import OtherRules, Rejected, Status, Visitor
from p2p_arena.sim.core import Seconds

JOIN_TIMEOUT: Seconds = 6.0
CROWDED_JOIN_TIMEOUT: Seconds = 30.0
"""While there are records left to try the ID on, which takes a key derivation each."""
REJECTION_TIMEOUT: Seconds = 1.0
"""A remembered address may belong to another lobby by now, so discovery gets its chance too."""
VISITOR_MEMORY: Seconds = 2.0
RECENT_VISIT: Seconds = 1.0
"""A peer that is still looking for a host has knocked again within this."""
VISITORS_KEPT = 2 * MAX_PEERS
APPLY_EVERY: Seconds = 0.5
KNOCKS_AT_ONCE = 8
"""At doors that are only known from a record or from typing. A host, being busy, makes one."""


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
        self._began = self._applies_at = now
        self._found_at: Seconds | None = None
        """When one of the party first answered. A handover that lets this peer in begins then."""
        self._client = HandshakeClient(context, frozenset(self._typed))
        self._refused: set[Address] = set()
        self._fits_the_id: dict[bytes, bool] = {}
        """By salt and tag, for the records that a joiner has tried."""
        self._visitors: dict[PeerId, tuple[Door, Seconds]] = {}

    @property
    def replies(self) -> Mapping[PeerId, StatusReply]:
        return self._client.replies

    def visitors(self, now: Seconds) -> set[PeerId]:
        """The peers that are getting through to this one's door."""
        return {peer for peer, (_, at) in self._visitors.items() if now - at < RECENT_VISIT}

    def discovered(self, hints: tuple[Hint, ...]) -> None:
        self._hints = tuple(dict.fromkeys([*self._known, *hints]))
        marks = {_mark(hint.card) for hint in self._hints}
        self._fits_the_id = {
            mark: fits for mark, fits in self._fits_the_id.items() if mark in marks
        }

    def add_hints(self, hints: tuple[Hint, ...]) -> None:
        self._known = hints
        self.discovered(self._hints)

    def refused_at(self, address: Address) -> None:
        self._refused.add(address)

    def restart(self, now: Seconds) -> None:
        """Forget the old answers, which say nothing about the party as it is now."""
        self._client.forget()
        self._reached_at = now

    def wait_to_be_let_in(self, now: Seconds) -> None:
        """A locked lobby has answered, so the search has not failed. It asks again in a moment."""
        self._began = self._applies_at = now + APPLY_EVERY

    def reached(self, now: Seconds) -> None:
        """Another peer has got through to this one, so it is not behind a firewall."""
        self._reached_at = now

    def visited_by(self, visitor: Visitor, source: str, now: Seconds) -> None:
        """Remember where a visitor can be asked in turn.

        A laptop that has a new address still names its old one, so its source is tried too.
        """
        self._reached_at = now
        self._forget_old_visitors(now)
        seen_at = [f"{source}:{at.rpartition(':')[2]}" for at in visitor.door[:1] if source]
        if visitor.peer in self._visitors or len(self._visitors) < VISITORS_KEPT:
            self._visitors[visitor.peer] = (*visitor.door, *seen_at), now

    def ask_around(self, own: Status | None, attached: Collection[PeerId], now: Seconds) -> None:
        """Ask the doors that are due, but for those of peers that are attached to this one."""
        context = self._context
        skipped = set(context.door)
        if context.replica.has_log:
            skipped.update(
                at for m in context.party.roster.members if m.id in attached for at in m.door
            )
        else:
            self._try_a_record()
        likely = [at for at in self._likely_doors(now) if at not in skipped]
        others = [at for at in self._other_doors() if at not in skipped]
        self._client.ask(likely, others, 1 if own and own.role == "host" else KNOCKS_AT_ONCE, now)
        self._choose(own, now)

    def knock_at(self, doors: Iterable[Door], now: Seconds) -> None:
        """A guest asks only at the doors of its host's survey."""
        own = self._context.door
        self._client.ask([at for door in doors for at in door if at not in own], (), 0, now)

    def hear_as_guest(self, answer: Answered, now: Seconds) -> None:
        self._client.hear(answer, now)

    def hear(self, answer: Answered, own: Status | None, now: Seconds) -> Offer | None:
        """The link to take, if this answer brings one from the best peer."""
        self._refused.discard(answer.address)
        offer = self._client.hear(answer, now)
        if self._client.replies and self._found_at is None:
            self._found_at = now
        for peer, reply in self._client.replies.items():
            self._context.detector.heard_from(peer)
            if reply.status.continuing:
                self._context.hear_continuing(reply.status.continuing, peer, now)
        best = self._best(own, now)
        if offer and best and best.status.peer == offer.reply.status.peer:
            return offer
        self._choose(own, now)
        return None

    def failure_to_join(self, now: Seconds) -> Failure | None:
        waited = now - self._began
        if waited < REJECTION_TIMEOUT:
            return None
        ours = [hint for hint in self._hints if self._fits_the_id.get(_mark(hint.card))]
        rejections = self._client.rejections
        if not self._client.replies:
            if other := next((hint for hint in ours if hint.version != PROTOCOL_VERSION), None):
                return failures.other_version(other.version)
            # This comes only from a door whose card fits the ID.
            if rules := next((r for r in rejections.values() if isinstance(r, OtherRules)), None):
                return failures.other_rules(rules)
        if self._untried_record() and waited < CROWDED_JOIN_TIMEOUT:
            return None
        # A record's addresses may be private to its own machine, and lead elsewhere from here.
        turned_away = {
            at: rejections[at]
            for at in self._typed
            if at in rejections and rejections[at] != Rejected("stale")
        }
        silent = [at for at in self._typed if at not in turned_away and at not in self._refused]
        if turned_away and not (silent or ours or self._client.replies):
            return failures.rejected(turned_away, any_port=len(self._typed) > 1)
        if now - max(self._began, self._found_at or self._began) < JOIN_TIMEOUT:
            return None
        tried = [*(silent or self._typed), *(address for hint in ours for address in hint.door)]
        platform = self._context.identity.build.platform
        return failures.not_found(tried, turned_away, len(self._hints) - len(ours), platform)

    def _best(self, own: Status | None, now: Seconds) -> StatusReply | None:
        context, replies = self._context, self._client.replies.values()
        if context.succession.continuing:
            return None
        heir = context.succession.heir
        return pick(own, replies, heir, self._reached_at, context.round_trip, now)

    def _choose(self, own: Status | None, now: Seconds) -> None:
        best = self._best(own, now)
        if best and now >= self._applies_at:
            self._client.ask_for_link(best.address, now)

    def _untried_record(self) -> Card | None:
        cards = (hint.card for hint in reversed(self._hints))
        return next((card for card in cards if _mark(card) not in self._fits_the_id), None)

    def _try_a_record(self) -> None:
        """One at a time, as it is slow. A door that answers gets its card tried sooner."""
        if not self._client.replies and (card := self._untried_record()):
            self._fits_the_id[_mark(card)] = self._context.key_for(card) is not None

    def _forget_old_visitors(self, now: Seconds) -> None:
        self._visitors = {
            p: seen for p, seen in self._visitors.items() if now - seen[1] < VISITOR_MEMORY
        }

    def _likely_doors(self, now: Seconds) -> list[Address]:
        context = self._context
        self._forget_old_visitors(now)
        doors = [reply.status.host_door for reply in self._client.replies.values()]
        doors.append(context.succession.heir_door)
        doors += [door for door, _ in self._visitors.values()]
        if context.replica.has_log:
            party = context.party
            doors += [
                member.door
                for member in party.roster.members
                if member.id != context.me
                and (member.presence != "left" or party.roster.counts(member.id))
            ]
        return [address for door in doors for address in door]

    def _other_doors(self) -> list[Address]:
        """Every record's first address comes before any second one, and newer before older."""
        context = self._context
        if context.replica.has_log:
            doors = [hint.door for hint in self._hints if context.key_for(hint.card)]
        else:
            doors = [h.door for h in self._hints if self._fits_the_id.get(_mark(h.card), True)]
            doors.append(self._typed)
        return [address for rank in zip_longest(*reversed(doors)) for address in rank if address]


def _mark(card: Card) -> bytes:
    return card.salt + card.tag
