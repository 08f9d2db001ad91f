"""One whole peer. It takes arrivals, commands and the time, and returns what to do.

Every change of role is in this file:

    no log  --a door offers a link-->  guest
    guest   --its link closes or falls silent, or its host quits-->  orphan (or no log, as it was)
    orphan  --it and its guests are a majority-->  host, and back when they are not (see `Host`)
    orphan or host  --it finds a better one (see `election.pick`)-->  guest
"""

import math
from collections.abc import Callable
from random import Random

from p2p_arena.party.entries import Acted, Quit
from p2p_arena.party.log import UnknownGameError
from p2p_arena.party.model import Door
from p2p_arena.peer import failures
from p2p_arena.peer.commands import (
    Command,
    ContinueAlone,
    Found,
    Hold,
    Identity,
    Join,
    Leave,
    SetPreview,
)
from p2p_arena.peer.door import Doorkeeper
from p2p_arena.peer.door_messages import (
    GREETING,
    Challenge,
    Exchange,
    Knock,
    OtherVersion,
    Prove,
    Proven,
    Status,
    unwrap,
    wrap,
)
from p2p_arena.peer.election import SILENCE
from p2p_arena.peer.founding import first_log
from p2p_arena.peer.guest import Guest
from p2p_arena.peer.host import Host
from p2p_arena.peer.keys import SALT_BYTES
from p2p_arena.peer.lobby_id import new_lobby_id
from p2p_arena.peer.node import Node
from p2p_arena.peer.outlook import Outlook, card_of
from p2p_arena.peer.scout import Offer
from p2p_arena.peer.search import Search
from p2p_arena.peer.snapshot import Snapshot
from p2p_arena.peer.stay import Stay
from p2p_arena.peer.wire import (
    Advertise,
    Answer,
    Answered,
    Arrival,
    Asked,
    Card,
    Discovered,
    Effect,
    LinkClosed,
    Moved,
    Received,
)
from p2p_arena.sim.core import Seconds
from p2p_arena.sim.world import ConfigError

TEND_EVERY: Seconds = 0.05


class Peer:
    def __init__(
        self,
        identity: Identity,
        opening: Found | Join,
        door: Door,
        random: Random,
        now: Seconds,
        epoch: Seconds = 0.0,
    ) -> None:
        """`door` is where others reach this peer, and empty for a local match."""
        lobby_id = opening.lobby_id if isinstance(opening, Join) else new_lobby_id(random)
        self.node = node = Node(identity, door, lobby_id, random, epoch)
        self.role: Host | Guest | None = None
        self.closed = False
        self.wake_at = now
        """`advance` is due then, and after any arrivals or commands."""
        self._search = Search(node, opening if isinstance(opening, Join) else None, now)
        self._doorkeeper = Doorkeeper(random)
        self._outlook = Outlook(node)
        self._stay = Stay(node, now)
        self._advertised: Card | None = None
        self._tended_at = self._next_tend = now
        self._woke_at = -math.inf
        if isinstance(opening, Found):
            self._found(opening, now)

    def receive(self, arrival: Arrival, now: Seconds) -> list[Effect]:
        return self._act(lambda: self._receive(arrival, now), now)

    def command(self, command: Command, now: Seconds) -> list[Effect]:
        return self._act(lambda: self._obey(command, now), now)

    def advance(self, now: Seconds) -> list[Effect]:
        return self._act(lambda: self._advance(now), now)

    def set_epoch(self, epoch: Seconds, now: Seconds) -> None:
        """Where the peer's clock stands still during sleep, only the date shows that it slept."""
        if epoch - self.node.epoch > SILENCE:
            self._woke_at = now
        self.node.epoch = epoch

    def snapshot(self, now: Seconds) -> Snapshot:
        return self._outlook.snapshot(self.role, now, closed=self.closed)

    @property
    def moment(self) -> object:
        """It changes when a new snapshot is worth making: with each tick, entry and tending."""
        replica = self.node.replica
        ticks = (replica.play.clock.tick, replica.play.simulation.tick) if replica.play else None
        return ticks, replica.has_log and replica.log.head, self._next_tend

    @property
    def live(self) -> bool:
        """It is the host, or attached to one."""
        return self.role is not None and self.role.sealing

    def _act(self, action: Callable[[], None], now: Seconds) -> list[Effect]:
        node = self.node
        if not self.closed:
            try:
                action()
            except (ConfigError, UnknownGameError) as error:
                node.failure = failures.unplayable(error)
            if node.failure and not self.closed:
                self._close(now)
        effects = node.effects.copy()
        node.effects.clear()
        return effects

    def _receive(self, arrival: Arrival, now: Seconds) -> None:
        role = self.role
        match arrival:
            case Received(link, data) if role:
                role.receive(link, data, now)
            case LinkClosed(link) if role:
                role.link_closed(link)
            case Asked() if role and self.node.replica.has_log:
                self._answer(role, arrival, now)
            case Answered() if not isinstance(role, Guest):
                own = self._status(role) if role else None
                if offer := self._search.hear(arrival, own, now):
                    self._attach(offer, now)
            case Discovered(hints):
                self._search.discovered(hints)
            case Moved(door):
                self.node.door = door

    def _obey(self, command: Command, now: Seconds) -> None:
        node = self.node
        match command:
            case Hold(slot, word):
                if node.replica.play:
                    node.replica.play.hold(slot, word)
            case SetPreview(on):
                self._outlook.preview = on
            case ContinueAlone():
                if node.replica.has_log and not self.live:
                    self._continue_alone(now)
            case Leave():
                self._stay.leave(now)
                self._next_tend = now
            case _:
                node.requests.add(command)

    def _advance(self, now: Seconds) -> None:
        node = self.node
        node.replica.advance(now)
        if now >= self._next_tend or (isinstance(self.role, Guest) and self.role.lost):
            if now - self._tended_at > SILENCE:
                self._woke_at = now
            self._tended_at, self._next_tend = now, now + TEND_EVERY
            self._tend(now)
        if self.closed or node.failure:
            return
        role, member = self.role, node.member if node.requests else None
        if role and role.sealing and member:
            for request in node.requests.due(member.serial):
                role.request(request, now)
        self._outlook.report(role, now)
        self.wake_at = min(self._next_tend, self._tick(now))

    def _tick(self, now: Seconds) -> Seconds:
        """Take the local ticks that are due, and say when the match next needs this peer."""
        role, play = self.role, self.node.replica.play
        if play is None:
            return math.inf
        if role and role.sealing:
            term = self.node.party.term.number
            while play.is_running(now) and (message := play.next_input(term, now, role.lead)):
                role.submit(message, now)
            role.advance(now)
            if not play.is_running(now):
                play.clock.stop()
        else:
            play.clock.restart()
        return (
            play.clock.due if play.caught_up and not (role and role.sealing and role.busy) else now
        )

    def _tend(self, now: Seconds) -> None:
        node = self.node
        if isinstance(self.role, Guest):
            self.role.tend(now)
            self._watch_host(self.role, now)
        if isinstance(self.role, Host):
            links = self.role.guests.synced
            if self.role.sealing and links:
                self._search.reached_at = now
            # A silent guest has given up on its link, and may not know where this peer is.
            guests = {link.peer for link in links if now - link.heard <= SILENCE}
            self._search.ask_around(self._status(self.role), guests, now)
            self.role.tend(now)
        elif self.role is None:
            self._search.ask_around(None, (), now)
            node.failure = self._search.failure_to_join(now)
        self._advertise()
        if self._stay.tend(self.role, now):
            self._close(now)

    def _watch_host(self, guest: Guest, now: Seconds) -> None:
        node = self.node
        host = node.party.member(guest.host) if guest.sealing else None
        if guest.lost or (host and host.presence == "left"):
            guest.close()
            self.role = Host(node) if node.replica.has_log else None
            # A laptop wakes before its Wi-Fi does, to a closed link and a door that seems dead.
            died = guest.lost == "closed" and now - self._woke_at > SILENCE
            self._search.restart(now, guest.host if died else None)

    def _attach(self, offer: Offer, now: Seconds) -> None:
        if self.role:
            self.role.close()
        self._search.stand_down(now)
        self.node.salt = offer.salt
        self.role = Guest(self.node, offer, now)

    def _found(self, found: Found, now: Seconds) -> None:
        node = self.node
        node.salt = node.random.randbytes(SALT_BYTES)
        node.replica.adopt(first_log(node, found, now), now)
        self.role = Host(node)

    def _continue_alone(self, now: Seconds) -> None:
        """The salt stays, so whoever is given the new ID can still prove a claim to their seat."""
        node = self.node
        if self.role:
            self.role.close()
        node.lobby_id = new_lobby_id(node.random)
        node.gone = {member.id for member in node.party.members} - {node.me}
        self._search.restart(now)
        self.role = Host(node)
        self.role.tend(now)
        for member in node.party.members:
            if member.id != node.me and member.presence != "left":
                self.role.log(Acted(member.id, member.serial, Quit()), now)

    def _status(self, role: Host | Guest) -> Status:
        node = self.node
        number = node.party.term.number
        if isinstance(role, Guest):
            return Status(node.me, "guest", number, (role.address,))
        if node.member and node.member.presence == "left" and self._stay.leaving:
            return Status(node.me, "guest", number)
        unfit = node.replica.distrusted or (node.replica.unseated and bool(node.party.live_match))
        return Status(node.me, "host" if role.sealing else "orphan", number, unfit=unfit)

    def _answer(self, role: Host | Guest, asked: Asked, now: Seconds) -> None:
        node = self.node
        match unwrap(asked.data):
            case OtherVersion():
                node.emit(Answer(GREETING))
            case Knock():
                node.emit(Answer(wrap(Challenge(card_of(node), self._doorkeeper.nonce(now)))))
            case Prove(visitor=visitor) as prove:
                exchange = self._doorkeeper.check(node.key, asked.source, prove, now)
                if not isinstance(exchange, Exchange):
                    node.emit(Answer(wrap(exchange)))
                    return
                if visitor.peer != node.me:
                    self._search.visited_by(visitor, asked.source, now)
                status = self._status(role)
                link = None
                if visitor.wants_link and isinstance(role, Host) and status.role != "guest":
                    link = role.guests.open(exchange.ticket, now)
                node.emit(Answer(wrap(Proven(status, exchange.proof_of(status))), link))

    def _advertise(self) -> None:
        card = card_of(self.node) if self.node.door and isinstance(self.role, Host) else None
        if card != self._advertised:
            self._advertised = card
            self.node.emit(Advertise(card))

    def _close(self, now: Seconds) -> None:
        node = self.node
        if self.role:
            self.role.close()
        self.role, self.closed, self.wake_at = None, True, math.inf
        node.replica.close(now)
        self._advertise()
        if node.failure:
            node.emit(node.failure)
