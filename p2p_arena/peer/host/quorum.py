"""Counting guests: to begin a term, to stay the host, and to commit."""

from p2p_arena.lockstep.messages import Ack, RequestVote
from p2p_arena.party.roster.majority import is_majority
from p2p_arena.party.values import MAX_PEERS, Count, PeerId, Term
from p2p_arena.peer.context import Context
from p2p_arena.peer.failure_detector import LINK_TIMEOUT
from p2p_arena.peer.host.links import GuestLink, GuestLinks
from p2p_arena.sim.core import Seconds


class Quorum:
    """Keeps what each guest has said, and tells when that makes a majority."""

    def __init__(self, context: Context, guests: GuestLinks) -> None:
        self.heard: dict[PeerId, Seconds] = {}
        """When each guest last spoke. It outlasts a link, which may only be reconnecting."""
        self._context = context
        self._guests = guests
        self._ballot: Term | None = None
        self._awaited: Count = 0
        """The last entry of this term that needs a commit."""
        self._acknowledged: set[PeerId] = set()
        self._followed_to_the_end: dict[PeerId, Term] = {}
        """Guests whose links closed in good health, and the term that they were in."""

    def elect(self, now: Seconds) -> Term | None:
        """Ask for votes once a majority is attached, and give the term once it has them.

        Being attached is no vote: that guest may have gone back to its old host meanwhile, and
        acknowledged a result. After a vote it will not.
        """
        context = self._context
        links = [link for link in self._guests.synced if now - link.heard <= LINK_TIMEOUT]
        # A term begun now would outrank the newer log that is still on its way.
        if any(link.fetching for link in self._guests) or not self._can_elect(links):
            return None
        promises = [context.promised, *(link.promised for link in self._guests.synced)]
        highest = max([context.party.term, *filter(None, promises)])
        if self._ballot is None or self._ballot < highest or self._ballot == context.party.term:
            nonce = context.random.getrandbits(32)
            self._ballot = context.promise(Term(highest.number + 1, context.me, nonce))
        if self._can_elect([link for link in links if link.promised == self._ballot]):
            return self._ballot
        for link in links:
            if link.asked_to_vote != self._ballot:
                link.asked_to_vote = self._ballot
                link.send(RequestVote(self._ballot))
        return None

    def is_heard(self, now: Seconds) -> bool:
        """Enough guests have spoken lately for this peer to stay the host."""
        return self._is_majority({p for p, at in self.heard.items() if now - at <= LINK_TIMEOUT})

    def forget_before(self, when: Seconds) -> None:
        self.heard = {peer: at for peer, at in self.heard.items() if at >= when}

    def note_hang_up(self, link: GuestLink, now: Seconds) -> None:
        """If that guest has crashed, all that it will have forgotten is in this peer's log."""
        if link.admitted and now - link.heard < LINK_TIMEOUT / 2:
            term = self._context.party.term
            same_term = {p: t for p, t in self._followed_to_the_end.items() if t == term}
            self._followed_to_the_end = dict([*same_term.items()][-MAX_PEERS:]) | {link.peer: term}

    def await_head(self) -> None:
        """The entry that was just logged needs a commit."""
        self._awaited, self._acknowledged = self._context.replica.log.head, set()

    def take_ack(self, peer: PeerId, ack: Ack) -> None:
        if ack.term == self._context.party.term and ack.index >= self._awaited:
            self._acknowledged.add(peer)

    @property
    def can_commit(self) -> bool:
        return not self._context.party.committed and self._is_majority(self._acknowledged)

    def _is_majority(self, guests: set[PeerId]) -> bool:
        context = self._context
        return is_majority(context.party.roster, guests | {context.me}, context.detector.gone)

    def _can_elect(self, links: list[GuestLink]) -> bool:
        context = self._context
        together = {context.me, *(link.peer for link in links)}
        restarted = {
            link.peer
            for link in links
            if link.restarted and self._followed_to_the_end.get(link.peer) != context.party.term
        }
        restarted |= {context.me} if context.restarted else set()
        return is_majority(context.party.roster, together, context.detector.gone, restarted)
