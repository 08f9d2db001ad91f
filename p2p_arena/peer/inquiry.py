"""The host's part in explaining a desync: gather every peer's testimony, and pass it all on."""

from p2p_arena.desync.blame import Verdict
from p2p_arena.lockstep.messages import Adjourn, Summon, Testify
from p2p_arena.lockstep.testimony import Testimony
from p2p_arena.party.model import PeerId
from p2p_arena.peer.election import SILENCE
from p2p_arena.peer.guest_list import GuestList
from p2p_arena.peer.node import Node
from p2p_arena.peer.play import Play
from p2p_arena.peer.witness import Witness
from p2p_arena.sim.core import Seconds, Tick

LONGEST: Seconds = 20.0
"""Enough to run a twelve-hour log again on a slow machine."""


class Inquiry:
    def __init__(self, node: Node, play: Play, guests: GuestList, tick: Tick, now: Seconds) -> None:
        self.witness = Witness(node, play, tick)
        self._guests = guests
        self._noticed_at = play.tape.ticks
        self._deadline = now + LONGEST
        self._summoned = [link for link in guests.synced if link.peer not in play.match.unseated]
        self._heard: dict[PeerId, Testimony] = {}
        for link in self._summoned:
            guests.send(link, Summon(tick))

    def hear(self, peer: PeerId, testimony: Testimony) -> None:
        if testimony.peer == peer and any(link.peer == peer for link in self._summoned):
            self._heard.setdefault(peer, testimony)

    def advance(self, now: Seconds) -> Verdict | None:
        """The verdict, once everybody who is still there has spoken."""
        self.witness.look_further()
        present = [link for link in self._summoned if self._guests.get(link.number) is link]
        awaited = any(
            link.peer not in self._heard and now - link.heard <= SILENCE for link in present
        )
        if self.witness.testimony is None or (awaited and now < self._deadline):
            return None
        testimonies = [self.witness.testimony, *self._heard.values()]
        for link in present:
            for testimony in testimonies:
                self._guests.send(link, Testify(testimony))
            self._guests.send(link, Adjourn(self._noticed_at))
        return self.witness.conclude(testimonies, self._noticed_at)
