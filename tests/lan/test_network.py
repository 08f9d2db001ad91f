import socket
from contextlib import ExitStack

import pytest

from p2p_arena.lan.addresses import choose_interfaces
from p2p_arena.lan.network import Network
from p2p_arena.peer.api.effects import Ask

MACOS_OPEN_FILES = 256


@pytest.mark.linux
def test_orphan_can_ask_at_four_addresses_of_fifteen_peers_under_the_macos_limit():
    import resource

    limits = resource.getrlimit(resource.RLIMIT_NOFILE)
    with ExitStack() as stack:
        doors = [stack.enter_context(socket.create_server(("127.0.0.1", 0))) for _ in range(60)]
        stack.callback(resource.setrlimit, resource.RLIMIT_NOFILE, limits)
        resource.setrlimit(resource.RLIMIT_NOFILE, (MACOS_OPEN_FILES, limits[1]))
        network = Network(choose_interfaces(None), None, lambda: None, 0.0)
        stack.callback(network.close, 0.0)
        for door in doors:
            network.perform(Ask(f"127.0.0.1:{door.getsockname()[1]}", b"knock"), 0.0)
        assert len(network.fds(0.0)) == 1 + len(doors)
