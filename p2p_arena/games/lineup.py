"""What a game with no seats is played with: a list of names, and a picture."""

import hashlib
import struct
import zlib
from collections import Counter
from functools import cached_property
from itertools import count
from typing import Annotated, TypeAlias

from msgspec import Meta, Struct
from msgspec.structs import replace

MIN_ENTRANTS = 2
MAX_ENTRANTS = 10_000
MAX_LIST_BYTES = 1_000_000
MAX_ENTRANT_NAME = 80
MAX_HEALTH = 99
MAX_PICTURE_SIDE = 256

_Side: TypeAlias = Annotated[int, Meta(ge=1, le=MAX_PICTURE_SIDE)]
_NO_CONTROLS = r"\A[^\x00-\x1f\x7f-\x9f]+\Z"


class PictureError(ValueError):
    """Bytes that are not the picture that they claim to be."""


class ListError(ValueError):
    """A list that is past a limit."""


class Entrant(Struct, frozen=True, array_like=True, omit_defaults=True):
    """One entry of a list. Somebody with three tickets has three."""

    name: Annotated[str, Meta(max_length=MAX_ENTRANT_NAME, pattern=_NO_CONTROLS)]
    health: Annotated[int, Meta(ge=1, le=MAX_HEALTH)] | None = None
    """Its own, if it is set apart from everyone's."""
    colour: Annotated[int, Meta(ge=0, lt=MAX_ENTRANTS)] | None = None
    """With none, it gets the first that is free."""

    @property
    def person(self) -> str:
        """Entries that differ only in letter case are one person's."""
        return self.name.lower()


Entrants: TypeAlias = Annotated[tuple[Entrant, ...], Meta(max_length=MAX_ENTRANTS)]


def check_size(entrants: Entrants) -> None:
    if len(entrants) > MAX_ENTRANTS:
        raise ListError(f"that makes {len(entrants):,} entries, and the limit is {MAX_ENTRANTS:,}")
    if sum(len(entrant.name.encode()) for entrant in entrants) > MAX_LIST_BYTES:
        raise ListError("the entries' names are over the limit of 1 MB in all")


class Picture(Struct, frozen=True):
    """Plain RGBA rows, deflated, so that no image decoder ever reads another peer's bytes."""

    width: _Side
    height: _Side
    deflated: Annotated[bytes, Meta(max_length=5 * MAX_PICTURE_SIDE**2)]

    @classmethod
    def of(cls, width: int, height: int, pixels: bytes) -> "Picture":
        return cls(width, height, zlib.compress(pixels, 9))

    def pixels(self) -> bytes:
        size, inflater = 4 * self.width * self.height, zlib.decompressobj()
        try:
            pixels = inflater.decompress(self.deflated, size + 1)
        except zlib.error:
            pixels = b""
        if len(pixels) != size or not inflater.eof:
            raise PictureError("the picture is damaged")
        return pixels

    def digest(self) -> list[int]:
        data = struct.pack("<II", self.width, self.height) + self.deflated
        return list(struct.unpack_from("<4I", hashlib.sha256(data).digest()))


class Lineup(Struct, frozen=True, dict=True):
    entrants: Entrants
    picture: Picture | None = None

    @cached_property
    def names(self) -> list[str]:
        return [entrant.name for entrant in self.entrants]

    @cached_property
    def people(self) -> list[int]:
        """For each entry, the position of its person's first."""
        first: dict[str, int] = {}
        return [first.setdefault(entrant.person, n) for n, entrant in enumerate(self.entrants)]

    @cached_property
    def tickets(self) -> dict[int, int]:
        """How many entries each person has, by the position of their first."""
        return Counter(self.people)

    @cached_property
    def healths(self) -> set[int | None]:
        return {entrant.health for entrant in self.entrants}

    @cached_property
    def colours(self) -> list[int]:
        """For each entry, its person's."""
        own = {first: self.entrants[first].colour for first in self.tickets}
        taken = set(own.values())
        free = (colour for colour in count() if colour not in taken)
        chosen = {first: next(free) if colour is None else colour for first, colour in own.items()}
        return [chosen[first] for first in self.people]

    def without(self, *entries: int) -> Entrants:
        """The list with no entry of those entries' people. The rest keep their colours."""
        gone = {self.people[entry] for entry in entries}
        rest = zip(self.entrants, self.people, self.colours, strict=True)
        return tuple(replace(one, colour=hue) for one, first, hue in rest if first not in gone)

    def stamp(self) -> dict[str, int | list[int]]:
        """How a config names it: the `ArenaLineup` of the core."""
        digest = self.picture.digest() if self.picture else [0] * 4
        return {"names": len(self.entrants), "picture_hash": digest}


SAMPLE_LINEUP = Lineup(tuple(map(Entrant, ["Amber", "Coral", "Indigo", "Jade", "Ruby"])))
