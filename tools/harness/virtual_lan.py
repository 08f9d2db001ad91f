"""Real peers on a virtual network and clock. One seed gives one run, exactly.

Links behave as TCP does: in order, held up while their path is blocked, and losing messages only
when they close.
"""

from __future__ import annotations

import heapq
import math
from collections import deque
from collections.abc import Callable, Collection
from functools import partial
from itertools import count
from random import Random
from typing import Final, TypeAlias, TypedDict, TypeVar, Unpack

from p2p_arena.lockstep.desync_report import Build
from p2p_arena.lockstep.messages import MAX_MESSAGE_BYTES, PROTOCOL_VERSION
from p2p_arena.lockstep.simulation import Flip
from p2p_arena.party.log import Log
from p2p_arena.party.model import Address, Party
from p2p_arena.peer.api import effects as wire
from p2p_arena.peer.api.commands import Command, CreateParty, Identity, JoinParty
from p2p_arena.peer.api.events import PeerEvent
from p2p_arena.peer.api.snapshot import Snapshot
from p2p_arena.peer.host.role import Host
from p2p_arena.peer.peer import Peer
from p2p_arena.sim.core import Seconds

DOOR_PORT = 1
HANG_UP: Final = None

EventT = TypeVar("EventT", bound=PeerEvent)
Reply: TypeAlias = Callable[[bytes, Address | None], None]
"""Takes a door's answer, and the address of the link that it offers, back to the asker."""


class IdentityOptions(TypedDict, total=False):
    """The fields of a machine's `Identity` that a caller may choose."""

    local: int
    unattended: bool
    build: Build
    flip: Flip | None
    rules: dict[str, int]


class Stream:
    """One direction of a link."""

    back: Stream
    """The other direction. Whoever makes the pair sets it."""

    def __init__(self, lan: VirtualLan, source: Machine, target: Machine) -> None:
        self.lan, self.source, self.target = lan, source, target
        self.link: wire.LinkId | None = None
        """The target's number for the link, while it has it open."""
        self.queue: deque[tuple[Seconds, bytes | None]] = deque()
        self.last_due = 0.0
        self.sent: list[tuple[Seconds, bytes]] = []

    def put(self, data: bytes | None, extra_delay: Seconds = 0.0) -> None:
        lan = self.lan
        if data is not HANG_UP:
            assert len(data) <= MAX_MESSAGE_BYTES
            if lan.tapping:
                self.sent.append((lan.now, data))
        self.last_due = max(
            self.last_due, lan.now + lan.delay(self.source, self.target) + extra_delay
        )
        self.queue.append((self.last_due, data))
        lan.at(self.last_due, self.deliver)

    def deliver(self) -> None:
        lan, target = self.lan, self.target
        while self.queue and self.queue[0][0] <= lan.now:
            if (self.source, target) in lan.blocked or target.frozen:
                lan.held[self] = None
                return
            data = self.queue.popleft()[1]
            if self.link is None or target.streams.get(self.link) is not self.back:
                continue
            if data is HANG_UP:
                del target.streams[self.link]
                target.receive(wire.LinkClosed(self.link))
            else:
                target.receive(wire.Received(self.link, data))


class Machine:
    """A laptop. Its address and identity outlive the peer's process."""

    def __init__(self, lan: VirtualLan, name: str, **how: Unpack[IdentityOptions]) -> None:
        number = len(lan.machines) + 1
        random = lan.random
        self.lan, self.name = lan, name
        self.host = f"192.0.2.{number}"
        self.address = f"{self.host}:{DOOR_PORT}"
        self.identity = Identity(random.randbytes(6).hex(), random.randbytes(32), name, **how)
        self.latency = 0.0
        """Added to every message to or from it."""
        self.firewalled = False
        self.frozen = False
        self.events: list[PeerEvent] = []
        self.replays: dict[str, bytes] = {}
        self.card: wire.Card | None = None
        self.streams: dict[wire.LinkId, Stream] = {}
        self._peer: Peer | None = None
        self._listeners: dict[int, wire.LinkId] = {}
        self._questions: dict[Address, object] = {}
        self._hints: dict[Machine, wire.Hint] = {}
        self._clock_offset = random.uniform(0, 1e5)
        self._clock_rate = 1 + random.uniform(-lan.drift, lan.drift)
        self._wakes_at = math.inf

    def __repr__(self) -> str:
        return self.name

    @property
    def peer(self) -> Peer:
        """There is one from `start` until `kill`."""
        assert self._peer is not None, f"{self} has no peer"
        return self._peer

    @property
    def now(self) -> Seconds:
        return self._clock_offset + self.lan.now * self._clock_rate

    @property
    def running(self) -> bool:
        return self._peer is not None and not self._peer.closed

    @property
    def log(self) -> Log:
        return self.peer.context.replica.log

    @property
    def party(self) -> Party:
        return self.log.party

    @property
    def has_log(self) -> bool:
        return self.running and self.peer.context.replica.has_log

    @property
    def snapshot(self) -> Snapshot:
        return self.peer.snapshot(self.now)

    @property
    def hosting(self) -> bool:
        return self.has_log and self.peer.live and isinstance(self.peer.handler, Host)

    def reported(self, kind: type[EventT]) -> list[EventT]:
        return [event for event in self.events if isinstance(event, kind)]

    def start(self, opening: CreateParty | JoinParty) -> None:
        random = Random(self.lan.random.getrandbits(64))
        self._peer = Peer(self.identity, opening, (self.address,), random, self.now)
        self.streams, self._listeners, self._questions, self._hints = {}, {}, {}, {}
        self.frozen = False
        for delay in (0.1, 1.0, 4.0):
            self.lan.after(delay, self._browse)
        self._perform(self.peer.advance(self.now))

    def kill(self, *, silently: bool = False, losing_unsent: bool = False) -> None:
        """Silently is a dead battery: no link is seen to close."""
        for stream in self.streams.values():
            if losing_unsent and self.lan.random.random() < 0.5:
                stream.queue.clear()
            if not silently:
                stream.put(HANG_UP)
        self._peer, self.streams, self.card = None, {}, None

    def stop_clock_for(self, seconds: Seconds) -> None:
        """On Linux and macOS, a peer's clock stands still while the lid is closed."""
        self._clock_offset -= seconds
        self.peer.set_epoch(self.peer.context.epoch + seconds, self.now)

    def thaw(self) -> None:
        self.frozen = False
        self.lan.release()
        self.lan.after(0, self._advance)

    def command(self, command: Command) -> None:
        if self.running and not self.frozen:
            self._perform(self.peer.command(command, self.now))
            self._wake_at(self.lan.now)

    def receive(self, arrival: wire.Arrival, asker: Reply | None = None) -> None:
        if self.running and not self.frozen:
            self._perform(self.peer.receive(arrival, self.now), asker)
            self._wake_at(self.lan.now)

    def _wake_at(self, when: Seconds) -> None:
        if when < self._wakes_at:
            self._wakes_at = when
            self.lan.at(when, lambda: self._advance() if self._wakes_at == when else None)

    def _advance(self) -> None:
        self._wakes_at = math.inf
        if self.running and not self.frozen:
            self._perform(self.peer.advance(self.now))

    def _perform(self, effects: list[wire.Effect], asker: Reply | None = None) -> None:
        for effect in effects:
            match effect:
                case wire.Send(link, data):
                    if link in self.streams:
                        self.streams[link].put(data)
                case wire.Close(link):
                    if link in self.streams:
                        self.streams.pop(link).put(HANG_UP)
                    self._listeners.pop(link + DOOR_PORT, None)
                case wire.Ask(address, data):
                    self._ask(address, data)
                case wire.Answer(data, link):
                    if link is not None:
                        self._listeners[link + DOOR_PORT] = link
                    assert asker, "an answer to no question"
                    asker(data, f"{self.host}:{link + DOOR_PORT}" if link else None)
                case wire.Dial(link, address):
                    self._dial(link, address)
                case wire.Advertise(card):
                    self.card = card
                    for other in self.lan.machines:
                        self.lan.after(0.01, partial(other._discover, self))
                case wire.Record(match, (offset, data)):
                    self.replays[match.id] = self.replays.get(match.id, b"")[:offset] + data
                case _:
                    self.events.append(effect)
        if self.running:
            due = (self.peer.wake_at - self._clock_offset) / self._clock_rate
            self._wake_at(max(self.lan.now, due) + 1e-7)
        self.lan.on_step(self)

    def _ask(self, address: Address, data: bytes) -> None:
        lan, peer = self.lan, self._peer
        connected = self._questions.get(address) == "answered"
        question = self._questions[address] = object()
        target = lan.machine_at(address)
        if lan.tapping:
            lan.door_talk.append(data)
        if target is None:
            return

        def hear(answer: bytes, link_address: Address | None) -> None:
            current = self._peer is peer and self._questions[address] is question
            if current and lan.connects(self, target):
                self._questions[address] = "answered"
                self.receive(wire.Answered(address, answer, link_address))

        def reply(answer: bytes, link_address: Address | None) -> None:
            if lan.tapping:
                lan.door_talk.append(answer)
            lan.after(lan.delay(target, self), lambda: hear(answer, link_address))

        def arrive() -> None:
            if lan.connects(self, target):
                target.receive(wire.Asked(self.host, data), reply)

        if lan.connects(self, target):
            lan.after(lan.delay(self, target) * (1 if connected else 3), arrive)

    def _dial(self, link: wire.LinkId, address: Address) -> None:
        lan = self.lan
        target = lan.machine_at(address)
        assert target, f"no machine is at {address}"
        theirs = target._listeners.pop(int(address.partition(":")[2]), None)
        if theirs is not None and target.running and lan.connects(self, target):
            there, back = Stream(lan, self, target), Stream(lan, target, self)
            there.back, back.back = back, there
            there.link, back.link = theirs, link
            there.last_due = lan.now + 3 * lan.delay(self, target)
            self.streams[link], target.streams[theirs] = there, back

    def _browse(self) -> None:
        for other in self.lan.machines:
            if other.running and not other.frozen:
                self._discover(other)

    def _discover(self, other: Machine) -> None:
        if self.running and self.lan.multicast and (other, self) not in self.lan.blocked:
            self._hints.pop(other, None)
            if other.card:
                self._hints[other] = wire.Hint(PROTOCOL_VERSION, other.card, (other.address,))
            self.receive(wire.Discovered(tuple(self._hints.values())))


class VirtualLan:
    """A simulated network of machines, with its clock and the faults that it can suffer."""

    def __init__(
        self, seed: int = 0, round_trip: Seconds = 0.002, jitter: Seconds = 0.0, drift: float = 0.0
    ) -> None:
        self.random = Random(seed)
        self.now = 0.0
        self.round_trip, self.jitter, self.drift = round_trip, jitter, drift
        self.machines: list[Machine] = []
        self.blocked: set[tuple[Machine, Machine]] = set()
        """Pairs of machines between which nothing passes, from the first to the second."""
        self.held: dict[Stream, None] = {}
        self.multicast = True
        self.tapping = False
        """Keep what is sent, in each stream's `sent` and in `door_talk`."""
        self.door_talk: list[bytes] = []
        self.lobby_id = ""
        """Empty until a machine hosts."""
        self.on_step: Callable[[Machine], None] = lambda machine: None
        self._agenda: list[tuple[Seconds, int, Callable[[], object]]] = []
        self._order = count()

    def at(self, when: Seconds, action: Callable[[], object]) -> None:
        heapq.heappush(self._agenda, (when, next(self._order), action))

    def after(self, delay: Seconds, action: Callable[[], object]) -> None:
        self.at(self.now + delay, action)

    def run(self, seconds: Seconds) -> None:
        until, agenda = self.now + seconds, self._agenda
        while agenda and agenda[0][0] <= until:
            self.now, _, action = heapq.heappop(agenda)
            action()
        self.now = until

    def run_until(
        self, condition: Callable[[], object], within: Seconds = 30.0, step: Seconds = 0.02
    ) -> Seconds:
        """How long it took."""
        began = self.now
        while not condition():
            assert self.now - began < within, f"not within {within} s"
            self.run(step)
        return self.now - began

    def delay(self, source: Machine, target: Machine) -> Seconds:
        spread = self.random.random() * self.jitter / 2 if self.jitter else 0.0
        return self.round_trip / 2 + spread + source.latency + target.latency

    def add(self, name: str, **how: Unpack[IdentityOptions]) -> Machine:
        self.machines.append(Machine(self, name, **how))
        return self.machines[-1]

    def host(
        self, name: str = "Host", found: CreateParty | None = None, **how: Unpack[IdentityOptions]
    ) -> Machine:
        machine = self.add(name, **how)
        machine.start(found or CreateParty("pong"))
        self.lobby_id = machine.peer.context.lobby_id
        return machine

    def join(
        self, name: str, addresses: tuple[Address, ...] = (), **how: Unpack[IdentityOptions]
    ) -> Machine:
        machine = self.add(name, **how)
        machine.start(JoinParty(self.lobby_id, addresses))
        return machine

    def restart(self, machine: Machine) -> None:
        machine.start(JoinParty(self.lobby_id))

    def machine_at(self, address: Address) -> Machine | None:
        return next((m for m in self.machines if m.host == address.partition(":")[0]), None)

    def move(self, machine: Machine) -> None:
        """It gets another address, of which its peer knows nothing, and its links fall silent."""
        machine.host = machine.host.replace("192.0.2.", "198.51.100.")
        for stream in machine.streams.values():
            stream.link = stream.back.link = None

    def connects(self, source: Machine, target: Machine) -> bool:
        cut = (source, target) in self.blocked or (target, source) in self.blocked
        return not cut and not target.firewalled

    def partition(
        self, side: Collection[Machine], *, one_way: bool = False
    ) -> set[tuple[Machine, Machine]]:
        """Cut these machines off from the rest. One way, they still hear but are not heard."""
        pairs = {(inside, other) for inside in side for other in self.machines if other not in side}
        pairs |= set() if one_way else {(other, inside) for inside, other in pairs}
        self.blocked |= pairs
        return pairs

    def heal(self, pairs: set[tuple[Machine, Machine]] | None = None) -> None:
        self.blocked -= set(self.blocked) if pairs is None else pairs
        self.release(backoff=0.2)

    def release(self, backoff: Seconds = 0.0) -> None:
        held, self.held = self.held, {}
        for stream in held:
            self.after(self.random.uniform(0, backoff), stream.deliver)

    def stall(self, machine: Machine, seconds: Seconds) -> None:
        """A lost packet: its links hold everything until the retransmission."""
        for stream in machine.streams.values():
            lost = self.random.choice([stream, stream.back])
            lost.last_due = max(lost.last_due, self.now + seconds)

    def reset_links(self, machine: Machine) -> None:
        """Both ends see them close, and what was on the way is lost."""
        for stream in list(machine.streams.values()):
            for direction in (stream, stream.back):
                direction.queue.clear()
                direction.put(HANG_UP)

    @property
    def hosts(self) -> list[Machine]:
        return [machine for machine in self.machines if machine.hosting]

    @property
    def together(self) -> bool:
        """There is one host, and every running peer is live with it."""
        running = [machine for machine in self.machines if machine.running]
        if len(self.hosts) != 1 or not all(m.has_log and m.peer.live for m in running):
            return False
        host = self.hosts[0]
        assert isinstance(host.peer.handler, Host)
        attached = {link.peer for link in host.peer.handler.guests if link.admitted}
        return all(
            m is host or (m.identity.peer in attached and m.party.term == host.party.term)
            for m in running
        )
