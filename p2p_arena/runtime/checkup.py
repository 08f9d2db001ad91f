"""Whether this machine can store things, and be found and reached on its network."""

import secrets
import tempfile
import time
from contextlib import closing
from pathlib import Path

from p2p_arena.lan.addresses import DOOR_PORTS, LINK_PORTS, Interfaces
from p2p_arena.peer.api.effects import Card
from p2p_arena.peer.credentials.keys import SALT_BYTES
from p2p_arena.sim.core import Seconds

PORTS = f"TCP ports {DOOR_PORTS[0]} to {LINK_PORTS[-1]} and UDP port 5353"

_ECHO_TIMEOUT: Seconds = 8


def try_writing(folder: Path) -> None:
    """Raises `OSError` if nothing can be stored there."""
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryFile(dir=folder, buffering=0) as file:
        file.write(b"P2P Arena")


def hears_itself(interfaces: Interfaces) -> bool:
    """Whether a record that it advertises is found. It may raise `NetworkError`.

    No Join screen lists that record, as its door never answers.
    """
    from p2p_arena.lan.discovery import Discovery
    from p2p_arena.lan.doors import OwnDoor
    from p2p_arena.lan.waiting import Waiter

    card = Card(secrets.token_bytes(SALT_BYTES), secrets.token_bytes(4))
    with (
        closing(Waiter()) as waiter,
        closing(OwnDoor(interfaces, None, waiter, time.perf_counter())) as door,
        closing(Discovery(interfaces, lambda: None)) as listener,
        closing(Discovery(interfaces, lambda: None)) as speaker,
    ):
        speaker.advertise(card, door.port)
        deadline = time.monotonic() + _ECHO_TIMEOUT
        while time.monotonic() < deadline:
            if any(hint.card.salt == card.salt for hint in listener.hints):
                return True
            time.sleep(0.02)
    return False
