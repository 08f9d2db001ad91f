"""What a majority is: over half of those who count, or half of them with their host."""

from collections.abc import Set

from p2p_arena.party.roster.types import Roster, Voters
from p2p_arena.party.values import PeerId


def is_majority(
    roster: Roster, together: Set[PeerId], gone: Set[PeerId], restarted: Set[PeerId] = frozenset()
) -> bool:
    """Whether these peers are a majority both before and after each uncommitted change.

    A peer that was `restarted` has forgotten what it acknowledged, so it cannot stand in for
    somebody who is missing. If it was the host, it is as good as gone.
    """
    return all(_outnumber(voters, together, gone, restarted) for voters in roster.all_voters)


def missing_voters(roster: Roster, together: Set[PeerId], gone: Set[PeerId]) -> set[PeerId]:
    return {peer for voters in roster.all_voters for peer in voters.peers} - together - gone


def _outnumber(
    voters: Voters, together: Set[PeerId], gone: Set[PeerId], restarted: Set[PeerId]
) -> bool:
    counted = set(voters.peers) - gone - (restarted & {voters.host})
    if counted <= together:
        return True
    votes = (counted & together) - restarted
    return 2 * len(votes) + (voters.host in votes) > len(counted)
