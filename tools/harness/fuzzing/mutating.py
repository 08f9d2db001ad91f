"""A mutator that knows MessagePack."""

from contextlib import suppress
from random import Random
from typing import Any

from msgspec import DecodeError, msgpack

ODD_VALUES: list[object] = [
    *[0, 1, -1, 2, 7, 8, 9, 255, 2**16, 2**31 - 1, -(2**31), 2**32, 2**53, 2**64 - 1],
    *[None, True, 0.5, "", "pong", "tanks", "roulette", "\x1b" * 300, b"", b"\xff" * 40, [], {}],
]
UNREADABLE = (DecodeError, UnicodeDecodeError, RecursionError, TypeError, ValueError, OverflowError)


def mutate(data: bytes, random: Random) -> bytes:
    """One value changed, if the bytes are MessagePack, and else a few bytes."""
    if random.random() < 0.85:
        with suppress(*UNREADABLE):
            return msgpack.encode(_mutate_value(msgpack.decode(data), random))
    return _mutate_bytes(data, random)


def _mutate_bytes(data: bytes, random: Random) -> bytes:
    at = random.randint(0, len(data))
    start = random.randint(0, len(data))
    piece = random.choice([b"", random.randbytes(random.randint(1, 3)), data[start : start + 20]])
    return data[:at] + piece + data[at + random.choice([0, len(piece), 1, 9]) :]


def _mutate_value(value: Any, random: Random) -> object:
    if isinstance(value, list | dict) and value and random.random() < 0.93:
        key = random.choice(list(value) if isinstance(value, dict) else range(len(value)))
        roll = random.random()
        if roll < 0.04:
            del value[key]
        elif roll < 0.08 and isinstance(value, list):
            value.insert(key, value[key])
        else:
            value[key] = _mutate_value(value[key], random)
        return value
    if isinstance(value, bytes) and random.random() < 0.9:
        return mutate(value, random)
    if type(value) is int and random.random() < 0.6:
        return random.choice(
            [value + 1, value - 1, value * 2, -value, value ^ 1 << random.randrange(31)]
        )
    return random.choice(ODD_VALUES)


def list_in(data: bytes) -> list[Any]:
    with suppress(*UNREADABLE):
        if isinstance(found := msgpack.decode(data), list):
            return found
    return []
