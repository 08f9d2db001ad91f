"""Reading a lobby's address as people type or paste it."""

import re
import socket
import unicodedata
from ipaddress import IPv4Address
from itertools import zip_longest

from p2p_arena.lan.addresses import DOOR_PORTS, PAGE_PORTS, NetworkError
from p2p_arena.party.text import plain
from p2p_arena.party.values import MAX_DOOR_ADDRESSES, Address

_ROUND_IT = " \"'“”‘’<>().,;"  # noqa: RUF001
_DRESSED = re.compile(r"(?:address:? |[a-z]+://)?([^/]*)(?:/.*)?")
_PARTS = re.compile(r"([^: ]+)(?:(?::| port | )([^:]*))?")
_NUMERIC = re.compile(r"(?:\d+|0x[0-9a-f]+)(?:\.(?:\d*|0x[0-9a-f]+))*")
_USE_THE_LOBBYS = "Use the address in its lobby."


def parse_address(text: str) -> tuple[Address, ...]:
    """Read `HOST[:PORT]`, or several with "or" between them, as a lobby lists them.

    With no port, or that of the downloads' page, it adds every port that a door may have.
    """
    tidy = plain(unicodedata.normalize("NFKC", text)).lower().replace("。", ".")
    parts = tidy.split(" or ")[:MAX_DOOR_ADDRESSES]
    by_rank = zip_longest(*(_doors(part, text) for part in parts))
    return tuple(door for rank in by_rank for door in rank if door)


def _doors(part: str, typed: str) -> list[Address]:
    bare = _DRESSED.fullmatch(part.strip(_ROUND_IT))
    # A number pad's point is a comma in many layouts.
    tight = re.sub(r" ?([.:]) ?", r"\1", bare[1].replace(",", ".")) if bare else ""
    if "::" in tight or tight.count(":") > 2:
        raise NetworkError(
            f"{typed!r} is an IPv6 address, and the game uses IPv4. {_USE_THE_LOBBYS}"
        )
    found = _PARTS.fullmatch(tight)
    port = found[2] if found else ""
    if not found or (port is not None and not _is_number(port, range(1, 2**16))):
        raise NetworkError(f"{typed!r} is not HOST or HOST:PORT, with a port from 1 to 65535.")
    ports = [int(port)] if port else []
    if not ports or ports[0] in PAGE_PORTS:
        ports += DOOR_PORTS
    machine = _machine(found[1])
    return [f"{machine}:{number}" for number in ports]


def _is_number(text: str, allowed: range) -> bool:
    return text.isdecimal() and len(text) < 6 and int(text) in allowed


def _machine(host: str) -> IPv4Address:
    if _NUMERIC.fullmatch(host):
        # The system would read 010 as 8, and make up a fourth number.
        numbers = host.split(".")
        if len(numbers) != 4 or not all(_is_number(number, range(256)) for number in numbers):
            raise NetworkError(
                f"{host!r} is not an address, which is four numbers from 0 to 255. A port comes "
                "after a colon."
            )
        address = IPv4Address(bytes(map(int, numbers)))
    else:
        try:
            address = IPv4Address(socket.gethostbyname(host))
        except (OSError, UnicodeError):
            raise NetworkError(f"No machine called {host!r} is known. {_USE_THE_LOBBYS}") from None
    if address.is_multicast or address.is_unspecified or address.is_reserved:
        raise NetworkError(f"{address} is not the address of one machine. {_USE_THE_LOBBYS}")
    return address
