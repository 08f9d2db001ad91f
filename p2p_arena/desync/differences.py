"""Where two worlds, or two configs, differ."""

from collections.abc import Iterator
from itertools import zip_longest
from typing import Any, NamedTuple

from p2p_arena.sim.world import World


class Difference(NamedTuple):
    path: str
    first: Any
    second: Any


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
    """None for the state of a build whose struct is another size."""
    if len(state) != len(opening.snapshot()):
        return None
    world = opening.copy()
    world.restore(state)
    return world
