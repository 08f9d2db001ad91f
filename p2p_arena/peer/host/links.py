"""A host's links: which are proven, who is on each, and what each may send."""

from collections.abc import Iterator

from p2p_arena.lockstep.messages import Attach, Logged, Refused, ToGuest, encode
from p2p_arena.lockstep.transfer import PART_BYTES, TailBuffer, parts_of
from p2p_arena.party.entries import Change
from p2p_arena.party.log import Tail
from p2p_arena.party.model import MAX_PEERS, PeerId
from p2p_arena.peer.api.effects import Close, LinkId, Send
from p2p_arena.peer.context import Context
from p2p_arena.peer.failure_detector import LINK_TIMEOUT
from p2p_arena.peer.rate_limit import TokenBucket
from p2p_arena.sim.core import Seconds

REQUESTS_PER_SECOND = 20
MESSAGES_PER_SECOND = 200
MESSAGES_AT_ONCE = 600
"""Ten seconds of inputs, which is more than a stalled link can have queued."""
MAX_LINKS = 3 * MAX_PEERS


class Link:
    """The host's end of one link, from when a door offers it until it closes."""

    def __init__(self, number: LinkId, ticket: bytes, now: Seconds) -> None:
        self.number = number
        self.ticket = ticket
        self.heard = now
        self.attach: Attach | None = None
        self.fetching: TailBuffer | None = None
        """While the guest sends its newer log."""
        self.synced = False
        """The guest has the whole log, and gets each new entry."""
        self.admitted = False
        """The roster has the guest, so its inputs and requests count."""
        self.ping = 0
        self.messages = TokenBucket(MESSAGES_AT_ONCE, MESSAGES_PER_SECOND, now)
        self.requests = TokenBucket(REQUESTS_PER_SECOND, REQUESTS_PER_SECOND, now)

    @property
    def peer(self) -> PeerId:
        return self.attach.peer if self.attach else ""


class GuestLinks:
    """All of a host's links, with the calls that send on one of them or on all."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._links: dict[LinkId, Link] = {}

    def __iter__(self) -> Iterator[Link]:
        return iter(list(self._links.values()))

    def get(self, number: LinkId) -> Link | None:
        return self._links.get(number)

    def of(self, peer: PeerId) -> Link | None:
        return next((link for link in self._links.values() if link.peer == peer), None)

    @property
    def synced(self) -> list[Link]:
        return [link for link in self._links.values() if link.synced]

    def open(self, ticket: bytes, now: Seconds) -> LinkId | None:
        if len(self._links) >= MAX_LINKS:
            return None
        link = Link(self._context.new_link(), ticket, now)
        self._links[link.number] = link
        return link.number

    def close(self, link: Link, refusal: Refused | None = None) -> None:
        if refusal:
            self.send(link, refusal)
        if self._links.pop(link.number, None):
            self._context.emit(Close(link.number))

    def expire_unsynced(self, now: Seconds) -> None:
        """Close links that were offered and then fell silent, as each holds a listener open."""
        for link in self:
            if not link.synced and now - link.heard > LINK_TIMEOUT:
                self.close(link)

    def send(self, link: Link, message: ToGuest) -> None:
        self._context.emit(Send(link.number, encode(message)))

    def broadcast_entry(self, index: int, entry: Change) -> None:
        logged = Logged(index, entry)
        fits = len(encode(logged)) <= PART_BYTES
        for message in [logged] if fits else parts_of(Tail(index - 1, [entry])):
            self.broadcast(message)

    def broadcast(self, message: ToGuest) -> None:
        data = encode(message)
        for link in self.synced:
            self._context.emit(Send(link.number, data))
