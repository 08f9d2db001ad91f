"""What a game with no seats is played with: a list of names, and a picture."""

import hashlib
import struct
import zlib
from typing import Annotated, TypeAlias

from msgspec import Meta, Struct

MIN_ENTRANTS = 2
MAX_ENTRANTS = 200
MAX_ENTRANT_NAME = 80
MAX_HEALTH = 99
MAX_PICTURE_SIDE = 256

_Side: TypeAlias = Annotated[int, Meta(ge=1, le=MAX_PICTURE_SIDE)]
_NO_CONTROLS = r"\A[^\x00-\x1f\x7f-\x9f]+\Z"


class PictureError(ValueError):
    """Bytes that are not the picture that they claim to be."""


class Entrant(Struct, frozen=True, array_like=True):
    name: Annotated[str, Meta(max_length=MAX_ENTRANT_NAME, pattern=_NO_CONTROLS)]
    health: Annotated[int, Meta(ge=1, le=MAX_HEALTH)] | None = None
    """Its own, if it is set apart from everyone's."""


Entrants: TypeAlias = Annotated[tuple[Entrant, ...], Meta(max_length=MAX_ENTRANTS)]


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


class Lineup(Struct, frozen=True):
    entrants: Entrants
    picture: Picture | None = None

    @property
    def names(self) -> list[str]:
        return [entrant.name for entrant in self.entrants]

    def stamp(self) -> dict[str, int | list[int]]:
        """How a config names it: the `ArenaLineup` of the core."""
        digest = self.picture.digest() if self.picture else [0] * 4
        return {"names": len(self.entrants), "picture_hash": digest}


SAMPLE_LINEUP = Lineup(tuple(map(Entrant, ["Amber", "Coral", "Indigo", "Jade", "Ruby"])))
