"""A peer's whole network: it carries out effects, and turns what comes in into arrivals."""

import time
from collections.abc import Callable, Container, Iterator

from p2p_arena.lan.addresses import Interfaces, NetworkError
from p2p_arena.lan.discovery import Discovery
from p2p_arena.lan.doors import Calls, OwnDoor
from p2p_arena.lan.links import Links
from p2p_arena.party.model import Door
from p2p_arena.peer.api.effects import (
    Advertise,
    Answer,
    Arrival,
    Ask,
    Close,
    Dial,
    Discovered,
    Hint,
    Moved,
    NetworkEffect,
    Send,
)
from p2p_arena.sim.core import Seconds


class Network:
    def __init__(
        self, interfaces: Interfaces, port: int | None, wake: Callable[[], None], now: Seconds
    ) -> None:
        self._door = OwnDoor(interfaces, port, now)
        self._calls = Calls(interfaces)
        self._links = Links(interfaces)
        self._hints: tuple[Hint, ...] = ()
        self._discovery: Discovery | None = None
        self._addresses = interfaces.addresses
        self.warning: str | None = None
        try:
            self._discovery = Discovery(interfaces, wake)
        except NetworkError as error:
            self.warning = str(error)

    @property
    def door(self) -> Door:
        return tuple(f"{address}:{self._door.port}" for address in self._addresses)

    def fds(self, now: Seconds) -> list[int]:
        return [*self._door.fds(now), *self._calls.fds(), *self._links.fds()]

    def arrivals(self, readable: Container[int], now: Seconds) -> Iterator[Arrival]:
        """Carry out each one's effects before taking the next."""
        yield from self._links.arrivals(readable, now)
        yield from self._calls.arrivals(readable, now)
        if asked := self._door.arrival(readable, now):
            yield asked
        if self._discovery and (hints := self._discovery.hints) is not self._hints:
            self._hints = hints
            yield Discovered(hints)
        if self._discovery and (addresses := self._discovery.addresses) != self._addresses:
            self._addresses = addresses
            yield Moved(self.door)

    def perform(self, effect: NetworkEffect, now: Seconds) -> None:
        match effect:
            case Send(link, data):
                self._links.send(link, data)
            case Ask(address, data):
                self._calls.ask(address, data, now)
            case Answer(data, offered):
                self._door.answer(data, 0 if offered is None else self._links.listen(offered))
            case Dial(link, address):
                self._links.dial(link, address)
            case Close(link):
                self._links.close(link, now)
            case Advertise(card) if self._discovery:
                self._discovery.advertise(card, self._door.port)

    def close(self, now: Seconds) -> None:
        time.sleep(self._links.linger_left(now))
        self._links.close_all()
        self._calls.close()
        self._door.close()
        if self._discovery:
            self._discovery.close()
