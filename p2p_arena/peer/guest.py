"""The role of a peer that follows another's log over one link."""

import math
from typing import Literal

from msgspec import DecodeError

from p2p_arena.lockstep.messages import (
    MAX_MESSAGE_BYTES,
    Beat,
    Denied,
    Echo,
    Fetch,
    Input,
    Logged,
    Pace,
    Part,
    Refused,
    Request,
    Sealed,
    ToGuest,
    ToHost,
    decode_at_guest,
    encode,
)
from p2p_arena.lockstep.transfer import Assembly, parts_of
from p2p_arena.party.entries import Entry, Ticks
from p2p_arena.party.log import LogError
from p2p_arena.party.model import PeerId
from p2p_arena.peer.admission import application
from p2p_arena.peer.election import SILENCE
from p2p_arena.peer.failures import refusal_failure
from p2p_arena.peer.node import Node
from p2p_arena.peer.scout import Offer
from p2p_arena.peer.wire import Close, Dial, LinkId, Send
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
        node.emit(Dial(self._link, offer.address))
        self._send(application(node, offer.ticket))

    def receive(self, link: LinkId, data: bytes, now: Seconds) -> None:
        if link != self._link or self.lost:
            return
        try:
            message = decode_at_guest(data)
        except (DecodeError, UnicodeDecodeError, RecursionError):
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
        """A guest does nothing but what its host's messages and its local tick bring about."""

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
                if replica.play:
                    replica.play.compare(
                        replica.log.tape.ticks, hashed, node.party.name_of(self.host)
                    )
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
                else:
                    # A long log on a slow link must not look like a silent guest.
                    self._send(Echo(None))
            case Fetch(summary) if replica.has_log and not self._synced:
                for part in parts_of(replica.log.tail_for(summary)):
                    self._send(part)
            case Denied(serial, reason):
                node.requests.deny(serial, reason)
            case Refused():
                node.failure = refusal_failure(message)

    def _append(self, index: int, entry: Entry, now: Seconds) -> None:
        replica = self._node.replica
        if not self._synced or index != replica.log.head + 1:
            raise LogError("a gap in the log")
        replica.log.append(entry)
        replica.advance(now)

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
