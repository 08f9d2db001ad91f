"""This peer's door (Rep0), where anybody may ask.

An answer is a count, that many ports of a new link's streams, and the peer's own words. Each number
takes two bytes, so with no link every version's answer starts with two zeros.
"""

import struct
from collections.abc import Container, Sequence
from contextlib import suppress
from typing import Any

from p2p_arena.lan import open_files, sockets
from p2p_arena.lan.addresses import DOOR_PORTS, Interfaces, NetworkError
from p2p_arena.lan.waiting import Waiter
from p2p_arena.peer.api.effects import Asked
from p2p_arena.peer.rate_limit import TokenBucket
from p2p_arena.sim.core import Seconds

QUESTIONS_PER_SECOND = 1000
TIDY_EVERY: Seconds = 0.25
IDLE: Seconds = 3.0


def pack_answer(ports: Sequence[int], words: bytes) -> bytes:
    return struct.pack(f"<{1 + len(ports)}H", len(ports), *ports) + words


def unpack_answer(answer: bytes) -> tuple[tuple[int, ...], bytes]:
    count = int.from_bytes(answer[:2], "little")
    try:
        return struct.unpack_from(f"<{count}H", answer, 2), answer[2 + 2 * count :]
    except struct.error:
        return (), b""


class OwnDoor:
    def __init__(
        self, interfaces: Interfaces, port: int | None, waiter: Waiter, now: Seconds
    ) -> None:
        self._bind, self._waiter = interfaces.bind, waiter
        try:
            self._socket, self._fd = sockets.door_socket()
            with sockets.setting_up(self._socket):
                ports = [port] if port else [*DOOR_PORTS, 0]
                self.port = sockets.listen(self._socket, self._bind, ports)
        except OSError as error:
            advice = " Choose another with --port, or leave it out." if port else ""
            which = f"port {port}" if port else "any port"
            raise NetworkError(f"Cannot listen on {which}: {error}.{advice}") from None
        self._bucket = TokenBucket(QUESTIONS_PER_SECOND // 5, QUESTIONS_PER_SECOND, now)
        self._flooded = False
        self._asked_at: dict[Any, Seconds] = {}
        self._next_tidy = now
        waiter.watch(self._fd)

    def arrival(self, readable: Container[int], now: Seconds) -> Asked | None:
        """One at a time, since Rep0 can only answer the last question that it took."""
        if now >= self._next_tidy:
            self._tidy(now)
        if self._flooded and self._bucket.has_room(now):
            self._flooded = False
            self._waiter.watch(self._fd)
        if self._fd not in readable or not (question := sockets.receive_with_pipe(self._socket)):
            return None
        if not self._bucket.spend(now):
            # Further questions wait in their senders' own connections.
            self._flooded = True
            self._waiter.forget(self._fd)
        data, pipe = question
        self._asked_at[pipe] = now
        return Asked(sockets.host_at(pipe, "remote"), data)

    def answer(self, data: bytes, ports: Sequence[int]) -> None:
        sockets.send(self._socket, pack_answer(ports, data))

    def close(self) -> None:
        self._waiter.forget(self._fd)
        self._socket.close()

    def _tidy(self, now: Seconds) -> None:
        """Hang up on idle callers.

        nng hides a connection until it has greeted, and holds it for 10 s. Only closing the
        listener is rid of those.
        """
        self._next_tidy = now + TIDY_EVERY
        self._asked_at = {
            pipe: self._asked_at.get(pipe, now) for pipe in sockets.live_pipes(self._socket)
        }
        for pipe, asked_at in self._asked_at.items():
            if now - asked_at > IDLE:
                sockets.hang_up(pipe)
        if open_files.running_short():
            for listener in self._socket.listeners:
                listener.close()
        if not self._socket.listeners:
            with suppress(OSError):
                sockets.listen(self._socket, self._bind, [self.port])
