"""This machine's IPv4 addresses, with the one that a friend is likeliest to reach first."""

import re
import subprocess
import sys
import time
from contextlib import suppress
from functools import lru_cache
from ipaddress import IPv4Address
from pathlib import Path

import ifaddr

from p2p_arena.lan import carrier

# Linux and macOS have short names. Windows has descriptions, and names such as "vEthernet (WSL)".
_VIRTUAL = re.compile(
    r"^(docker|podman|cni|lx[cd]|br-|bridge|veth|vi?rbr|vmnet|vnic|vbox|u?tun|tap|wg|ppp|ipsec|zt)"
    r"|virtual|hyper-v|vmware|vpn|tunnel|wintun|wireguard|nordlynx|tailscale|zerotier|hamachi"
    r"|anyconnect|pangp|fortinet|npcap",
    re.IGNORECASE,
)
_ANYWHERE = IPv4Address("192.0.2.1")
"""No network has it, so its route is the default one. Nothing is sent to it."""
_ROUTE_SECONDS = 30


def local_addresses() -> list[IPv4Address]:
    """Those of disconnected adapters too."""
    return ranked(list(ifaddr.get_adapters()), _default_adapter())


def connected_addresses() -> list[IPv4Address]:
    adapters = list(ifaddr.get_adapters())
    down = carrier.disconnected(adapter.name for adapter in adapters)
    return ranked([each for each in adapters if each.name not in down], _default_adapter())


def ranked(adapters: list[ifaddr.Adapter], default: str | int | None) -> list[IPv4Address]:
    """`default` is the name or the index of the adapter that has the default route."""
    ranks = {
        IPv4Address(ip.ip): (
            bool(_VIRTUAL.search(adapter.nice_name) or _VIRTUAL.search(ip.nice_name)),
            IPv4Address(ip.ip).is_link_local,
            default is None or default not in (adapter.name, adapter.index),
        )
        for adapter in adapters
        for ip in adapter.ips
        if isinstance(ip.ip, str)
    }
    return sorted(ranks, key=ranks.__getitem__)


def _default_adapter() -> str | int | None:
    with suppress(OSError, subprocess.SubprocessError):
        if sys.platform == "win32":
            import ctypes

            index, target = ctypes.c_ulong(), int.from_bytes(_ANYWHERE.packed, "little")
            failed = ctypes.windll.iphlpapi.GetBestInterface(target, ctypes.byref(index))
            return None if failed else index.value
        if sys.platform == "darwin":
            return _default_on_macos(int(time.monotonic() / _ROUTE_SECONDS))
        routes = [line.split() for line in Path("/proc/net/route").read_text().splitlines()[1:]]
        defaults = [(int(route[6]), route[0]) for route in routes if not int(route[7], 16)]
        return min(defaults)[1] if defaults else None
    return None


@lru_cache(maxsize=1)
def _default_on_macos(period: int) -> str | None:
    """It takes a process, so it is asked once in each period."""
    command = ["/sbin/route", "-n", "get", "default"]
    answer = subprocess.run(command, capture_output=True, text=True, timeout=2).stdout
    return found[1] if (found := re.search(r"interface: (\S+)", answer)) else None
