"""One stream of a link: a Pair0 socket, whose every connection begins with a proof."""

import hmac
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from p2p_arena.lan import sockets
from p2p_arena.lan.waiting import Waiter
from p2p_arena.party.values import Address
from p2p_arena.sim.core import Seconds

REDIAL_AFTER: Seconds = 0.5
PROOF_TIMEOUT: Seconds = 1.0


def _proof(ticket: bytes, stream: int, attempt: int) -> bytes:
    """It is good for one connection, so overhearing it is of no use."""
    count = attempt.to_bytes(4)
    return count + hmac.digest(ticket, bytes([stream]) + count, "sha256")[:16]


class ListeningStream:
    """The host's end. Opening it raises `OSError` if there is no port or descriptor to spare."""

    def __init__(
        self, ticket: bytes, number: int, bind: str, ports: Iterable[int], waiter: Waiter
    ) -> None:
        self.socket, self.fd = sockets.stream_socket()
        with sockets.setting_up(self.socket):
            self.port = sockets.listen(self.socket, bind, ports)
        self.pipe: Any = None
        """The last connection that has proved itself."""
        self._ticket, self._number, self._waiter = ticket, number, waiter
        self._attempt = 0
        self._unproven: dict[Any, Seconds] = {}
        waiter.watch(self.fd)

    @property
    def connected(self) -> bool:
        return self.pipe in self.socket.pipes

    def send(self, frame: bytes) -> None:
        if self.connected:
            sockets.send(self.socket, frame)

    def receive(self) -> bytes | None:
        if self.connected:
            return sockets.receive(self.socket)
        if (received := sockets.receive_with_pipe(self.socket)) is None:
            return None
        data, pipe = received
        if pipe is None or pipe is self.pipe:
            # Its connection has closed. Only if there has been no other are these its last words.
            return data if self.pipe and not self._unproven else None
        attempt = int.from_bytes(data[:4])
        if attempt > self._attempt and hmac.compare_digest(
            data, _proof(self._ticket, self._number, attempt)
        ):
            self.pipe, self._attempt, self._unproven = pipe, attempt, {}
        else:
            self._unproven = {pipe: 0.0}
            sockets.hang_up(pipe)
        return None

    def reconnect(self, now: Seconds) -> None:
        """Hang up on a silent caller, who would keep the guest out."""
        for pipe in sockets.live_pipes(self.socket):
            self._unproven = {pipe: self._unproven.get(pipe, now)}
            if now - self._unproven[pipe] > PROOF_TIMEOUT:
                sockets.hang_up(pipe)

    def close(self) -> None:
        self._waiter.forget(self.fd)
        self.socket.close()


class DiallingStream:
    """The guest's end, which dials again whenever it has no connection."""

    def __init__(
        self, ticket: bytes, number: int, address: Address, waiter: Waiter, now: Seconds
    ) -> None:
        self.socket: Any = None
        self.fd = -1
        self.pipe: Any = None
        """The last connection on which it has heard the host."""
        self._ticket, self._number, self._address, self._waiter = ticket, number, address, waiter
        self._attempt = 0
        self._dial(now)

    @property
    def connected(self) -> bool:
        return self.socket is not None and bool(self.socket.pipes)

    def send(self, frame: bytes) -> None:
        if self.socket:
            sockets.send(self.socket, frame)

    def receive(self) -> bytes | None:
        if self.pipe:
            return sockets.receive(self.socket)
        data, self.pipe = sockets.receive_with_pipe(self.socket) or (None, None)
        return data

    def reconnect(self, now: Seconds) -> None:
        if now - self._tried_at > REDIAL_AFTER:
            self.close()
            self._dial(now)

    def close(self) -> None:
        if self.socket:
            self._waiter.forget(self.fd)
            self.socket.close()
        self.socket, self.fd, self.pipe = None, -1, None

    def _dial(self, now: Seconds) -> None:
        self._tried_at = now
        self._attempt += 1
        with suppress(OSError):
            opened = sockets.stream_socket()
            with sockets.setting_up(opened.socket):
                sockets.dial(opened.socket, self._address)
            self.socket, self.fd = opened
            self._waiter.watch(self.fd)
            self.send(_proof(self._ticket, self._number, self._attempt))
