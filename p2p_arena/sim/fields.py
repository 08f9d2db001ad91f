"""A name for each word of a state, found by reflection on its C struct."""

from collections.abc import Iterator
from functools import cache
from typing import Any, Literal, NamedTuple

from p2p_arena.sim.core import ONE, ffi

Unit = Literal["fixed", "signed", "unsigned"]

# The build declares `Fixed` to cffi as `int`, which is what tells it from `int32_t`.
_UNITS: dict[str, Unit] = {"int": "fixed", "int32_t": "signed", "uint32_t": "unsigned"}


class Field(NamedTuple):
    path: str
    unit: Unit

    def read(self, word: int) -> int | float:
        """The value that an unsigned word stands for, with fixed point as a decimal."""
        if self.unit == "unsigned":
            return word
        signed = word - (word >> 31 << 32)
        return signed / ONE if self.unit == "fixed" else signed


def state_struct(core: str) -> str:
    return f"{core.title()}State"


@cache
def fields_of(struct: str) -> tuple[Field, ...]:
    """One field for each word, in memory order."""
    return tuple(_walk(ffi.typeof(struct), ""))


def _walk(ctype: Any, path: str) -> Iterator[Field]:
    if ctype.kind == "struct":
        for name, member in ctype.fields:
            yield from _walk(member.type, f"{path}.{name}" if path else name)
    elif ctype.kind == "array":
        for position in range(ctype.length):
            yield from _walk(ctype.item, f"{path}[{position}]")
    else:
        yield Field(path, _UNITS[ctype.cname])
