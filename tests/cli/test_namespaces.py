"""Real processes on machines of their own, finding each other by zeroconf alone."""

import pytest

from p2p_arena.lan.addresses import LINK_PORTS
from p2p_arena.lockstep.channel import first_number
from p2p_arena.lockstep.messages import Sealed, decode_at_guest, decode_at_host
from tests.rigs.wiretap import nng_messages, tapped, tcp_streams
from tools.harness import crowds, drills, namespaces
from tools.harness.processes import agreed_ending
from tools.harness.virtual.links import messages_in

pytestmark = pytest.mark.skipif(
    not namespaces.available(), reason="needs root, iproute2 and nftables"
)


def test_only_inputs_hashes_and_entries_cross_the_cable_and_never_the_id(party, tmp_path):
    with namespaces.Switch(2) as switch, tapped(switch, 1, tmp_path / "frames") as frames:
        host = party.host("pong", "--players", 2, "--ticks", 420, **switch.on(0))
        guest = party.join("Guest", **switch.on(1))
        agreed_ending([host, guest])
    assert guest.wait("lobby")["address"].startswith(switch.address(0))

    everything = b"".join(frames)
    assert b"_p2p-arena" in everything and b"Guest" in everything
    for spelling in (party.id, party.id.replace("-", "")):
        assert spelling.encode() not in everything.upper()

    streams = tcp_streams(frames)
    down, up = (
        messages_in(
            sorted(
                (
                    frame
                    for ports, stream in streams.items()
                    if ports[host_end] in LINK_PORTS
                    for frame in list(nng_messages(stream))[host_end:]
                ),
                key=first_number,
            )
        )
        for host_end in (0, 1)
    )
    down, up = list(map(decode_at_guest, down)), list(map(decode_at_host, up))
    ticks = [at for at, message in enumerate(down) if isinstance(message, Sealed)]
    assert len(ticks) == 420
    assert {type(m).__name__ for m in down[ticks[0] : ticks[-1]]} <= {
        "Sealed",
        "Logged",
        "Pace",
        "Heartbeat",
    }
    assert {type(m).__name__ for m in up[1:]} == {"Input", "Request", "Echo", "Ack"}


def test_host_whose_address_changed_is_found_at_the_new_one(party):
    with namespaces.Switch(2) as switch:
        host = party.host("pong", "--players", 2, "--ticks", 60, **switch.on(0))
        fresh = switch.renumber(0)
        guest = party.join("Guest", **switch.on(1))
        assert guest.wait("lobby")["address"].startswith(f"{fresh}:")
        agreed_ending([host, guest])


def test_host_with_a_dead_second_adapter_is_found_and_joined(tmp_path):
    assert drills.dead_second_adapter(tmp_path)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("drill", "arguments"),
    [
        (drills.host_killed, [2]),
        (drills.host_killed, [3]),
        (drills.host_killed, [8]),
        (drills.host_unplugged, []),
        (drills.one_of_two_unplugged, [0]),
        (drills.one_of_two_unplugged, [1]),
        (drills.every_host_killed, []),
        (drills.guest_restarted, []),
        (drills.guest_frozen, []),
        (drills.window_frozen, []),
        (drills.late_spectator, []),
        (drills.flood, []),
        (drills.seven_quit, []),
        (crowds.stale_records, []),
        (crowds.other_lobbies, []),
        (crowds.idle_connections, []),
    ],
)
def test_match_ends_agreed_after_a_fault(drill, arguments, tmp_path):
    assert drill(tmp_path, *arguments)


def test_host_with_a_cable_to_another_network_gives_the_partys_address_first(party):
    with namespaces.Switch(2) as switch:
        elsewhere = switch.add_cable_to_nowhere(0)
        switch.block_multicast()
        host = party.host("pong", "--players", 2, "--ticks", 1, **switch.on(0))
        addresses = [f"{switch.address(0)}:28700", f"{elsewhere}:28700"]
        assert (party.address, host.wait("lobby")["addresses"]) == (addresses[0], addresses)
        guest = party.join("Guest", "--address", party.address, **switch.on(1))
        assert guest.wait("lobby")["addresses"] == addresses


def test_address_with_no_port_finds_the_lobby_at_the_last_door_port_or_calls_the_id_wrong(party):
    with namespaces.Switch(2) as switch:
        switch.block_multicast()
        party.host("pong", "--players", 2, name="Other", **switch.on(0))
        host = party.host("pong", "--players", 2, "--ticks", 1, "--port", 28715, **switch.on(0))
        by_address = ["--address", switch.address(0)]
        lost = party.start("Lost", "join", "000-000", *by_address, **switch.on(1))
        assert lost.wait("error")["code"] == "wrong_id"
        assert "HOST:PORT" in lost.wait("error")["message"]
        agreed_ending([host, party.join("Guest", *by_address, **switch.on(1))])
