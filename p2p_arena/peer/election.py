"""Who should be the host, and whether it may seal. Nothing here has any state."""

from collections.abc import Collection, Iterable

from p2p_arena.party.model import Party, PeerId
from p2p_arena.peer.door_messages import Status
from p2p_arena.peer.scout import Sighting
from p2p_arena.sim.core import Seconds

SILENCE: Seconds = 2.0
"""After this, a host no longer counts a guest's vote, and a guest gives up on its host."""
UNREACHED: Seconds = 1.0
DEAD_DOOR: Seconds = 0.6
"""A host whose link has closed, and whose door then says nothing for this long, is gone."""
SETTLE: Seconds = 0.1
"""Orphans wait for more than the first answer, or each would attach to a different one."""


def rank(status: Status) -> tuple[bool, bool, int, PeerId]:
    """The lowest is best: sealing first, then the highest term number, then the lowest ID."""
    return status.role != "host", status.unfit, -status.term_number, status.peer


def pick(
    own: Status | None, sightings: Iterable[Sighting], reached_at: Seconds, now: Seconds
) -> Sighting | None:
    """The peer to attach to, or None to stay. A peer with no log has no status of its own."""
    others = [sighting for sighting in sightings if sighting.status.role != "guest"]
    if not others:
        return None
    best = min(others, key=lambda sighting: rank(sighting.status))
    answering_since = min(sighting.since for sighting in others)
    if best.status.role == "orphan" and now - answering_since < SETTLE:
        return None
    behind_firewall = now - max(reached_at, answering_since) > UNREACHED
    return best if own is None or behind_firewall or rank(best.status) < rank(own) else None


def voters(party: Party, gone: Collection[PeerId]) -> set[PeerId]:
    return {member.id for member in party.present if member.id not in gone}


def is_majority(party: Party, together: set[PeerId], gone: Collection[PeerId]) -> bool:
    """Over half of those who count, or half of them including the last entry's host."""
    counted = voters(party, gone)
    votes = together & counted
    if 2 * len(votes) == len(counted):
        return not counted or party.term.host in votes
    return 2 * len(votes) > len(counted)
