"""A desync that was repaired, as a replay records it."""

from typing import Literal

from msgspec import Struct

from p2p_arena.party.values import Count, PeerId


class Repair(Struct, frozen=True, order=True):
    """One peer fell out of step at this tick, was set right, and played on.

    A replay's hashes come from a world that the fault did not reach, so they do not show it.
    """

    tick: Count
    peer: PeerId
    name: str
    cause: Literal["corrupted", "wrong_log"]
