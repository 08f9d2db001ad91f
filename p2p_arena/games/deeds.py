"""What players do in a match, in words that every game shares. Highlights and awards read these."""

from collections.abc import Iterable, Mapping
from enum import Enum, auto
from typing import NamedTuple

from p2p_arena.sim.core import Tick
from p2p_arena.sim.world import Event


class Act(Enum):
    """What one of a game's events says that its `seat` did."""

    SHOT = auto()
    HIT = auto()
    """It damaged `other_seat`, or a target."""
    HURT = auto()
    """It was damaged by `other_seat`. As a deed, that is the other's `HIT`."""
    KILL = auto()
    GOAL = auto()
    RETURN = auto()
    PICKUP = auto()
    RICOCHET = auto()
    BREAK = auto()
    BUMP = auto()


class Deed(NamedTuple):
    """A seat's act on another. Either is negative for nobody."""

    tick: Tick
    act: Act
    seat: int
    other_seat: int


def deeds_in(events: Iterable[Event], acts: Mapping[int, tuple[Act, ...]]) -> list[Deed]:
    return [
        Deed(event.tick, Act.HIT, event.other_seat, event.seat)
        if act is Act.HURT
        else Deed(event.tick, act, event.seat, event.other_seat)
        for event in events
        for act in acts.get(event.kind, ())
    ]
