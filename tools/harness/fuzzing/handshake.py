"""A join in which one message of the handshake is replaced."""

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
    said = _undisturbed()
    return [
        msgpack.encode([place, step, said[place][step]])
        for place, steps in STEPS.items()
        for step in range(steps)
    ]


def try_handshake(data: bytes) -> bool:
    """The guest must get in all the same, and never through a handshake that a stranger changed."""
    match list_in(data):
        case ["cable" | "inside" as place, int(step), bytes(body)] if 0 <= step < STEPS[place]:
            heard = [unwrap(GREETING + each) for each in _join({(place, step): body})["cable"]]
        case _:
            return False
    if place == "cable" and step >= FIRST_SIGNED_STEP and unwrap(GREETING + body) != heard[step]:
        assert Knock() in heard[step:], "a changed message was believed"
    return True
