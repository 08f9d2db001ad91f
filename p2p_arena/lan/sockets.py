"""nng sockets, set up so that no call on them blocks and no message is unbounded."""

import sys
from collections.abc import Iterable
from typing import Any, Literal, TypeAlias

import pynng

from p2p_arena.lockstep.messages import MAX_MESSAGE_BYTES
from p2p_arena.party.model import Address

Socket: TypeAlias = Any

QUEUED_MESSAGES = 1024
NEVER_MS = 2**30
OPEN_FILES = 1024
"""As many as `select` can tell apart."""


def make_room() -> None:
    """macOS starts a program with 256 open files, and each door that is asked takes five."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 <= soft < OPEN_FILES:
            allowed = OPEN_FILES if hard == resource.RLIM_INFINITY else min(OPEN_FILES, hard)
            resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, hard))


def link_socket() -> Socket:
    # nng's own reconnect would lose messages unnoticed. A closed link is attached afresh.
    return pynng.Pair0(
        send_buffer_size=QUEUED_MESSAGES,
        recv_buffer_size=QUEUED_MESSAGES,
        recv_max_size=MAX_MESSAGE_BYTES,
        reconnect_time_min=NEVER_MS,
        reconnect_time_max=NEVER_MS,
    )


def door_socket() -> Socket:
    return pynng.Rep0(recv_max_size=MAX_MESSAGE_BYTES)


def asking_socket() -> Socket:
    return pynng.Req0(
        recv_max_size=MAX_MESSAGE_BYTES, reconnect_time_min=100, reconnect_time_max=100
    )


def listen(socket: Socket, bind: str, ports: Iterable[int]) -> int:
    """On the first of these ports that is free, where 0 is any. Raises the last one's error."""
    failure = OSError("no port to try")
    for port in ports:
        try:
            return int(socket.listen(f"tcp://{bind}:{port}").url.rpartition(":")[2])
        except pynng.NNGException as error:
            failure = OSError(str(error).lower())
    raise failure


def dial(socket: Socket, address: Address) -> bool:
    try:
        socket.dial(f"tcp://{address}", block=False)
    except pynng.NNGException:
        return False
    return True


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


def receive_with_pipe(socket: Socket) -> tuple[bytes, Any] | None:
    """Slower than `receive`. The pipe is None if its connection has closed already."""
    try:
        message = socket.recv_msg(block=False)
    except pynng.NNGException:
        return None
    return message.bytes, message.pipe


def host_at(pipe: Any, end: Literal["local", "remote"]) -> str:
    """Empty if the connection has closed already."""
    try:
        return str(getattr(pipe, f"{end}_address")).rpartition(":")[0] if pipe else ""
    except pynng.NNGException:
        return ""
