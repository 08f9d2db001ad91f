"""A replay read from its bytes, and checked by playing it."""

import struct
from array import array
from dataclasses import dataclass, field
from typing import NamedTuple

from msgspec.structs import replace

from p2p_arena.games.game import AnyGame
from p2p_arena.games.settings import Chosen
from p2p_arena.party.decoding import UNDECODABLE
from p2p_arena.party.match.results import opening_world, result_of
from p2p_arena.party.match.types import Match, Result
from p2p_arena.replay.chunks import FORMAT_VERSION, Kind, ReplayError, unframe, version_of
from p2p_arena.replay.recorder import TICKS_HEAD
from p2p_arena.replay.repairs import Repair
from p2p_arena.replay.stored import read_defaults, read_footer, read_header, read_note
from p2p_arena.sim.core import Tick
from p2p_arena.sim.tape import Tape, TapeError
from p2p_arena.sim.world import ConfigError, World


@dataclass(frozen=True)
class Replay:
    match: Match
    game: AnyGame
    opening: World
    tape: Tape
    hashes: dict[Tick, int]
    """The recording peer's, once a second and at the end."""
    result: Result | None
    """None if the file is cut, or the peer left before the end."""
    repairs: tuple[Repair, ...] = ()
    """Those that the recording peer knew of."""
    defaults: Chosen = field(default_factory=dict)
    """The recording build's, for the settings that leave no trace in the config."""
    format_version: int = FORMAT_VERSION

    @property
    def rules_title(self) -> str:
        return f"{self.game.title} (rules version {self.match.rules_version})"

    def describe_input(self, word: int) -> str:
        return self.game.describe_input(word, self.match.rules_version)


class Mismatch(NamedTuple):
    tick: Tick
    recorded: int
    played: int


def read_replay(data: bytes) -> Replay:
    try:
        return _read(data)
    except ConfigError as error:
        raise ReplayError(str(error)) from None
    except (*UNDECODABLE, TapeError, struct.error) as error:
        raise ReplayError(f"it is damaged: {error}") from None


def _read(data: bytes) -> Replay:
    chunks = unframe(data)
    kind, payload = next(chunks, (None, b""))
    if kind != Kind.HEADER:
        raise ReplayError("it ends before the match begins")
    version = version_of(data)
    match, defaults = read_header(payload, version), read_defaults(payload, version)
    game, opening = opening_world(match)
    tape = Tape(opening.seats)
    hashes = {}
    repairs = []
    result = None
    for kind, payload in chunks:
        if result or kind == Kind.HEADER:
            raise ReplayError("it is damaged: its chunks are out of order")
        if kind == Kind.NOTE:
            repairs.append(read_note(payload))
        elif kind == Kind.RESULT:
            result = read_footer(payload, version)
            if not result.fits(match):
                raise ReplayError("it is damaged: its result is not of its match")
        else:
            count, hashed = TICKS_HEAD.unpack_from(payload)
            tape.unpack(count, payload[TICKS_HEAD.size :])
            hashes[tape.ticks] = hashed
    if result and result.finishers and match.seats:
        # A latecomer may have taken a bot's seat since the header was written.
        seats = zip(match.seats, result.finishers, strict=True)
        named = (
            s if s.owner or s.key == one.key else replace(s, key=one.key, name=one.name)
            for s, one in seats
        )
        match = replace(match, seats=tuple(named))
    return Replay(match, game, opening, tape, hashes, result, tuple(repairs), defaults, version)


def every_hash(replay: Replay) -> "array[int]":
    """By tick, as this build plays it."""
    hashes, last = array("I", [replay.opening.hash()]), replay.tape.ticks
    replay.opening.copy().run(replay.tape.rows(0, last), last, hashes)
    return hashes


def wrong_result(replay: Replay, last: World) -> Result | None:
    """The result that its last world gives, if the stored one is another."""
    stored = replay.result
    if stored is None or not stored.finishers:
        return None
    played = result_of(replay.match, replay.game, last)
    played = played if last.over else replace(played, finishers=())
    return None if (stored.tick, stored.finishers) == (played.tick, played.finishers) else played


def verify(replay: Replay) -> World | Mismatch:
    """Play it through. Gives the last world, or the first recorded hash that does not come out."""
    world = replay.opening.copy()
    for tick, recorded in replay.hashes.items():
        world.play(replay.tape, tick)
        if world.hash() != recorded:
            return Mismatch(tick, recorded, world.hash())
    if replay.result and replay.result.hash != world.hash():
        return Mismatch(world.tick, replay.result.hash, world.hash())
    return world
