"""Which words of today's struct make up the state under each version of a game's rules.

A released version has a list of its fields in `released/`, which is never edited. Its matches hash,
save and report those fields in that order, wherever they now lie. So a struct can grow anywhere,
and old replays keep their hashes. A version with no list yet uses the whole struct.
"""

from dataclasses import dataclass
from functools import cache, cached_property
from importlib.resources import files
from itertools import groupby
from typing import Any

from p2p_arena.sim.core import ffi, lib
from p2p_arena.sim.fields import Field, fields_of, state_struct


@dataclass(frozen=True)
class Layout:
    """The fields of one version's state, and each one's position among the struct's words."""

    core: str
    fields: tuple[Field, ...]
    positions: tuple[int, ...]

    @cached_property
    def spans(self) -> list[range]:
        """The positions as consecutive runs. Empty if they are the whole struct, in order."""
        if self.fields == fields_of(state_struct(self.core)):
            return []
        runs = groupby(enumerate(self.positions), lambda pair: pair[1] - pair[0])
        return [range(run[0][1], run[-1][1] + 1) for run in (list(run) for _, run in runs)]

    @cached_property
    def pointer_type(self) -> Any:
        return ffi.typeof(f"{state_struct(self.core)} *")

    @cached_property
    def game(self) -> Any:
        """The core's `ArenaGame`, set to hash these fields."""
        game = ffi.new("ArenaGame *", getattr(lib, f"arena_{self.core}"))
        game.spans, game.span_count = self._c_spans, len(self.spans)
        return game

    @cached_property
    def _c_spans(self) -> Any:
        """Kept here, since cffi frees what only C points to."""
        return ffi.new("ArenaSpan[]", [(span.start, len(span)) for span in self.spans])


def released_paths(core: str, rules_version: int) -> list[str] | None:
    """None for a version that has not been released."""
    file = files("p2p_arena.sim") / "released" / f"{core}-v{rules_version}.txt"
    return file.read_text(encoding="ascii").split() if file.is_file() else None


@cache
def layout_of(core: str, rules_version: int) -> Layout:
    struct = fields_of(state_struct(core))
    position_of = {field.path: position for position, field in enumerate(struct)}
    paths = released_paths(core, rules_version) or position_of
    positions = tuple(position_of[path] for path in paths)
    return Layout(core, tuple(struct[position] for position in positions), positions)
