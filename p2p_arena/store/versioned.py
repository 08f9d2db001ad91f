"""Reading a JSON file that carries its format's version."""

from pathlib import Path
from typing import TypeVar

import msgspec
from msgspec import Struct

from p2p_arena.party.decoding import UNDECODABLE

NEWER = "it is from a newer version of P2P Arena"


class Versioned(Struct, frozen=True):
    version: int


class DamageError(ValueError):
    """A file that is not of its format."""


Stored = TypeVar("Stored", bound=Versioned)


def read_versioned(path: Path, kind: type[Stored], known_version: int) -> Stored | None:
    """None for a file from a newer version, which must be left as it is."""
    # Some editors add a byte order mark.
    data = path.read_bytes().removeprefix(b"\xef\xbb\xbf")
    try:
        if msgspec.json.decode(data, type=Versioned).version > known_version:
            return None
        return msgspec.json.decode(data, type=kind)
    except UNDECODABLE as error:
        raise DamageError(str(error)) from None
