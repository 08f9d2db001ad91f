"""Real nng sockets, on loopback."""

import socket
import time

import pytest

from p2p_arena.lan import links, sockets
from p2p_arena.lan.addresses import choose_interfaces
from p2p_arena.lan.links import Links
from p2p_arena.lan.waiting import Waiter
from p2p_arena.lockstep.channel import MAX_FRAME_BYTES, STREAMS
from p2p_arena.peer.api.effects import Dial, LinkClosed, Received
from p2p_arena.peer.credentials.connections import StreamKeys
from tools.harness.processes import wait_for

PAIR0_GREETING = b"\x00SP\x00\x00\x10\x00\x00"
TICKET = bytes(range(32))


class End:
    def __init__(self):
        self.waiter = Waiter()
        self.links = Links(choose_interfaces(None), self.waiter)
        self.arrived = []

    def poll(self):
        self.arrived += self.links.arrivals(self.waiter.wait(0), time.monotonic())
        return self.arrived


@pytest.fixture
def ends():
    host, guest = End(), End()
    host.ports = host.links.listen(1, TICKET)
    yield host, guest
    for end in (host, guest):
        end.links.close_all()
        end.waiter.close()


def dial(host, guest, ticket=TICKET):
    addresses = tuple(f"127.0.0.1:{port}" for port in host.ports)
    guest.links.dial(Dial(7, addresses, ticket), time.monotonic())


def gets_through(host, guest, stream):
    """Once the stream is up. Whatever else has arrived is kept."""

    def arrived():
        guest.poll()
        guest.links.send(7, stream, b"hello %d" % stream)
        return Received(1, b"hello %d" % stream) in host.poll()

    wait_for(arrived, timeout=20)
    guest.links.send(7, stream, b"hello, over")
    wait_for(lambda: Received(1, b"hello, over") in host.poll())
    host.arrived[:] = [each for each in host.arrived if not repr(each).count("hello")]


def connect(host, guest):
    dial(host, guest)
    for stream in range(STREAMS):
        gets_through(host, guest, stream)


def first_proof(ticket, stream):
    return StreamKeys(ticket, stream).dial()[0]


def framed(data):
    return len(data).to_bytes(8, "big") + data


def test_burst_arrives_whole_and_in_order_before_the_close(ends):
    host, guest = ends
    connect(host, guest)
    burst = [b"%d" % number for number in range(200)]
    for data in burst:
        host.links.send(1, 2, data)
    wait_for(lambda: len(guest.poll()) == len(burst))
    host.links.send(1, 3, b"last words")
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
    wait_for(lambda: host.poll() == [] and not host.links)
    assert asked == ["127.0.0.1"]


def test_oversized_frame_closes_only_its_stream_which_is_dialled_again(ends):
    host, guest = ends
    connect(host, guest)
    guest.links.send(7, 1, bytes(MAX_FRAME_BYTES + 1))
    gets_through(host, guest, 1)
    assert host.arrived == guest.arrived == []


def test_second_caller_at_a_streams_port_changes_nothing(ends):
    host, guest = ends
    connect(host, guest)
    with socket.create_connection(("127.0.0.1", host.ports[0]), timeout=20) as stranger:
        stranger.sendall(PAIR0_GREETING)
        wait_for(lambda: stranger.recv(99) == b"", "the stranger to be turned away")
    guest.links.send(7, 0, b"still here")
    assert wait_for(host.poll) == [Received(1, b"still here")]


@pytest.mark.parametrize(
    "says",
    [
        [],
        [b""],
        [b"a frame"],
        [first_proof(bytes(32), 0), b"a"],
        [first_proof(TICKET, 1), b"a"],
    ],
)
def test_first_caller_without_the_proof_is_never_heard_and_makes_way_for_the_guest(ends, says):
    host, guest = ends
    with socket.create_connection(("127.0.0.1", host.ports[0]), timeout=20) as stranger:
        stranger.sendall(PAIR0_GREETING + b"".join(map(framed, says)))
        assert stranger.recv(8) == PAIR0_GREETING
        connect(host, guest)
    assert host.arrived == []


def test_overheard_proof_is_no_use_for_a_second_connection(ends):
    host, guest = ends
    connect(host, guest)
    guest.links._links[7].streams[0].close()
    stream = host.links._links[1].streams[0]
    wait_for(lambda: not stream.socket.pipes)
    with socket.create_connection(("127.0.0.1", host.ports[0]), timeout=20) as stranger:
        stranger.sendall(PAIR0_GREETING + framed(first_proof(TICKET, 0)) + framed(b"forged"))
        wait_for(lambda: host.poll() or stream._unproven)
        gets_through(host, guest, 0)
    assert host.arrived == []


@pytest.mark.parametrize("sender", ["host", "guest"])
@pytest.mark.parametrize(
    "fault", ["altered", "cut", "empty", "repeated", "another stream's", "an earlier connection's"]
)
def test_frame_that_does_not_decrypt_closes_only_its_connection_which_is_dialled_again(
    ends, fault, sender, monkeypatch
):
    host, guest = ends
    connect(host, guest)
    (source, out), (target, into) = [(host, 1), (guest, 7)][:: 1 if sender == "host" else -1]
    at_the_host = host.links._links[1].streams

    def held_back(stream, frame):
        taken = []
        with monkeypatch.context() as patched:
            patched.setattr(sockets, "send", lambda _, data: not taken.append(data))
            source.links.send(out, stream, frame)
        return taken[0]

    def is_dialled_again_after(*frames):
        pipe = at_the_host[0].pipe
        for data in frames:
            assert sockets.send(source.links._links[out].streams[0].socket, data)
        wait_for(
            lambda: [host.poll(), guest.poll()] and at_the_host[0].pipe is not pipe, timeout=20
        )

    pipes = [stream.pipe for stream in at_the_host[1:]]
    if fault == "an earlier connection's":
        is_dialled_again_after(b"garbage")
    frame = held_back(0, b"frame")
    match fault:
        case "altered":
            is_dialled_again_after(bytes([frame[0] ^ 1]) + frame[1:], frame)
        case "cut":
            is_dialled_again_after(frame[:-1], frame)
        case "empty":
            is_dialled_again_after(b"", frame)
        case "repeated":
            is_dialled_again_after(frame, frame)
        case "another stream's":
            is_dialled_again_after(held_back(1, b"frame"), frame)
        case _:
            is_dialled_again_after(b"garbage")
            is_dialled_again_after(frame)
    source.links.send(out, 0, b"afterwards")
    wait_for(lambda: Received(into, b"afterwards") in target.poll(), timeout=20)
    genuine = [Received(into, b"frame")] * (fault == "repeated")
    assert target.arrived == [*genuine, Received(into, b"afterwards")] and source.poll() == []
    assert [stream.pipe for stream in at_the_host[1:] if stream.connected] == pipes


def test_largest_frame_gets_through_with_what_encryption_adds(ends):
    host, guest = ends
    connect(host, guest)
    guest.links.send(7, 1, bytes(MAX_FRAME_BYTES))
    assert wait_for(host.poll, timeout=20) == [Received(1, bytes(MAX_FRAME_BYTES))]


def test_other_side_that_stops_reading_costs_a_bounded_queue(ends):
    host, guest = ends
    connect(host, guest)
    sent = 8 * sockets.QUEUED_MESSAGES
    for _ in range(sent):
        host.links.send(1, 0, bytes(32 * 1024))
    host.links.close(1, time.monotonic())
    wait_for(lambda: host.poll() == [] and LinkClosed(7) in guest.poll())
    assert sockets.QUEUED_MESSAGES <= len(guest.arrived) < sent / 2


def test_link_is_seen_to_close_though_a_streams_first_frame_is_read_after_that(ends):
    host, guest = ends
    connect(host, guest)
    host.links.send(1, 2, b"only frame")
    host.links.close(1, time.monotonic())
    guests = guest.links._links[7].streams
    wait_for(lambda: host.poll() == [] and not any(stream.connected for stream in guests))
    wait_for(lambda: LinkClosed(7) in guest.poll(), timeout=20)
    assert guest.arrived == [Received(7, b"only frame"), LinkClosed(7)]
