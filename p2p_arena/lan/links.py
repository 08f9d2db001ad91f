"""The links between a host and its guests, each of several streams."""

from collections.abc import Iterable, Iterator, Sequence
from typing import TypeAlias

from p2p_arena.lan import sockets
from p2p_arena.lan.addresses import LINK_PORTS, Interfaces, is_own
from p2p_arena.lan.streams import DiallingStream, ListeningStream
from p2p_arena.lan.waiting import Waiter
from p2p_arena.lockstep.channel import STREAMS
from p2p_arena.peer.api.effects import Dial, LinkClosed, LinkId, Received
from p2p_arena.sim.core import Seconds

LINGER: Seconds = 0.1
"""Closing a socket does not flush it, and the last words are often the reason."""
FRAMES_PER_TURN = 64
"""From each stream, so that a busy one cannot keep the peer from its ticks."""
TEND_EVERY: Seconds = 0.04
PROBE_EVERY: Seconds = 0.5

Stream: TypeAlias = ListeningStream | DiallingStream


class _Link:
    def __init__(self, streams: Sequence[Stream]) -> None:
        self.streams = streams
        self.spoken = False
        self.own_host = ""

    @property
    def hung_up(self) -> bool:
        return self.spoken and not any(stream.connected for stream in self.streams)

    @property
    def stranded(self) -> bool:
        """This machine has lost the address that the link ran on."""
        return bool(self.own_host) and not is_own(self.own_host)


class Links:
    def __init__(self, interfaces: Interfaces, waiter: Waiter) -> None:
        self._interfaces, self._waiter = interfaces, waiter
        self._links: dict[LinkId, _Link] = {}
        self._by_fd: dict[int, tuple[LinkId, _Link, Stream]] = {}
        self._lingering: list[tuple[Seconds, Sequence[Stream]]] = []
        self._next_port = 0
        self._next_tending = self._next_probe = 0.0

    def __len__(self) -> int:
        return len(self._links)

    def listen(self, number: LinkId, ticket: bytes) -> list[int]:
        """Its streams' ports, or none if the process is short of ports or descriptors."""
        streams: list[ListeningStream] = []
        try:
            for stream in range(STREAMS):
                ports = [*LINK_PORTS[self._next_port :], *LINK_PORTS[: self._next_port], 0]
                streams.append(
                    ListeningStream(ticket, stream, self._interfaces.bind, ports, self._waiter)
                )
                # A guest that is slow to dial must not find a later guest's listener on its port.
                self._next_port = (streams[-1].port + 1 - LINK_PORTS.start) % len(LINK_PORTS)
        except OSError:
            _close(streams)
            return []
        self._links[number] = _Link(streams)
        self._index()
        return [stream.port for stream in streams]

    def dial(self, dial: Dial, now: Seconds) -> None:
        if all(map(self._interfaces.reaches, dial.streams)):
            self._links[dial.link] = _Link(
                [
                    DiallingStream(dial.ticket, stream, address, self._waiter, now, dial.round_trip)
                    for stream, address in enumerate(dial.streams)
                ]
            )
            self._index()

    def send(self, number: LinkId, stream: int, frame: bytes) -> None:
        """A stream that is closed or full drops the frame, which the channel then sends again."""
        if link := self._links.get(number):
            link.streams[stream].send(frame)

    def close(self, number: LinkId, now: Seconds) -> None:
        if link := self._links.pop(number, None):
            for stream in link.streams:
                self._waiter.forget(stream.fd)
            self._lingering.append((now + LINGER, link.streams))
            self._index()

    def arrivals(self, readable: Iterable[int], now: Seconds) -> Iterator[Received | LinkClosed]:
        tending = now >= self._next_tending
        # Noted before reading, so that a link's last words come before its close.
        hung_up = [n for n, link in self._links.items() if link.hung_up] if tending else []
        ready = self._ready(self._waiter.readable() if hung_up else readable)
        for _ in range(FRAMES_PER_TURN):
            if not ready:
                break
            for number, link, stream in ready:
                if (frame := stream.receive()) is not None:
                    if not link.spoken:
                        link.spoken, link.own_host = True, sockets.host_at(stream.pipe, "local")
                    yield Received(number, frame)
            # One question to the kernel is much cheaper than a failed receive on each stream.
            ready = self._ready(self._waiter.readable())
        for number in set(hung_up) - {number for number, *_ in ready}:
            if closed := self._links.get(number):
                self.close(number, now)
                # Some systems close every socket when Wi-Fi drops. That is silence, and must not
                # be taken for the death of the other side.
                if not closed.stranded:
                    yield LinkClosed(number)
        if tending:
            self._tend(now)

    def linger_left(self, now: Seconds) -> Seconds:
        return max(0.0, self._lingering[-1][0] - now) if self._lingering else 0.0

    def close_all(self) -> None:
        for link in self._links.values():
            _close(link.streams)
        for _, streams in self._lingering:
            _close(streams)
        self._links, self._by_fd, self._lingering = {}, {}, []

    def _ready(self, readable: Iterable[int]) -> list[tuple[LinkId, _Link, Stream]]:
        return [self._by_fd[fd] for fd in readable if fd in self._by_fd]

    def _tend(self, now: Seconds) -> None:
        self._next_tending = now + TEND_EVERY
        while self._lingering and self._lingering[0][0] <= now:
            _close(self._lingering.pop(0)[1])
        streams = [stream for link in self._links.values() for stream in link.streams]
        if now >= self._next_probe:
            self._next_probe = now + PROBE_EVERY
            for stream in filter(lambda stream: stream.socket, streams):
                sockets.live_pipes(stream.socket)
        closed = [stream for stream in streams if not stream.connected]
        for stream in closed:
            stream.reconnect(now)
        if closed:
            self._index()

    def _index(self) -> None:
        self._by_fd = {
            stream.fd: (number, link, stream)
            for number, link in self._links.items()
            for stream in link.streams
        }


def _close(streams: Iterable[Stream]) -> None:
    for stream in streams:
        stream.close()
