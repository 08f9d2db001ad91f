"""This peer's door (Rep0), and its questions at others' (Req0).

An answer is the port of a new link, or 0, in two bytes, and then the peer's own words.
"""

from collections.abc import Container, Iterator

from p2p_arena.lan import sockets
from p2p_arena.lan.addresses import DOOR_PORTS, Interfaces, NetworkError, host_of
from p2p_arena.party.model import Address
from p2p_arena.peer.api.effects import Answered, Asked
from p2p_arena.peer.rate_limit import TokenBucket
from p2p_arena.sim.core import Seconds

QUESTIONS_PER_SECOND = 1000
IDLE: Seconds = 1.5
MAX_CALLS = 256


class OwnDoor:
    def __init__(self, interfaces: Interfaces, port: int | None, now: Seconds) -> None:
        self._socket = sockets.door_socket()
        try:
            self.port = sockets.listen(
                self._socket, interfaces.bind, [port] if port else [*DOOR_PORTS, 0]
            )
        except OSError as error:
            self._socket.close()
            advice = " Choose another with --port, or leave it out." if port else ""
            which = f"port {port}" if port else "any port"
            raise NetworkError(f"Cannot listen on {which}: {error}.{advice}") from None
        self._fd: int = self._socket.recv_fd
        self._bucket = TokenBucket(QUESTIONS_PER_SECOND // 5, QUESTIONS_PER_SECOND, now)

    def fds(self, now: Seconds) -> list[int]:
        """None while it is flooded: the questions then wait in their senders' own connections."""
        return [self._fd] if self._bucket.has_room(now) else []

    def arrival(self, readable: Container[int], now: Seconds) -> Asked | None:
        """One at a time, since Rep0 can only answer the last question that it took."""
        if self._fd not in readable or not (question := sockets.receive_with_pipe(self._socket)):
            return None
        self._bucket.spend(now)
        return Asked(sockets.host_at(question[1], "remote"), question[0])

    def answer(self, data: bytes, link_port: int) -> None:
        sockets.send(self._socket, link_port.to_bytes(2, "little") + data)

    def close(self) -> None:
        self._socket.close()


class _Call:
    def __init__(self, now: Seconds) -> None:
        self.socket = sockets.asking_socket()
        self.send_fd: int = self.socket.send_fd
        self.recv_fd: int = self.socket.recv_fd
        self.unsent: bytes | None = None
        self.unanswered = False
        self.asked_at = now

    def flush(self) -> None:
        """Req0 takes a question only once it is connected."""
        if self.unsent is not None and sockets.send(self.socket, self.unsent):
            self.unsent = None


class Calls:
    def __init__(self, interfaces: Interfaces) -> None:
        sockets.make_room()
        self._interfaces = interfaces
        self._calls: dict[Address, _Call] = {}

    def fds(self) -> list[int]:
        waiting = [call for call in self._calls.values() if call.unanswered]
        return [call.recv_fd if call.unsent is None else call.send_fd for call in waiting]

    def ask(self, address: Address, data: bytes, now: Seconds) -> None:
        # TCP backs off from a connection that was cut, so a fresh one finds the healing sooner.
        if address in self._calls and self._calls[address].unanswered:
            self._calls.pop(address).socket.close()
        if address not in self._calls:
            if len(self._calls) >= MAX_CALLS or not self._interfaces.reaches(address):
                return
            self._calls[address] = _Call(now)
            sockets.dial(self._calls[address].socket, address)
        call = self._calls[address]
        call.unsent, call.unanswered, call.asked_at = data, True, now
        call.flush()

    def arrivals(self, readable: Container[int], now: Seconds) -> Iterator[Answered]:
        for address, call in list(self._calls.items()):
            if self._calls.get(address) is not call:
                continue
            if now - call.asked_at > IDLE:
                self._calls.pop(address).socket.close()
            elif call.send_fd in readable:
                call.flush()
            elif call.recv_fd in readable and (data := sockets.receive(call.socket)) is not None:
                call.unanswered = False
                port = int.from_bytes(data[:2], "little")
                yield Answered(address, data[2:], f"{host_of(address)}:{port}" if port else None)

    def close(self) -> None:
        for call in self._calls.values():
            call.socket.close()
        self._calls = {}
