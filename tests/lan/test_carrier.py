"""Adapters that keep their address when they are disconnected. Nothing is sent to any of them."""

import ctypes
import importlib.util
import socket
import struct
from pathlib import Path
from types import SimpleNamespace

import ifaddr
import pytest

from p2p_arena.lan import adapters, carrier
from p2p_arena.lan.addresses import is_own, lan_addresses

pytestmark = pytest.mark.linux

UP, DOWN, DORMANT, LOWER_LAYER_DOWN = 1, 2, 5, 7
WIFI, CABLE = "192.0.2.7", "169.254.9.9"
ADAPTER_BYTES = 448


class Windows:
    """`GetAdaptersAddresses`, which writes its table at the offsets of 64-bit Windows.

    Like the real one, it lists an address whatever its adapter's `OperStatus`, and asks for a
    larger buffer when the table does not fit.
    """

    def __init__(self):
        self.status = {"127.0.0.1": UP, CABLE: DOWN, WIFI: UP}
        self._kept = []

    def _stored(self, data):
        self._kept.append(ctypes.create_string_buffer(data))
        return ctypes.addressof(self._kept[-1])

    def _unicast(self, address, status):
        sockaddr = self._stored(struct.pack("<HH4s8x", 2, 0, socket.inet_aton(address)))
        preferred, deprecated = 4, 3
        state = preferred if status == UP else deprecated
        return self._stored(
            struct.pack("<IIQQi4x6IB7x", 64, 0, 0, sockaddr, 16, 3, 3, state, *[0] * 3, 24)
        )

    def get_adapters_addresses(self, family, flags, reserved, table, size):
        table, size = getattr(table, "_obj", table), size._obj
        if size.value < (needed := ADAPTER_BYTES * len(self.status)):
            size.value = needed
            return 111
        for index, (address, status) in enumerate(self.status.items(), 1):
            at = (index - 1) * ADAPTER_BYTES
            after = ctypes.addressof(table) + at + ADAPTER_BYTES if index < len(self.status) else 0
            name = self._stored(b"{%08X-0000-4000-8000-000000000000}" % index)
            title = self._stored(f"Adapter {index}\0".encode("utf-32-le"))
            unicast = self._unicast(address, status)
            struct.pack_into("<IIQQQ", table, at, ADAPTER_BYTES, index, after, name, unicast)
            struct.pack_into("<QQ", table, at + 64, title, title)
            struct.pack_into("<III", table, at + 96, 1500, 71, status)
        return 0


@pytest.fixture
def iphlpapi(monkeypatch):
    """ifaddr's own code for Windows reads the fake too."""
    from ctypes import wintypes

    fake = Windows()
    library = SimpleNamespace(GetAdaptersAddresses=fake.get_adapters_addresses)
    windll = SimpleNamespace(iphlpapi=library, LoadLibrary=lambda _: library)
    monkeypatch.setattr(ctypes, "windll", windll, raising=False)
    for name in ("ULONG", "DWORD"):
        monkeypatch.setattr(wintypes, name, ctypes.c_uint32)
    source = Path(ifaddr.__file__).with_name("_win32.py")
    spec = importlib.util.spec_from_file_location("ifaddr_on_windows", source)
    spec.loader.exec_module(on_windows := importlib.util.module_from_spec(spec))
    monkeypatch.setattr(ifaddr, "get_adapters", on_windows.get_adapters)
    monkeypatch.setattr(adapters, "_default_adapter", lambda: None)
    monkeypatch.setattr(carrier, "sys", SimpleNamespace(platform="win32"))
    return fake


@pytest.mark.parametrize("status", [DOWN, DORMANT, LOWER_LAYER_DOWN])
def test_windows_laptop_that_loses_its_wifi_no_longer_has_that_address(iphlpapi, status):
    """`is_own` is what tells a link that was cut at this end from a peer that has died."""
    assert (lan_addresses(), is_own(WIFI)) == ((WIFI,), True)
    iphlpapi.status[WIFI] = status
    assert WIFI in [ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips]
    assert (lan_addresses(), is_own(WIFI), is_own("127.0.0.1")) == ((), False, True)
    iphlpapi.status[WIFI] = UP
    assert is_own(WIFI)


def test_windows_laptop_with_more_adapters_than_the_first_buffer_holds(iphlpapi):
    iphlpapi.status = {f"203.0.113.{number}": DOWN for number in range(1, 60)} | {WIFI: UP}
    assert lan_addresses() == (WIFI,)
