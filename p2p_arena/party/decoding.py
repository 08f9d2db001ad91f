"""Decoding what comes from the network or from a file."""

from typing import TypeVar

import msgspec

UNDECODABLE = (msgspec.DecodeError, UnicodeDecodeError, RecursionError)
"""msgspec lets the last two through, for bad text and for endless nesting."""

Converted = TypeVar("Converted")


def convert(value: object, kind: type[Converted]) -> Converted:
    """Copy a value into another type by field name, checking that type's limits."""
    return msgspec.convert(value, kind, from_attributes=True)
