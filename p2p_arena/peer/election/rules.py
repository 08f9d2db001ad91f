"""Who should be the host. These are pure functions."""

from collections.abc import Iterable

from p2p_arena.party.values import PeerId
from p2p_arena.peer.handshake.client import StatusReply
from p2p_arena.peer.handshake.messages import Status
from p2p_arena.sim.core import Seconds

UNREACHED: Seconds = 1.0
"""A peer that others answer, and that nobody has reached for this long, is behind a firewall."""
SETTLE: Seconds = 0.1
"""Orphans wait for more than the first answer, or each would attach to a different one."""


def rank(status: Status) -> tuple[bool, bool, int, PeerId, int]:
    """The lowest is best: a sealing host, a fit one, the highest term number, the lowest ID."""
    return status.role != "host", status.unfit, -status.term_number, status.peer, status.run


def pick(
    own: Status | None, replies: Iterable[StatusReply], reached_at: Seconds, now: Seconds
) -> StatusReply | None:
    """The peer to attach to, or None to stay. A peer with no log has no status of its own."""
    others = [reply for reply in replies if reply.status.role != "guest"]
    if not others:
        return None
    best = min(others, key=lambda reply: rank(reply.status))
    answering_since = min(reply.since for reply in others)
    if best.status.role == "orphan" and now - answering_since < SETTLE:
        return None
    behind_firewall = now - max(reached_at, answering_since) > UNREACHED
    return best if own is None or behind_firewall or rank(best.status) < rank(own) else None
