"""The role of a peer that follows another's log over one link."""

import math
from typing import Literal

from p2p_arena.lockstep.messages import (
    MAX_MESSAGE_BYTES,
    Adjourn,
    Beat,
    Denied,
    Dispute,
    Echo,
    Fetch,
    Input,
    Logged,
    Pace,
    Part,
    Refused,
    Request,
    Sealed,
    Summon,
    Testify,
    ToGuest,
    ToHost,
    decode_at_guest,
    encode,
)
from p2p_arena.lockstep.testimony import Testimony
from p2p_arena.lockstep.transfer import Assembly, parts_of
from p2p_arena.party.decoding import UNDECODABLE
from p2p_arena.party.entries import Entry, Ticks
from p2p_arena.party.log import LogError
from p2p_arena.party.model import MAX_PEERS, PeerId
from p2p_arena.peer.admission import application
from p2p_arena.peer.election import SILENCE
from p2p_arena.peer.failures import refusal_failure
from p2p_arena.peer.node import Node
from p2p_arena.peer.scout import Offer
from p2p_arena.peer.wire import Close, Dial, LinkId, Send
from p2p_arena.peer.witness import Witness
from p2p_arena.sim.core import TICK_SECONDS, Seconds, Tick

FIRST_WORD_TIMEOUT: Seconds = 1.0


class Guest:
    def __init__(self, node: Node, offer: Offer, now: Seconds) -> None:
        self.host: PeerId = offer.sighting.status.peer
        self.address = offer.sighting.address
        self.lost: Literal["closed", "silent", "gap"] | None = None
        self.heard = now
        self.sealing = False
        self.pings: tuple[int, ...] = ()
        self.awaited: tuple[int, ...] = ()
        self.lead: Tick = 1
        self._node = node
        self._link = node.new_link()
        self._patience = FIRST_WORD_TIMEOUT
        self._synced = False
        self._assembly = Assembly()
        self._disputing = False
        self._witness: Witness | None = None
        self._testimonies: list[Testimony] = []
        node.emit(Dial(self._link, offer.address))
        self._send(application(node, offer.ticket))

    def receive(self, link: LinkId, data: bytes, now: Seconds) -> None:
        if link != self._link or self.lost:
            return
        try:
            message = decode_at_guest(data)
        except UNDECODABLE:
            return
        self.heard, self._patience = now, SILENCE
        try:
            self._take(message, now)
        except LogError:
            self.lost = "gap"

    def link_closed(self, link: LinkId) -> None:
        if link == self._link and not self.lost:
            self.lost = "closed" if self._synced else "silent"

    def submit(self, message: Input, now: Seconds) -> None:
        self._send(message)

    def request(self, request: Request, now: Seconds) -> None:
        # A picture that this peer set while it was the host would never fit one message.
        if len(encode(request)) > MAX_MESSAGE_BYTES:
            self._node.requests.deny(request.serial, "Only the host can do that")
        else:
            self._send(request)

    def advance(self, now: Seconds) -> None:
        if self._witness and (testimony := self._witness.look_further()):
            self._send(Testify(testimony))

    @property
    def busy(self) -> bool:
        """It has more to compute, and should be advanced again at once."""
        return self._witness is not None and self._witness.testimony is None

    def tend(self, now: Seconds) -> None:
        if now - self.heard > self._patience and not self.lost:
            self.lost = "silent"

    def close(self) -> None:
        self._node.emit(Close(self._link))

    def _take(self, message: ToGuest, now: Seconds) -> None:
        node, replica = self._node, self._node.replica
        match message:
            case Sealed(index, changes, hashed):
                self._append(index, Ticks(1, changes), now)
                self._compare(hashed)
            case Logged(index, entry):
                self._append(index, entry, now)
            case Pace(early) if replica.play:
                replica.play.clock.hear(early / 1000)
            case Beat() if self._synced:
                self._take_beat(message)
            case Part():
                if tail := self._assembly.add(message):
                    replica.adopt(tail, now)
                    self._synced = True
                    self._drop_the_dispute()
                else:
                    # A long log on a slow link must not look like a silent guest.
                    self._send(Echo(None))
            case Fetch(summary) if replica.has_log and not self._synced:
                for part in parts_of(replica.log.tail_for(summary)):
                    self._send(part)
            case Summon(tick) if replica.play and tick <= replica.log.tape.ticks:
                self._witness, self._testimonies = Witness(node, replica.play, tick), []
                self._disputing = True
            case Testify(testimony) if len(self._testimonies) < MAX_PEERS:
                self._testimonies.append(testimony)
            case Adjourn(noticed_at):
                self._adjourn(noticed_at)
            case Denied(serial, reason):
                node.requests.deny(serial, reason)
            case Refused():
                node.failure = refusal_failure(message)

    def _compare(self, hashed: int) -> None:
        party, play = self._node.party, self._node.replica.play
        if play and not self._disputing and play.disagrees(play.tape.ticks, hashed):
            self._disputing = True
            self._send(Dispute(party.term.number, play.match.number, play.tape.ticks))

    def _adjourn(self, noticed_at: Tick) -> None:
        node, witness, testimonies = self._node, self._witness, self._testimonies
        self._drop_the_dispute()
        if witness and testimonies:
            verdict = witness.conclude(testimonies, noticed_at)
            if verdict.faults.get(node.me) == "log":
                node.replica.distrusted, self.lost = True, "gap"

    def _drop_the_dispute(self) -> None:
        self._disputing, self._witness, self._testimonies = False, None, []

    def _append(self, index: int, entry: Entry, now: Seconds) -> None:
        replica = self._node.replica
        if not self._synced or index != replica.log.head + 1:
            raise LogError("a gap in the log")
        play = replica.play
        replica.log.append(entry)
        replica.advance(now)
        if replica.play is not play:
            self._drop_the_dispute()

    def _take_beat(self, beat: Beat) -> None:
        node = self._node
        self._send(Echo(beat.stamp))
        if beat.sealing and not self.sealing:
            node.requests.resend()
        self.sealing, self.pings, self.awaited = beat.sealing, beat.pings, beat.awaited
        for member, ping in zip(node.party.members, beat.pings, strict=False):
            if member.id == node.me:
                self.lead = math.ceil(max(1, ping) / 1000 / TICK_SECONDS)

    def _send(self, message: ToHost) -> None:
        self._node.emit(Send(self._link, encode(message)))
