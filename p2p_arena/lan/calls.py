"""This peer's questions at other doors (Req0)."""

from collections.abc import Container, Iterator

from p2p_arena.lan import open_files, sockets
from p2p_arena.lan.addresses import Interfaces, host_of
from p2p_arena.lan.doors import unpack_answer
from p2p_arena.lan.waiting import Waiter
from p2p_arena.lockstep.channel import STREAMS
from p2p_arena.party.values import Address
from p2p_arena.peer.api.effects import Answered, Ask, ConnectionRefused
from p2p_arena.sim.core import Seconds

IDLE: Seconds = 1.5
MAX_CALLS = 128
REFUSAL_TAKES: Seconds = 3.0
"""Windows tries a refused connection for 2 s before it says so."""
TIDY_EVERY: Seconds = 0.1


class _Call:
    """A connection to one door. Opening it raises `OSError` if there is no descriptor to spare."""

    def __init__(self, address: Address, waiter: Waiter, now: Seconds) -> None:
        self.socket, self.recv_fd = sockets.asking_socket()
        with sockets.setting_up(self.socket):
            self.send_fd: int = self.socket.send_fd
            sockets.dial(self.socket, address)
        self.unsent: bytes | None = None
        self.unanswered = self.awaits_refusal = False
        self.opened_at = self.asked_at = now
        self._waiter = waiter
        waiter.watch(self.recv_fd)

    def flush(self) -> None:
        """Req0 takes a question only once it is connected."""
        if self.unsent is not None and not sockets.send(self.socket, self.unsent):
            self._waiter.watch(self.send_fd)
        else:
            self.unsent = None
            self._waiter.forget(self.send_fd)

    def close(self) -> None:
        self._waiter.forget(self.recv_fd)
        self._waiter.forget(self.send_fd)
        self.socket.close()


class Calls:
    def __init__(self, interfaces: Interfaces, waiter: Waiter) -> None:
        open_files.make_room()
        self._interfaces, self._waiter = interfaces, waiter
        self._calls: dict[Address, _Call] = {}
        self._next_tidy = 0.0

    def __len__(self) -> int:
        return len(self._calls)

    def ask(self, question: Ask, now: Seconds) -> None:
        """If no socket can be opened, the question is simply never answered."""
        address = question.address
        call = self._calls.get(address)
        # TCP backs off from a connection that was cut, so a fresh one finds the healing sooner.
        patient = call and call.awaits_refusal and now - call.opened_at < REFUSAL_TAKES
        if call is None or (call.unanswered and not patient):
            if (call := self._open(address, now)) is None:
                return
            call.awaits_refusal = question.report_refusal
        call.unsent, call.unanswered, call.asked_at = question.data, True, now
        call.flush()

    def arrivals(
        self, readable: Container[int], now: Seconds
    ) -> Iterator[Answered | ConnectionRefused]:
        if not self._calls:
            return
        for address, call in list(self._calls.items()):
            if self._calls.get(address) is not call:
                continue
            if call.recv_fd in readable and (data := sockets.receive(call.socket)) is not None:
                call.unanswered = call.awaits_refusal = False
                ports, words = unpack_answer(data)
                streams = tuple(f"{host_of(address)}:{port}" for port in ports)
                yield Answered(address, words, streams if len(streams) == STREAMS else ())
            elif call.send_fd in readable:
                call.flush()
        if now >= self._next_tidy:
            yield from self._tidy(now)

    def close(self) -> None:
        for address in list(self._calls):
            self._end(address)

    def _open(self, address: Address, now: Seconds) -> _Call | None:
        self._end(address)
        if not self._interfaces.reaches(address):
            return None
        if self._calls and (len(self._calls) >= MAX_CALLS or open_files.running_short()):
            calls = self._calls
            self._end(min(calls, key=lambda at: (not calls[at].unanswered, calls[at].asked_at)))
        try:
            self._calls[address] = _Call(address, self._waiter, now)
        except OSError:
            return None
        return self._calls[address]

    def _tidy(self, now: Seconds) -> list[ConnectionRefused]:
        self._next_tidy = now + TIDY_EVERY
        for address in [at for at, call in self._calls.items() if now - call.asked_at > IDLE]:
            self._end(address)
        dialling = {at: call.socket for at, call in self._calls.items() if call.awaits_refusal}
        if not dialling:
            return []
        outcomes = zip(dialling, sockets.were_refused(dialling.values()), strict=True)
        refused = [address for address, was_refused in outcomes if was_refused]
        for address in refused:
            self._end(address)
        return list(map(ConnectionRefused, refused))

    def _end(self, address: Address) -> None:
        if call := self._calls.pop(address, None):
            call.close()
