"""Drills on a crowded network. As a program, this is the crowd, in a namespace of its own."""

import asyncio
import secrets
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress

from zeroconf import IPVersion, ServiceInfo, Zeroconf

from p2p_arena.lan import open_files
from p2p_arena.lan.addresses import choose_interfaces
from p2p_arena.lan.discovery import SERVICE, Discovery
from p2p_arena.lan.records import to_record
from p2p_arena.peer.api.effects import Card
from tools.harness.drills import Figures
from tools.harness.namespaces import SUBNET, Switch
from tools.harness.processes import PATIENCE, Party, agreed_ending, wait_for

REQ0_GREETING = b"\x00SP\x00\x00\x30\x00\x00"
UNUSED_ADDRESSES = [f"{SUBNET}.{number}" for number in range(200, 208)]
"""On the drill's own bridge, where no machine has them."""


def stale_records(party: Party) -> Figures:
    return _join_through(party, "copies", 32)


def other_lobbies(party: Party) -> Figures:
    return _join_through(party, "strangers", 100)


def idle_connections(party: Party) -> Figures:
    return _join_through(party, "idlers", 1100)


def _join_through(party: Party, crowd: str, count: int) -> Figures:
    """One guest comes before the crowd and one after it. The host may open only 1,024 files."""
    with Switch(4) as switch, party:
        placement = switch.on(0)
        placement["prefix"] = [*placement["prefix"], "prlimit", "--nofile=1024"]
        host = party.host("tanks", "--players", 3, "--ticks", 300, **placement)
        early = party.join("Early", **switch.on(1))
        early.wait("lobby")
        with _crowd(switch, 3, crowd, count, party.address):
            late = party.join("Late", **switch.on(2))
            took = late.wait("lobby")["at"] - late.started_at
            agreed_ending([host, early, late])
        assert not any(peer.all("host") for peer in (host, early, late))
    return [("seconds from a guest's start to the lobby", took, "<= 5")]


@contextmanager
def _crowd(switch: Switch, machine: int, kind: str, count: int, door: str) -> Iterator[None]:
    command = [*switch.on(machine)["prefix"], sys.executable, "-m", __name__]
    arguments = [kind, str(count), switch.address(machine), door]
    with subprocess.Popen([*command, *arguments], stdout=subprocess.PIPE) as crowd:
        try:
            assert crowd.stdout
            gathered = int(crowd.stdout.readline() or 0)
            assert gathered > 0.95 * count, f"only {gathered} of {count} {kind} gathered"
            yield
        finally:
            crowd.kill()


def _advertise(stack: ExitStack, own_address: str, cards: list[Card]) -> None:
    zeroconf = stack.enter_context(Zeroconf([own_address], ip_version=IPVersion.V4Only))
    assert zeroconf.loop
    for number, card in enumerate(cards):
        name = secrets.token_hex(8)
        record = ServiceInfo(
            SERVICE,
            f"{name}.{SERVICE}",
            30000 + number,
            properties=to_record(card, 0),
            server=f"{name}.local.",
            parsed_addresses=UNUSED_ADDRESSES,
        )
        announcing = zeroconf.async_update_service(record)
        asyncio.run_coroutine_threadsafe(announcing, zeroconf.loop).result()


def _idle_at(stack: ExitStack, door: str, count: int) -> int:
    """It gives how many connected. Every other one gets past nng's greeting."""
    open_files.make_room()
    host, _, port = door.partition(":")
    connected = 0
    for number in range(count):
        idler = stack.enter_context(socket.socket())
        idler.settimeout(0.05)
        with suppress(OSError):
            idler.connect((host, int(port)))
            connected += 1
            idler.send(REQ0_GREETING if number % 2 else b"")
    return connected


def main(kind: str, count: int, own_address: str, door: str) -> None:
    with ExitStack() as stack:
        if kind == "idlers":
            count = _idle_at(stack, door, count)
        elif kind == "copies":
            with closing(Discovery(choose_interfaces(own_address), lambda: None)) as discovery:
                card = wait_for(lambda: discovery.hints)[0].card
            _advertise(stack, own_address, [card] * count)
        else:
            cards = [Card(secrets.token_bytes(16), secrets.token_bytes(2)) for _ in range(count)]
            _advertise(stack, own_address, cards)
        time.sleep(1)
        print(count, flush=True)
        time.sleep(PATIENCE)


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]), *sys.argv[3:])
