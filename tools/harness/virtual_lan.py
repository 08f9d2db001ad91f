"""Real peers on a virtual network and clock. One seed gives one run, exactly.

Links behave as TCP does: in order, held up while their path is blocked, and losing messages only
when they close.
"""

import heapq
import math
from collections import deque
from itertools import count
from random import Random

from p2p_arena.lockstep.messages import MAX_MESSAGE_BYTES, PROTOCOL_VERSION
from p2p_arena.peer.api import effects as wire
from p2p_arena.peer.api.commands import CreateParty, Identity, JoinParty
from p2p_arena.peer.peer import Peer

DOOR_PORT = 1
HANG_UP = None


class Stream:
    """One direction of a link."""

    def __init__(self, lan, source, target):
        self.lan, self.source, self.target = lan, source, target
        self.link = None
        """The target's number for the link, while it has it open."""
        self.queue = deque()
        self.back = None
        self.last_due = 0.0
        self.sent = []

    def put(self, data, extra_delay=0.0):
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

    def deliver(self):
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

    def __init__(self, lan, name, **how):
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
        self.peer = None
        self.events = []
        self.replays = {}
        self.card = None
        self.streams = {}
        self._clock_offset = random.uniform(0, 1e5)
        self._clock_rate = 1 + random.uniform(-lan.drift, lan.drift)
        self._wakes_at = math.inf

    def __repr__(self):
        return self.name

    @property
    def now(self):
        return self._clock_offset + self.lan.now * self._clock_rate

    @property
    def running(self):
        return self.peer is not None and not self.peer.closed

    @property
    def log(self):
        return self.peer.context.replica.log

    @property
    def party(self):
        return self.log.party

    @property
    def has_log(self):
        return self.running and self.peer.context.replica.has_log

    @property
    def snapshot(self):
        return self.peer.snapshot(self.now)

    @property
    def hosting(self):
        return self.has_log and self.peer.live and hasattr(self.peer.handler, "guests")

    def reported(self, kind):
        return [event for event in self.events if isinstance(event, kind)]

    def start(self, opening):
        random = Random(self.lan.random.getrandbits(64))
        self.peer = Peer(self.identity, opening, (self.address,), random, self.now)
        self.streams, self._listeners, self._questions, self._hints = {}, {}, {}, {}
        self.frozen = False
        for delay in (0.1, 1.0, 4.0):
            self.lan.after(delay, self._browse)
        self._perform(self.peer.advance(self.now))

    def kill(self, *, silently=False, losing_unsent=False):
        """Silently is a dead battery: no link is seen to close."""
        for stream in self.streams.values():
            if losing_unsent and self.lan.random.random() < 0.5:
                stream.queue.clear()
            if not silently:
                stream.put(HANG_UP)
        self.peer, self.streams, self.card = None, {}, None

    def stop_clock_for(self, seconds):
        """On Linux and macOS, a peer's clock stands still while the lid is closed."""
        self._clock_offset -= seconds
        self.peer.set_epoch(self.peer.context.epoch + seconds, self.now)

    def thaw(self):
        self.frozen = False
        self.lan.release()
        self.lan.after(0, self._advance)

    def command(self, command):
        if self.running and not self.frozen:
            self._perform(self.peer.command(command, self.now))
            self._wake_at(self.lan.now)

    def receive(self, arrival, asker=None):
        if self.running and not self.frozen:
            self._perform(self.peer.receive(arrival, self.now), asker)
            self._wake_at(self.lan.now)

    def _wake_at(self, when):
        if when < self._wakes_at:
            self._wakes_at = when
            self.lan.at(when, lambda: self._wakes_at == when and self._advance())

    def _advance(self):
        self._wakes_at = math.inf
        if self.running and not self.frozen:
            self._perform(self.peer.advance(self.now))

    def _perform(self, effects, asker=None):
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
                    asker(data, link and f"{self.host}:{link + DOOR_PORT}")
                case wire.Dial(link, address):
                    self._dial(link, address)
                case wire.Advertise(card):
                    self.card = card
                    for other in self.lan.machines:
                        self.lan.after(0.01, lambda other=other: other._discover(self))
                case wire.Record(match, (offset, data)):
                    self.replays[match.id] = self.replays.get(match.id, b"")[:offset] + data
                case _:
                    self.events.append(effect)
        if self.running:
            due = (self.peer.wake_at - self._clock_offset) / self._clock_rate
            self._wake_at(max(self.lan.now, due) + 1e-7)
        self.lan.on_step(self)

    def _ask(self, address, data):
        lan, peer = self.lan, self.peer
        connected = self._questions.get(address) == "answered"
        question = self._questions[address] = object()
        target = lan.machine_at(address)
        if lan.tapping:
            lan.door_talk.append(data)

        def hear(answer, link_address):
            current = self.peer is peer and self._questions[address] is question
            if current and lan.connects(self, target):
                self._questions[address] = "answered"
                self.receive(wire.Answered(address, answer, link_address))

        def reply(answer, link_address):
            if lan.tapping:
                lan.door_talk.append(answer)
            lan.after(lan.delay(target, self), lambda: hear(answer, link_address))

        def arrive():
            if lan.connects(self, target):
                target.receive(wire.Asked(self.host, data), reply)

        if target and lan.connects(self, target):
            lan.after(lan.delay(self, target) * (1 if connected else 3), arrive)

    def _dial(self, link, address):
        lan = self.lan
        target = lan.machine_at(address)
        theirs = target._listeners.pop(int(address.partition(":")[2]), None)
        if theirs is not None and target.running and lan.connects(self, target):
            there, back = Stream(lan, self, target), Stream(lan, target, self)
            there.back, back.back = back, there
            there.link, back.link = theirs, link
            there.last_due = lan.now + 3 * lan.delay(self, target)
            self.streams[link], target.streams[theirs] = there, back

    def _browse(self):
        for other in self.lan.machines:
            if other.running and not other.frozen:
                self._discover(other)

    def _discover(self, other):
        if self.running and self.lan.multicast and (other, self) not in self.lan.blocked:
            self._hints.pop(other, None)
            if other.card:
                self._hints[other] = wire.Hint(PROTOCOL_VERSION, other.card, (other.address,))
            self.receive(wire.Discovered(tuple(self._hints.values())))


class VirtualLan:
    def __init__(self, seed=0, round_trip=0.002, jitter=0.0, drift=0.0):
        self.random = Random(seed)
        self.now = 0.0
        self.round_trip, self.jitter, self.drift = round_trip, jitter, drift
        self.machines = []
        self.blocked = set()
        """Pairs of machines between which nothing passes, from the first to the second."""
        self.held = {}
        self.multicast = True
        self.tapping = False
        """Keep what is sent, in each stream's `sent` and in `door_talk`."""
        self.door_talk = []
        self.lobby_id = None
        self.on_step = lambda machine: None
        self._agenda = []
        self._order = count()

    def at(self, when, action):
        heapq.heappush(self._agenda, (when, next(self._order), action))

    def after(self, delay, action):
        self.at(self.now + delay, action)

    def run(self, seconds):
        until, agenda = self.now + seconds, self._agenda
        while agenda and agenda[0][0] <= until:
            self.now, _, action = heapq.heappop(agenda)
            action()
        self.now = until

    def run_until(self, condition, within=30.0, step=0.02):
        """How long it took."""
        began = self.now
        while not condition():
            assert self.now - began < within, f"not within {within} s"
            self.run(step)
        return self.now - began

    def delay(self, source, target):
        spread = self.random.random() * self.jitter / 2 if self.jitter else 0.0
        return self.round_trip / 2 + spread + source.latency + target.latency

    def add(self, name, **how):
        self.machines.append(Machine(self, name, **how))
        return self.machines[-1]

    def host(self, name="Host", found=None, **how):
        machine = self.add(name, **how)
        machine.start(found or CreateParty("pong"))
        self.lobby_id = machine.peer.context.lobby_id
        return machine

    def join(self, name, addresses=(), **how):
        machine = self.add(name, **how)
        machine.start(JoinParty(self.lobby_id, addresses))
        return machine

    def restart(self, machine):
        machine.start(JoinParty(self.lobby_id))

    def machine_at(self, address):
        return next((m for m in self.machines if m.host == address.partition(":")[0]), None)

    def move(self, machine):
        """It gets another address, of which its peer knows nothing, and its links fall silent."""
        machine.host = machine.host.replace("192.0.2.", "198.51.100.")
        for stream in machine.streams.values():
            stream.link = stream.back.link = None

    def connects(self, source, target):
        cut = (source, target) in self.blocked or (target, source) in self.blocked
        return not cut and not target.firewalled

    def partition(self, side, *, one_way=False):
        """Cut these machines off from the rest. One way, they still hear but are not heard."""
        pairs = {(inside, other) for inside in side for other in self.machines if other not in side}
        pairs |= set() if one_way else {(other, inside) for inside, other in pairs}
        self.blocked |= pairs
        return pairs

    def heal(self, pairs=None):
        self.blocked -= set(self.blocked) if pairs is None else pairs
        self.release(backoff=0.2)

    def release(self, backoff=0.0):
        held, self.held = self.held, {}
        for stream in held:
            self.after(self.random.uniform(0, backoff), stream.deliver)

    def stall(self, machine, seconds):
        """A lost packet: its links hold everything until the retransmission."""
        for stream in machine.streams.values():
            lost = self.random.choice([stream, stream.back])
            lost.last_due = max(lost.last_due, self.now + seconds)

    def reset_links(self, machine):
        """Both ends see them close, and what was on the way is lost."""
        for stream in list(machine.streams.values()):
            for direction in (stream, stream.back):
                direction.queue.clear()
                direction.put(HANG_UP)

    @property
    def hosts(self):
        return [machine for machine in self.machines if machine.hosting]

    @property
    def together(self):
        """There is one host, and every running peer is live with it."""
        running = [machine for machine in self.machines if machine.running]
        if len(self.hosts) != 1 or not all(m.has_log and m.peer.live for m in running):
            return False
        host = self.hosts[0]
        attached = {link.peer for link in host.peer.handler.guests if link.admitted}
        return all(
            m is host or (m.identity.peer in attached and m.party.term == host.party.term)
            for m in running
        )
