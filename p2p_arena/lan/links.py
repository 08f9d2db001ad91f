"""One Pair0 socket for each link between a host and a guest."""

from collections.abc import Container, Iterator
from select import select
from typing import Any

from p2p_arena.lan import sockets
from p2p_arena.lan.addresses import LINK_PORTS, Interfaces, is_own
from p2p_arena.party.model import Address
from p2p_arena.peer.api.effects import LinkClosed, LinkId, Received
from p2p_arena.sim.core import Seconds

LINGER: Seconds = 0.1
"""Closing a socket does not flush it, and the last words are often the reason."""
MESSAGES_PER_TURN = 64
"""So that one busy link cannot keep the peer from its ticks."""


class _Link:
    def __init__(self) -> None:
        self.socket = sockets.link_socket()
        self.fd: int = self.socket.recv_fd
        self.broken = False
        self._pipe: Any = None
        self._spoken = False
        self._own_host = ""

    def receive(self) -> bytes | None:
        if self._spoken:
            return sockets.receive(self.socket)
        first = sockets.receive_with_pipe(self.socket)
        if first is None:
            return None
        self._spoken, self._pipe = True, first[1]
        self._own_host = sockets.host_at(self._pipe, "local")
        return first[0]

    @property
    def hung_up(self) -> bool:
        """The connection that spoke first is the link. Others that try the port do not count."""
        return self._spoken and self._pipe not in self.socket.pipes

    @property
    def stranded(self) -> bool:
        """This machine has lost the address that the link ran on."""
        return bool(self._own_host) and not is_own(self._own_host)


class Links:
    def __init__(self, interfaces: Interfaces) -> None:
        self._interfaces = interfaces
        self._links: dict[LinkId, _Link] = {}
        self._lingering: list[tuple[Seconds, _Link]] = []
        self._next_port = 0

    def fds(self) -> list[int]:
        return [link.fd for link in self._links.values()]

    def listen(self, number: LinkId) -> int:
        """The port, or 0 if there is none to be had."""
        link = self._links[number] = _Link()
        ports = [*LINK_PORTS[self._next_port :], *LINK_PORTS[: self._next_port], 0]
        try:
            port = sockets.listen(link.socket, self._interfaces.bind, ports)
        except OSError:
            link.broken = True
            return 0
        # A guest that is slow to dial must not find a later guest's listener on its port.
        self._next_port = (port + 1 - LINK_PORTS.start) % len(LINK_PORTS)
        return port

    def dial(self, number: LinkId, address: Address) -> None:
        link = self._links[number] = _Link()
        link.broken = not (self._interfaces.reaches(address) and sockets.dial(link.socket, address))

    def send(self, number: LinkId, data: bytes) -> None:
        # A full queue means that the other side has stopped reading. No message may be skipped.
        if (link := self._links.get(number)) and not link.broken:
            link.broken = not sockets.send(link.socket, data)

    def close(self, number: LinkId, now: Seconds) -> None:
        if link := self._links.pop(number, None):
            self._lingering.append((now + LINGER, link))

    def arrivals(self, readable: Container[int], now: Seconds) -> Iterator[Received | LinkClosed]:
        while self._lingering and self._lingering[0][0] <= now:
            self._lingering.pop(0)[1].socket.close()
        hung_up = {link for link in self._links.values() if link.hung_up}
        ready = {
            n: link for n, link in self._links.items() if link.fd in readable or link in hung_up
        }
        for _ in range(MESSAGES_PER_TURN):
            for number, link in ready.items():
                if (data := link.receive()) is not None:
                    yield Received(number, data)
            # One question to the kernel is much cheaper than a failed receive on each link.
            more = select([link.fd for link in ready.values()], [], [], 0)[0] if ready else []
            if not (ready := {n: link for n, link in ready.items() if link.fd in more}):
                break
        for number, link in list(self._links.items()):
            if link.broken or (link in hung_up and number not in ready):
                self.close(number, now)
                # Some systems close every socket when Wi-Fi drops. That is silence, and must not
                # be taken for the death of the other side.
                if not link.stranded:
                    yield LinkClosed(number)

    def linger_left(self, now: Seconds) -> Seconds:
        return max(0.0, self._lingering[-1][0] - now) if self._lingering else 0.0

    def close_all(self) -> None:
        for link in [*self._links.values(), *(link for _, link in self._lingering)]:
            link.socket.close()
        self._links, self._lingering = {}, []
