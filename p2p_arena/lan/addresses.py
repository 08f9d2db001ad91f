"""This machine's addresses, and the ones that people type."""

import os
import socket
from dataclasses import dataclass
from ipaddress import IPv4Address

import ifaddr

from p2p_arena.party.model import MAX_DOOR_ADDRESSES, Address

INTERFACE_VARIABLE = "P2P_ARENA_INTERFACE"
LOOPBACK = "127.0.0.1"
EVERY_ADDRESS = "0.0.0.0"
DOOR_PORTS = range(28700, 28716)
LINK_PORTS = range(28716, 28800)

_VIRTUAL_ADAPTERS = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "tun", "utun", "tap", "wg")


class NetworkError(OSError):
    """A network that cannot be used as asked. The text says why, and what to do."""


@dataclass(frozen=True)
class Interfaces:
    bind: str
    addresses: tuple[str, ...]
    """The likeliest to reach the other players comes first."""

    def reaches(self, address: Address) -> bool:
        """A peer kept to loopback dials nothing else, whatever a record or a roster says."""
        try:
            target = IPv4Address(host_of(address))
        except ValueError:
            return False
        usable = not (target.is_multicast or target.is_unspecified or target.is_reserved)
        return usable and (target.is_loopback or not IPv4Address(self.bind).is_loopback)


def choose_interfaces(wanted: str | None) -> Interfaces:
    """The one address asked for, here or in the environment, or else every LAN interface."""
    wanted = wanted or os.environ.get(INTERFACE_VARIABLE)
    if not wanted:
        return Interfaces(EVERY_ADDRESS, lan_addresses() or (LOOPBACK,))
    if not is_own(wanted):
        local = ", ".join(map(str, _local_addresses()))
        raise NetworkError(f"This machine has no address {wanted!r}. It has {local}.")
    return Interfaces(wanted, (wanted,))


def lan_addresses() -> tuple[str, ...]:
    lan = [ip for ip in _local_addresses() if not ip.is_loopback]
    return tuple(map(str, sorted(lan, key=lambda ip: ip.is_link_local)[:MAX_DOOR_ADDRESSES]))


def is_own(host: str) -> bool:
    return _is_loopback(host) or host in map(str, _local_addresses())


def _local_addresses() -> list[IPv4Address]:
    adapters = sorted(
        ifaddr.get_adapters(), key=lambda a: a.nice_name.lower().startswith(_VIRTUAL_ADAPTERS)
    )
    return [IPv4Address(ip.ip) for a in adapters for ip in a.ips if isinstance(ip.ip, str)]


def parse_address(text: str) -> tuple[Address, ...]:
    """Read `HOST[:PORT]`. With no port it gives the first few that a door may have taken."""
    host, colon, port = text.strip().partition(":")
    if colon and not (
        port.isascii() and port.isdigit() and len(port) < 6 and 0 < int(port) < 2**16
    ):
        raise NetworkError(f"{text!r} is not HOST or HOST:PORT, with a port from 1 to 65535.")
    try:
        number = socket.gethostbyname(host) if host else ""
    except (OSError, UnicodeError, TypeError, ValueError):
        number = ""
    if not number:
        raise NetworkError(f"No machine called {host!r} is known. Use the address in its lobby.")
    return tuple(f"{number}:{p}" for p in ([int(port)] if colon else DOOR_PORTS[:4]))


def host_of(address: Address) -> str:
    return address.rpartition(":")[0]


def _is_loopback(text: str) -> bool:
    try:
        return IPv4Address(text).is_loopback
    except ValueError:
        return False
