"""Sleeping until a socket has something, another thread calls, or the time is up."""

import socket
from contextlib import suppress
from selectors import EVENT_READ, DefaultSelector

from p2p_arena.sim.core import Seconds


class Waiter:
    """Watches a set of descriptors, of any number. Each must be forgotten before it is closed."""

    def __init__(self) -> None:
        self._reader, self._writer = socket.socketpair()
        self._writer.setblocking(False)
        self._selector = DefaultSelector()
        self._own = self._reader.fileno()
        self.watch(self._own)

    def watch(self, fd: int) -> None:
        if fd not in self._selector.get_map():
            self._selector.register(fd, EVENT_READ)

    def forget(self, fd: int) -> None:
        with suppress(KeyError, ValueError):
            self._selector.unregister(fd)

    def wake(self) -> None:
        """From any thread, and harmless after `close`."""
        with suppress(OSError):
            self._writer.send(b"!")

    def readable(self) -> list[int]:
        return [key.fd for key, _ in self._selector.select(0)]

    def wait(self, timeout: Seconds) -> list[int]:
        """Those that can be read."""
        readable = [key.fd for key, _ in self._selector.select(timeout)]
        if self._own in readable:
            self._reader.recv(4096)
        return readable

    def close(self) -> None:
        self._selector.close()
        self._writer.close()
        self._reader.close()
