"""A join in which one message of the handshake is changed.

An input describes the change, and not the whole message. Every unchanged message covers the same
code, so a fuzzer would keep only the shortest.
"""

from functools import cache
from typing import Literal, TypeAlias
from unittest.mock import patch

from msgspec import msgpack

from p2p_arena.peer.api.effects import Answered, Arrival, Asked
from p2p_arena.peer.credentials.sodium import Cipher
from p2p_arena.peer.handshake.messages import GREETING, Knock, unwrap
from tools.harness.fuzzing.mutating import list_in
from tools.harness.virtual.lan import Machine, Reply, VirtualLan

Place: TypeAlias = Literal["cable", "inside"]
"""Where a message is replaced: by a stranger, or before it is encrypted by one who has the ID."""

STEPS: dict[Place, int] = {"cable": 8, "inside": 4}
"""A knock, a proof, a request for the status and one for a link, each with its answer."""
FIRST_SIGNED_STEP = 2


def _join(replacements: dict[tuple[Place, int], bytes]) -> dict[Place, list[bytes]]:
    """What was meant to be said at the host's door, until the guest was in."""
    lan = VirtualLan()
    host, guest = lan.host(), lan.join("Guest")
    said: dict[Place, list[bytes]] = {"cable": [], "inside": []}
    receive, encrypt = Machine.receive, Cipher.encrypt

    def passing(place: Place, data: bytes) -> bytes:
        said[place].append(data)
        return replacements.get((place, len(said[place]) - 1), data)

    def receive_replaced(machine: Machine, arrival: Arrival, asker: Reply | None = None) -> None:
        if isinstance(arrival, Asked | Answered) and isinstance(arrival, Asked) == (
            machine is host
        ):
            body = passing("cable", arrival.data.removeprefix(GREETING))
            arrival = arrival._replace(data=GREETING + body)
        receive(machine, arrival, asker)

    def encrypt_replaced(cipher: Cipher, number: int, plain: bytes) -> bytes:
        return encrypt(cipher, number, passing("inside", plain))

    with (
        patch.object(Machine, "receive", receive_replaced),
        patch.object(Cipher, "encrypt", encrypt_replaced),
    ):
        lan.run_until(lambda: lan.together and guest.has_log, within=5, step=0.05)
    return said


@cache
def _undisturbed() -> dict[Place, list[bytes]]:
    return _join({})


def handshake_seeds() -> list[bytes]:
    """Each has a place, a step, and either a field's new value or new bytes at an offset."""
    changes = [[2, [b"\1" * 32]], [1, ["host"]], [3, [["192.0.2.9:1"]]], [40, 1, b"\0"]]
    return [
        msgpack.encode([place, step, *change])
        for place, steps in STEPS.items()
        for step in range(steps)
        for change in changes
    ]


def _changed(message: bytes, change: list[object]) -> bytes | None:
    match change:
        case [int(index), [value]] if fields := list_in(message):
            fields[index % len(fields)] = value
            return msgpack.encode(fields)
        case [int(offset), int(cut), bytes(piece)]:
            at = offset % (len(message) + 1)
            return message[:at] + piece + message[at + abs(cut) :]
    return None


def try_handshake(data: bytes) -> bool:
    """The guest must get in all the same, and never through a handshake that a stranger changed."""
    match list_in(data):
        case ["cable" | "inside" as place, int(step), *change] if 0 <= step < STEPS[place]:
            body = _changed(_undisturbed()[place][step], change)
        case _:
            return False
    if body is None:
        return False
    meant = [unwrap(GREETING + each) for each in _join({(place, step): body})["cable"]]
    if place == "cable" and step >= FIRST_SIGNED_STEP and unwrap(GREETING + body) != meant[step]:
        assert Knock() in meant[step:], "a changed message was believed"
    return True
