"""When a peer shows its door on zeroconf.

Hosts and orphans always do. A guest does if it may be the only peer that another can reach, and
that one cannot know its door from the roster.
"""

import math

from p2p_arena.party.values import PeerId
from p2p_arena.peer.api.effects import Advertise, Card
from p2p_arena.peer.context import Context
from p2p_arena.peer.failure_detector import LINK_TIMEOUT
from p2p_arena.peer.guest import Guest
from p2p_arena.peer.host.role import Host
from p2p_arena.peer.snapshot_builder import card_of
from p2p_arena.sim.core import Seconds

NOTICED_WITHIN: Seconds = LINK_TIMEOUT + 0.7
"""By then a heartbeat has shown who was cut off when this peer entered."""


class Advertiser:
    """Publishes and withdraws this peer's card."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._card: Card | None = None
        self._entered_at = math.inf
        self._unmet: set[PeerId] | None = None
        """The members that have been absent ever since this peer entered."""

    def update(self, handler: Host | Guest | None, now: Seconds) -> None:
        context, findable = self._context, isinstance(handler, Host)
        if handler and handler.sealing:
            self._note_absences(handler, now)
        if isinstance(handler, Guest):
            findable = handler.is_stuck(now) or bool(self._unmet)
        card = card_of(context) if context.door and findable else None
        if card != self._card:
            self._card = card
            context.emit(Advertise(card))

    def _note_absences(self, handler: Host | Guest, now: Seconds) -> None:
        self._entered_at = min(self._entered_at, now)
        if now - self._entered_at < NOTICED_WITHIN or self._unmet == set():
            return
        party = self._context.party
        pings = zip(party.roster.members, handler.pings, strict=False)
        absent = {m.id for m, ping in pings if not ping and m.presence != "left"}
        absent -= {party.term.host, self._context.me}
        self._unmet = absent if self._unmet is None else self._unmet & absent
