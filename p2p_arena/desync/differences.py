"""Where two worlds, or two configs, differ."""

from collections.abc import Iterator
from itertools import zip_longest
from typing import Any, NamedTuple

from p2p_arena.sim.world import World


class Difference(NamedTuple):
    path: str
    first: Any
    second: Any


def shown(value: object) -> str:
    """Five places tell any two fixed-point values apart."""
    return f"{value:.5f}" if isinstance(value, float) else str(value)


def between_worlds(first: World, second: World) -> list[Difference]:
    theirs = second.values()
    return [
        Difference(path, value, theirs[path])
        for path, value in first.values().items()
        if value != theirs[path]
    ]


def between_values(first: Any, second: Any, path: str = "") -> Iterator[Difference]:
    """In nested dicts and lists. What one side lacks is None."""
    if isinstance(first, dict) and isinstance(second, dict):
        for key in first | second:
            yield from between_values(first.get(key), second.get(key), f"{path}.{key}".lstrip("."))
    elif isinstance(first, list) and isinstance(second, list):
        for position, pair in enumerate(zip_longest(first, second)):
            yield from between_values(*pair, f"{path}[{position}]")
    elif first != second:
        yield Difference(path, first, second)


def world_from(opening: World, state: bytes) -> World | None:
    """None for a state of another size than that version of the rules gives it."""
    if len(state) != len(opening.save()):
        return None
    world = opening.copy()
    world.restore(state)
    return world


def with_field_of(world: World, other: World, path: str) -> World:
    """A copy of the world in which that one field has the other's value."""
    start = 4 * [field.path for field in world.fields].index(path)
    state = bytearray(world.save())
    state[start : start + 4] = other.save()[start : start + 4]
    mixed = world.copy()
    mixed.restore(bytes(state))
    return mixed
