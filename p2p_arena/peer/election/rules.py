"""Who should be the host. These are pure functions."""

from collections.abc import Iterable

from p2p_arena.lockstep.window import allowing_for
from p2p_arena.party.values import PeerId
from p2p_arena.peer.handshake.client import StatusReply
from p2p_arena.peer.handshake.messages import Status
from p2p_arena.sim.core import Seconds

UNREACHED: Seconds = 1.0
"""A peer that others answer, and that nobody has reached for this long, is behind a firewall."""
SETTLE: Seconds = 0.1
"""Orphans wait for more than the first answer, or each would attach to a different one."""


def rank(status: Status) -> tuple[bool, bool, bool, int, PeerId, int]:
    """The lowest is best: a host, a fit one, an heir, the highest term number, the lowest ID."""
    not_host, not_heir = status.role != "host", not status.is_heir
    return not_host, status.unfit, not_heir, -status.term_number, status.peer, status.run


def pick(
    own: Status | None,
    replies: Iterable[StatusReply],
    heir: PeerId | None,
    reached_at: Seconds,
    round_trip: Seconds,
    now: Seconds,
) -> StatusReply | None:
    """The peer to attach to, or None to stay. A peer with no log has no status of its own."""
    others = [reply for reply in replies if reply.status.role != "guest"]
    following = heir is not None and not (own and own.is_heir)
    if following:
        others = [each for each in others if each.status.role == "host" or each.status.peer == heir]
    if not others:
        return None
    best = min(others, key=lambda reply: rank(reply.status))
    if following:
        return best
    answering_since = min(reply.since for reply in others)
    if best.status.role == "orphan" and now - answering_since < SETTLE:
        return None
    unreached_for = now - max(reached_at, answering_since)
    behind_firewall = heir is None and unreached_for > allowing_for(round_trip, UNREACHED)
    return best if own is None or behind_firewall or rank(best.status) < rank(own) else None
