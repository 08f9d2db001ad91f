"""nng sockets, set up so that no call on them blocks and no message is unbounded."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from socket import AI_ADDRCONFIG, AI_NUMERICHOST, gaierror, getaddrinfo
from typing import Any, Literal, NamedTuple, TypeAlias

import pynng
from pynng import ffi, lib

from p2p_arena.lockstep.channel import MAX_FRAME_BYTES
from p2p_arena.party.values import Address
from p2p_arena.peer.credentials.sodium import TAG_BYTES

Socket: TypeAlias = Any

QUEUED_MESSAGES = 256
MAX_DOOR_BYTES = 4096
NEVER_MS = 2**30
_MAPPED = "::ffff:"


class Opened(NamedTuple):
    """A socket, and the descriptor that can be read while a message waits in it."""

    socket: Socket
    fd: int


def stream_socket() -> Opened:
    # A new connection must begin with its proof, so nng's own reconnect is of no use.
    return _open(
        pynng.Pair0,
        send_buffer_size=QUEUED_MESSAGES,
        recv_buffer_size=QUEUED_MESSAGES,
        recv_max_size=MAX_FRAME_BYTES + TAG_BYTES,
        reconnect_time_min=NEVER_MS,
        reconnect_time_max=NEVER_MS,
    )


def door_socket() -> Opened:
    return _open(pynng.Rep0, recv_max_size=MAX_DOOR_BYTES)


def asking_socket() -> Opened:
    return _open(
        pynng.Req0, recv_max_size=MAX_DOOR_BYTES, reconnect_time_min=100, reconnect_time_max=100
    )


def _open(protocol: Any, **options: int) -> Opened:
    """Raises `OSError` if the process has no descriptor to spare."""
    try:
        socket = protocol(**options)
    except pynng.NNGException as error:
        raise OSError(str(error).lower()) from None
    with setting_up(socket):
        return Opened(socket, socket.recv_fd)


@contextmanager
def setting_up(socket: Socket) -> Iterator[None]:
    """If a step fails, this closes the socket and raises `OSError`."""
    try:
        yield
    except (pynng.NNGException, OSError) as error:
        socket.close()
        raise OSError(str(error).lower()) from None


def listen(socket: Socket, bind: str, ports: Iterable[int]) -> int:
    """On the first of these ports that is free, where 0 is any. Raises the last one's error."""
    failure, host = OSError("no port to try"), _resolvable(bind)
    for port in ports:
        try:
            return int(socket.listen(f"tcp://{host}:{port}").url.rpartition(":")[2])
        except pynng.NNGException as error:
            failure = OSError(str(error).lower())
    raise failure


def dial(socket: Socket, address: Address) -> None:
    host, _, port = address.rpartition(":")
    socket.dial(f"tcp://{_resolvable(host)}:{port}", block=False)


def _resolvable(host: str) -> str:
    """An IPv4 address, spelled so that nng can use it now.

    nng resolves even a number with `AI_ADDRCONFIG`. While the adapters have only IPv6 addresses,
    glibc then refuses every IPv4 one, loopback too. It takes the same address in IPv6's spelling,
    and such a socket still carries IPv4 alone.
    """
    try:
        getaddrinfo(host.encode(), None, flags=AI_ADDRCONFIG | AI_NUMERICHOST)
    except gaierror:
        return f"[{_MAPPED}{host}]" if sys.platform == "linux" else host
    return host


def were_refused(dialling: Iterable[Socket]) -> list[bool]:
    """A dial that does not block reports nothing, but nng counts its refusals."""
    statistics = ffi.new("nng_stat **")
    if lib.nng_stats_get(statistics):
        return [False for _ in dialling]
    root = statistics[0]
    scopes = [lib.nng_stat_find_dialer(root, socket.dialers[0].dialer) for socket in dialling]
    refused = [bool(at and lib.nng_stat_value(lib.nng_stat_find(at, b"refused"))) for at in scopes]
    lib.nng_stats_free(root)
    return refused


def hang_up(pipe: Any) -> None:
    with suppress(pynng.NNGException):
        pipe.close()


def send(socket: Socket, data: bytes) -> bool:
    try:
        socket.send(data, block=False)
    except pynng.NNGException:
        return False
    return True


def receive(socket: Socket) -> bytes | None:
    try:
        return bytes(socket.recv(block=False))
    except pynng.NNGException:
        return None
    except RuntimeError:
        # An empty message has a null pointer, which pynng fails to unpack.
        return b""


def receive_with_pipe(socket: Socket) -> tuple[bytes, Any] | None:
    """Slower than `receive`. The pipe is None if its connection has closed already."""
    try:
        message = socket.recv_msg(block=False)
    except pynng.NNGException:
        return None
    pipe = message.pipe
    return message.bytes, pipe if pipe and _is_alive(socket, pipe) else None


def live_pipes(socket: Socket) -> list[Any]:
    """Slower than `socket.pipes`, which it also puts right."""
    return [pipe for pipe in socket.pipes if _is_alive(socket, pipe)]


def _is_alive(socket: Socket, pipe: Any) -> bool:
    """pynng lists a closed pipe again, for good, if its message or its callback comes late."""
    if not (alive := bool(host_at(pipe, "remote"))):
        # Its own callback may be removing the same pipe.
        with socket._pipe_notify_lock:
            socket._pipes.pop(pipe.id, None)
    return alive


def host_at(pipe: Any, end: Literal["local", "remote"]) -> str:
    """Empty if the connection has closed already."""
    try:
        host = str(getattr(pipe, f"{end}_address")).rpartition(":")[0] if pipe else ""
    except pynng.NNGException:
        return ""
    return host.strip("[]").removeprefix(_MAPPED)
