"""Where two worlds, or two configs, differ."""

from collections.abc import Iterator, Mapping
from itertools import zip_longest
from typing import Any, NamedTuple

from p2p_arena.sim.fields import Field
from p2p_arena.sim.world import World


class Difference(NamedTuple):
    path: str
    first: Any
    second: Any


def shown(value: object) -> str:
    """Five places tell any two fixed-point values apart."""
    return f"{value:.5f}" if isinstance(value, float) else str(value)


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


def world_from(opening: World, words: Mapping[Field, int]) -> World | None:
    """With those of the fields that this build has. None for no fields at all."""
    placed = zip(opening.fields, opening.layout.positions, strict=True)
    own = {position: words[field] for field, position in placed if field in words}
    return opening.with_words(own) if own else None


def with_field_of(world: World, other: World, path: str) -> World:
    """A copy of the world in which that one field has the other's value."""
    placed = zip(world.fields, world.layout.positions, strict=True)
    return world.with_words({at: other.word(at) for field, at in placed if field.path == path})
