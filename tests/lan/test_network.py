"""A peer's real sockets, when there are too many of them or too few."""

import socket
import time
from contextlib import ExitStack, closing, suppress
from pathlib import Path

import pynng
import pytest

from p2p_arena.lan import calls
from p2p_arena.lan.addresses import choose_interfaces
from p2p_arena.lan.network import Network
from p2p_arena.lan.waiting import Waiter
from p2p_arena.peer.api.effects import Answer, Answered, Ask, Asked, Close, ConnectionRefused, Dial
from tools.harness.processes import wait_for

MACOS_OPEN_FILES = 256


@pytest.fixture
def stack():
    with ExitStack() as stack:
        yield stack


def opened(stack):
    """A network that answers whatever it is asked, and its `turn`, which gives what arrived."""
    waiter = stack.enter_context(closing(Waiter()))
    network = Network(choose_interfaces(None), None, waiter, time.monotonic())
    stack.callback(lambda: network.close(time.monotonic()))

    def turn():
        arrived = []
        for arrival in network.arrivals(waiter.wait(0.01), time.monotonic()):
            arrived.append(arrival)
            if isinstance(arrival, Asked):
                network.perform(Answer(b"answer"), time.monotonic())
        return arrived

    return network, turn


def gets_an_answer(network, turn):
    network.perform(Ask(network.door[0], b"knock"), time.monotonic())
    return wait_for(lambda: Answered(network.door[0], b"answer") in turn(), timeout=20)


def silent_doors(stack, count):
    doors = [stack.enter_context(socket.create_server(("127.0.0.1", 0))) for _ in range(count)]
    return [f"127.0.0.1:{door.getsockname()[1]}" for door in doors]


def limit_open_files(stack, soft):
    import resource

    limits = resource.getrlimit(resource.RLIMIT_NOFILE)
    stack.callback(resource.setrlimit, resource.RLIMIT_NOFILE, limits)
    resource.setrlimit(resource.RLIMIT_NOFILE, (soft, limits[1]))


def test_empty_answer_and_empty_question_are_only_garbage(stack):
    network, turn = opened(stack)
    door = stack.enter_context(pynng.Rep0(listen="tcp://127.0.0.1:0"))
    address = door.listeners[0].url.removeprefix("tcp://")
    network.perform(Ask(address, b"knock"), time.monotonic())

    def knocked():
        turn()
        with suppress(pynng.TryAgain):
            return door.recv(block=False)

    wait_for(knocked, timeout=20)
    door.send(b"")
    wait_for(lambda: Answered(address, b"") in turn(), timeout=20)
    network.perform(Ask(network.door[0], b""), time.monotonic())
    wait_for(lambda: Asked("127.0.0.1", b"") in turn(), timeout=20)


@pytest.mark.linux
def test_orphan_can_ask_at_four_addresses_of_fifteen_peers_under_the_macos_limit(stack):
    doors = silent_doors(stack, 60)
    limit_open_files(stack, MACOS_OPEN_FILES)
    network, _ = opened(stack)
    for door in doors:
        network.perform(Ask(door, b"knock"), time.monotonic())
    assert len(network._calls) == len(doors)


@pytest.mark.linux
def test_silent_doors_make_way_for_one_that_answers_whatever_their_descriptors_numbers(stack):
    network, turn = opened(stack)
    for door in silent_doors(stack, 4 * calls.MAX_CALLS):
        network.perform(Ask(door, b"knock"), time.monotonic())
    assert len(network._calls) == calls.MAX_CALLS and gets_an_answer(network, turn)
    assert max(int(fd.name) for fd in Path("/proc/self/fd").iterdir()) > 1024


@pytest.mark.linux
def test_socket_that_cannot_be_opened_is_a_failed_call(stack):
    network, turn = opened(stack)
    (door,) = silent_doors(stack, 1)
    assert gets_an_answer(network, turn)
    with ExitStack() as hoard:
        limit_open_files(hoard, 512)
        with suppress(OSError):
            for _ in range(512):
                hoard.enter_context(socket.socket())
        network.perform(Ask(door, b"knock"), time.monotonic())
        network.perform(Answer(b"answer", 1, bytes(32)), time.monotonic())
        network.perform(Dial(2, (door,) * 4, bytes(32)), time.monotonic())
        network.perform(Close(2), time.monotonic())
        turn()
    wait_for(lambda: turn() is None or network._door._socket.listeners)
    assert gets_an_answer(network, turn)


def test_refused_connection_is_reported_and_a_silent_door_is_not(stack):
    network, turn = opened(stack)
    (silent,) = silent_doors(stack, 1)
    with socket.create_server(("127.0.0.1", 0)) as gone:
        closed = f"127.0.0.1:{gone.getsockname()[1]}"
    arrived = []

    def refusals():
        for door in (silent, closed):
            network.perform(Ask(door, b"knock", report_refusal=True), time.monotonic())
        arrived.extend(each for each in turn() if isinstance(each, ConnectionRefused))
        return arrived

    assert wait_for(refusals, timeout=20) == [ConnectionRefused(closed)]
