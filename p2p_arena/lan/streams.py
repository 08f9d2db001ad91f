"""One stream of a link: a Pair0 socket, whose every connection begins with a proof.

All after the proof is encrypted. A frame that does not decrypt closes its connection, and the guest
dials again.
"""

from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from p2p_arena.lan import sockets
from p2p_arena.lan.waiting import Waiter
from p2p_arena.lockstep.window import allowing_for
from p2p_arena.party.values import Address
from p2p_arena.peer.credentials.connections import Connection, StreamKeys
from p2p_arena.sim.core import Seconds

REDIAL_AFTER: Seconds = 0.5
PROOF_TIMEOUT: Seconds = 1.0


class _Stream:
    """What both ends do with a connection once it is proved."""

    socket: Any = None

    def __init__(self, ticket: bytes, number: int, waiter: Waiter) -> None:
        self._keys, self._waiter = StreamKeys(ticket, number), waiter
        self._connection: Connection | None = None

    def _transmit(self, data: bytes) -> bool:
        return sockets.send(self.socket, data)

    def _decrypt(self, data: bytes | None) -> bytes | None:
        if data is None or self._connection is None:
            return None
        if (frame := self._connection.decrypt(data)) is None:
            self._connection = None
            for pipe in self.socket.pipes:
                sockets.hang_up(pipe)
        return frame


class ListeningStream(_Stream):
    """The host's end. Opening it raises `OSError` if there is no port or descriptor to spare."""

    def __init__(
        self, ticket: bytes, number: int, bind: str, ports: Iterable[int], waiter: Waiter
    ) -> None:
        super().__init__(ticket, number, waiter)
        self.socket, self.fd = sockets.stream_socket()
        with sockets.setting_up(self.socket):
            self.port = sockets.listen(self.socket, bind, ports)
        self.pipe: Any = None
        """The last connection that has proved itself."""
        self._unproven: dict[Any, Seconds] = {}
        waiter.watch(self.fd)

    @property
    def connected(self) -> bool:
        return self._connection is not None and self.pipe in self.socket.pipes

    def send(self, frame: bytes) -> None:
        if self._connection and self.connected:
            self._connection.send(frame, self._transmit)

    def receive(self) -> bytes | None:
        if self.connected:
            return self._decrypt(sockets.receive(self.socket))
        if (received := sockets.receive_with_pipe(self.socket)) is None:
            return None
        data, pipe = received
        if pipe is None or pipe is self.pipe:
            # Its connection has closed. These are the guest's last words, if they decrypt.
            return self._connection.decrypt(data) if self._connection else None
        if connection := self._keys.accept(data):
            self.pipe, self._connection, self._unproven = pipe, connection, {}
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


class DiallingStream(_Stream):
    """The guest's end, which dials again whenever it has no connection."""

    def __init__(
        self,
        ticket: bytes,
        number: int,
        address: Address,
        waiter: Waiter,
        now: Seconds,
        round_trip: Seconds,
    ) -> None:
        super().__init__(ticket, number, waiter)
        self.fd = -1
        self.pipe: Any = None
        """The last connection on which it has heard the host."""
        self._address = address
        self._redial_after = allowing_for(round_trip, REDIAL_AFTER)
        self._dial(now)

    @property
    def connected(self) -> bool:
        return self._connection is not None and bool(self.socket.pipes)

    def send(self, frame: bytes) -> None:
        if self._connection:
            self._connection.send(frame, self._transmit)

    def receive(self) -> bytes | None:
        if self.pipe:
            return self._decrypt(sockets.receive(self.socket))
        data, self.pipe = sockets.receive_with_pipe(self.socket) or (None, None)
        return self._decrypt(data)

    def reconnect(self, now: Seconds) -> None:
        if now - self._tried_at > self._redial_after:
            self.close()
            self._dial(now)

    def close(self) -> None:
        if self.socket:
            self._waiter.forget(self.fd)
            self.socket.close()
        self.socket, self.fd, self.pipe, self._connection = None, -1, None, None

    def _dial(self, now: Seconds) -> None:
        self._tried_at = now
        with suppress(OSError):
            opened = sockets.stream_socket()
            with sockets.setting_up(opened.socket):
                sockets.dial(opened.socket, self._address)
            self.socket, self.fd = opened
            self._waiter.watch(self.fd)
            proof, connection = self._keys.dial()
            self._connection = connection if self._transmit(proof) else None
