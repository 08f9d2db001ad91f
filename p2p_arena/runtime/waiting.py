"""Sleeping until a socket has something, another thread calls, or the time is up."""

import socket
from contextlib import suppress
from select import select

from p2p_arena.sim.core import Seconds


class Waiter:
    def __init__(self) -> None:
        self._reader, self._writer = socket.socketpair()
        self._writer.setblocking(False)

    def wake(self) -> None:
        """From any thread, and harmless after `close`."""
        with suppress(OSError):
            self._writer.send(b"!")

    def wait(self, fds: list[int], timeout: Seconds) -> list[int]:
        """Those that can be read."""
        own = self._reader.fileno()
        readable = select([own, *fds], [], [], max(0.0, timeout))[0]
        if own in readable:
            self._reader.recv(4096)
        return readable

    def close(self) -> None:
        self._writer.close()
        self._reader.close()
