"""What a replay's first and last chunks hold in format 1. These types never change.

They share their field names with the lobby's types, and are converted by name. A field that the
lobby gains is therefore left out of replays, until a new format has a type that names it.
"""

from typing import Any

from msgspec import Struct, msgpack

from p2p_arena.party.decoding import convert
from p2p_arena.party.model import Match, Result


class _Seat(Struct):
    key: str
    name: str
    owner: str | None
    slot: int
    team: int


class _Entrant(Struct, array_like=True):
    name: str
    health: int | None = None


class _Picture(Struct):
    width: int
    height: int
    deflated: bytes


class _Lineup(Struct):
    entrants: list[_Entrant]
    picture: _Picture | None = None


class _Header(Struct):
    id: str
    number: int
    game: str
    settings: dict[str, bool | int | str]
    config: dict[str, Any]
    seed: int
    date: int
    seats: list[_Seat]
    stand_ins: list[int] = []
    paused_by: str | None = None
    ended: bool = False
    lineup: _Lineup | None = None
    reset: bool = False
    unseated: list[str] = []
    taken_over_at: int | None = None


class _Placing(Struct):
    place: int
    score: int
    figures: dict[str, int]


class _Finisher(Struct):
    key: str
    name: str
    placing: _Placing


class _Footer(Struct):
    match_id: str
    game: str
    date: int
    tick: int
    hash: int
    finishers: list[_Finisher]


def write_header(match: Match) -> bytes:
    return msgpack.encode(convert(match, _Header))


def read_header(payload: bytes) -> Match:
    return convert(msgpack.decode(payload, type=_Header), Match)


def write_footer(result: Result) -> bytes:
    return msgpack.encode(convert(result, _Footer))


def read_footer(payload: bytes) -> Result:
    return convert(msgpack.decode(payload, type=_Footer), Result)
