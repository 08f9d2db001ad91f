"""Which adapters have lost their cable or their Wi-Fi. ifaddr lists their addresses all the same.

psutil could say, but it keeps the GIL while it waits for each driver, which would stall a match.
"""

import ctypes
import socket
import struct
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress

_TRIES = 3
_ERROR_BUFFER_OVERFLOW = 111
_SKIP_EVERY_ADDRESS = 0x0F
_OPER_STATUS_UP = 1
_SIOCGIFFLAGS = 0x8913
_IFF_RUNNING = 0x40


class _WindowsAdapter(ctypes.Structure):
    """The start of `IP_ADAPTER_ADDRESSES`."""

    _fields_ = (
        ("length_and_index", ctypes.c_uint32 * 2),
        ("next", ctypes.c_void_p),
        ("name", ctypes.c_char_p),
        ("address_lists_and_texts", ctypes.c_void_p * 7),
        ("physical_address", ctypes.c_uint8 * 8),
        ("its_length_flags_mtu_and_type", ctypes.c_uint32 * 4),
        ("oper_status", ctypes.c_uint32),
    )


def disconnected(names: Iterable[str]) -> set[str]:
    """The names are ifaddr's. An adapter of which the system says nothing counts as connected.

    macOS takes the address away by itself.
    """
    with suppress(OSError):
        if sys.platform == "win32":
            return set(_down_on_windows())
        if sys.platform == "linux":
            return {name for name in names if not _flags_on_linux(name) & _IFF_RUNNING}
    return set()


def _down_on_windows() -> Iterator[str]:
    ask = ctypes.windll.iphlpapi.GetAdaptersAddresses  # type: ignore[attr-defined, unused-ignore]
    size = ctypes.c_uint32(16 * 1024)
    for _ in range(_TRIES):
        table = ctypes.create_string_buffer(size.value)
        failure = ask(socket.AF_INET, _SKIP_EVERY_ADDRESS, None, table, ctypes.byref(size))
        if failure != _ERROR_BUFFER_OVERFLOW:
            break
    at = None if failure else ctypes.addressof(table)
    while at:
        adapter = _WindowsAdapter.from_address(at)
        if adapter.oper_status != _OPER_STATUS_UP:
            yield adapter.name.decode()
        at = adapter.next


def _flags_on_linux(name: str) -> int:
    import fcntl

    with socket.socket(type=socket.SOCK_DGRAM) as asking:
        answer = fcntl.ioctl(asking, _SIOCGIFFLAGS, struct.pack("40s", name.encode()))
    return int(struct.unpack_from("H", answer, 16)[0])
