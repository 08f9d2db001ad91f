"""Real processes on laptops whose network, or whose zeroconf, begins to work late."""

import json
import os
import socket
import subprocess
import time
from contextlib import contextmanager

import pytest

from p2p_arena.lan.addresses import OFFLINE_WARNING
from p2p_arena.lan.discovery import ASK_EVERY
from p2p_arena.store.downloads import download_name
from tests.rigs.wiretap import tapped
from tools.harness import late_network, namespaces
from tools.harness.late_network import give_address, ip, leave_only_ipv6, take_adapter_away
from tools.harness.processes import COMMAND, wait_for

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(not namespaces.available(), reason="needs root, iproute2 and nftables"),
]

BROWSER_GIVES_UP = 15
"""zeroconf's own browser asks for the last time 14.1 s after it starts."""


@contextmanager
def started(switch, number, *arguments):
    place = switch.on(number)
    with subprocess.Popen(
        [*place["prefix"], *COMMAND, *map(str, arguments), "--json"],
        env=os.environ | place["environment"],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
    ) as process:
        try:
            yield process
        finally:
            process.terminate()


def next_event(process):
    return json.loads(process.stdout.readline() or "null")


def pull_cable(switch, number):
    """Its address stays."""
    ip(switch.hub, f"link set port{number} down")
    wait_for(lambda: "DOWN" in ip(switch.namespace(number), "-brief link show eth0"))


@pytest.mark.parametrize(
    "drill", [late_network.only_ipv6_at_first, late_network.no_adapter_at_first]
)
def test_lobby_that_is_opened_before_the_network_is_joined_once_there_is_one(drill, party):
    drill(party)
    lobby = party.processes[0].wait("lobby")
    assert (lobby["address"], lobby["addresses"]) == ("127.0.0.1:28700", ["127.0.0.1:28700"])
    assert [peer.wait("ended")["tick"] for peer in party.processes] == [60] * 3


@pytest.mark.parametrize("disconnect", [leave_only_ipv6, take_adapter_away, pull_cable])
def test_doctor_says_that_there_is_no_network_and_blames_no_firewall(disconnect):
    with namespaces.Switch(1) as switch:
        disconnect(switch, 0)
        with started(switch, 0, "doctor") as doctor:
            checks = {event.get("check"): event for event in map(json.loads, doctor.stdout)}
    assert checks["interfaces"]["detail"].startswith("On no network")
    assert (checks["interfaces"]["status"], checks["discovery"]["status"]) == ("warning", "ok")


def test_lobbies_join_and_share_say_that_they_wait_and_work_once_there_is_a_network(party, home):
    (home / "downloads").mkdir(parents=True)
    (home / "downloads" / download_name("linux-x64")).write_text("the game")
    with namespaces.Switch(2) as switch:
        leave_only_ipv6(switch, 1)
        party.host("pong", "--players", 8, **switch.on(0))
        with (
            started(switch, 1, "lobbies", "--wait", 60) as lobbies,
            started(switch, 1, "share") as handout,
        ):
            assert lobbies.stderr.readline() == handout.stderr.readline() == f"{OFFLINE_WARNING}\n"
            assert next_event(handout)["url"] == "http://127.0.0.1:28800/"
            guest = party.join("Guest", **switch.on(1))
            wait_for(lambda: OFFLINE_WARNING in guest.stderr)
            give_address(switch, 1)
            assert guest.wait("lobby")["address"] == next_event(lobbies)["address"] == party.address
            urls = [f"http://{switch.address(1)}:28800/", "http://arena-2.local:28800/"]
            assert next_event(handout)["urls"] == urls


def questions_from(address, frames):
    """Each one is a whole zeroconf packet."""
    packets = (f[42:] for f in frames if f[26:30] == socket.inet_aton(address) and f[23] == 17)
    return [packet for packet in packets if not packet[2] & 0x80]


def test_lobby_is_found_however_long_zeroconf_was_blocked_by_a_list_and_by_an_orphan(
    party, tmp_path
):
    """The host and its guest both get new addresses, so only zeroconf can bring them together."""
    with namespaces.Switch(3) as switch:
        switch.block_multicast()
        host = party.host("pong", "--players", 2, "--set", "points=99", **switch.on(0))
        guest = party.join("Guest", "--address", party.address, **switch.on(1))
        guest.wait_for_tick(60)
        with started(switch, 2, "lobbies", "--wait", 45) as lobbies:
            fresh = switch.renumber(0)
            switch.renumber(1)
            time.sleep(BROWSER_GIVES_UP + 3)
            held_at = guest.all("tick")[-1]["tick"]
            switch.mend()
            assert next_event(lobbies)["address"] == f"{fresh}:28700"
            guest.wait_for_tick(held_at + 60)

            began = time.monotonic()
            with tapped(switch, 0, tmp_path / "frames") as frames:
                time.sleep(2 * ASK_EVERY)
            most = (time.monotonic() - began) / ASK_EVERY + 1
    assert 1 <= len(questions_from(switch.address(2), frames)) <= most
    for settled in (fresh, fresh[:-1] + "2"):
        assert questions_from(settled, frames) == []
    assert host.all("host") == []
