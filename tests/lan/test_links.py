"""Real nng sockets, on loopback."""

import socket
import time
from select import select

import pytest

from p2p_arena.lan import links, sockets
from p2p_arena.lan.addresses import choose_interfaces
from p2p_arena.lan.links import Links
from p2p_arena.lockstep.messages import MAX_MESSAGE_BYTES
from p2p_arena.peer.api.effects import LinkClosed, Received
from tools.harness.processes import wait_for

PAIR0_GREETING = b"\x00SP\x00\x00\x10\x00\x00"


class End:
    def __init__(self):
        self.links = Links(choose_interfaces(None))
        self.arrived = []

    def poll(self):
        # Windows refuses to wait for nothing.
        readable = select(fds, [], [], 0)[0] if (fds := self.links.fds()) else []
        self.arrived += self.links.arrivals(readable, time.monotonic())
        return self.arrived


@pytest.fixture
def ends():
    host, guest = End(), End()
    host.port = host.links.listen(1)
    yield host, guest
    host.links.close_all()
    guest.links.close_all()


def connect(host, guest):
    guest.links.dial(7, f"127.0.0.1:{host.port}")
    guest.links.send(7, b"hello")
    wait_for(lambda: host.poll() == [Received(1, b"hello")])
    host.arrived.clear()


def test_burst_arrives_whole_and_in_order_before_the_close(ends):
    host, guest = ends
    connect(host, guest)
    burst = [b"%d" % number for number in range(900)]
    for data in burst:
        host.links.send(1, data)
    wait_for(lambda: len(guest.poll()) == len(burst))
    host.links.send(1, b"last words")
    host.links.close(1, time.monotonic())
    wait_for(lambda: host.poll() == [] and LinkClosed(7) in guest.poll())
    assert guest.arrived == [
        *(Received(7, data) for data in [*burst, b"last words"]),
        LinkClosed(7),
    ]


def test_link_that_closes_because_this_machine_lost_its_address_is_only_silent(ends, monkeypatch):
    host, guest = ends
    connect(host, guest)
    asked = []
    monkeypatch.setattr(links, "is_own", asked.append)
    guest.links.close_all()
    wait_for(lambda: host.poll() == [] and not host.links.fds())
    assert asked == ["127.0.0.1"]


def test_oversized_message_closes_the_link_and_is_never_delivered(ends):
    host, guest = ends
    connect(host, guest)
    guest.links.send(7, bytes(MAX_MESSAGE_BYTES + 1))
    assert wait_for(host.poll) == [LinkClosed(1)]


def test_second_caller_at_a_links_port_changes_nothing(ends):
    host, guest = ends
    connect(host, guest)
    with socket.create_connection(("127.0.0.1", host.port), timeout=20) as stranger:
        stranger.sendall(PAIR0_GREETING)
        wait_for(lambda: stranger.recv(99) == b"", "the stranger to be turned away")
    guest.links.send(7, b"still here")
    assert wait_for(host.poll) == [Received(1, b"still here")]


def test_other_side_that_stops_reading_gets_its_link_closed_and_no_endless_queue(ends):
    host, _ = ends
    with socket.create_connection(("127.0.0.1", host.port), timeout=20) as deaf:
        deaf.sendall(PAIR0_GREETING)
        for _ in range(2 * sockets.QUEUED_MESSAGES):
            host.links.send(1, bytes(32 * 1024))
        assert host.poll() == [LinkClosed(1)]
