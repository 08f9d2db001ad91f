"""Two logs that have parted over a committed result, which neither may give up.

It takes a wrong judgement that a host is gone, or the loss of every peer that held the result.
"""

from random import Random

from p2p_arena.lockstep.messages import Split
from p2p_arena.party.state import Party
from p2p_arena.party.values import PeerId
from p2p_arena.peer.api.events import Notice
from p2p_arena.peer.context import Context
from p2p_arena.peer.credentials.lobby_id import new_lobby_id
from p2p_arena.sim.core import Seconds

NEWS_FOR: Seconds = 5.0
_CAUSE = "The party has split in two, as one side has a result that the other lacks."


def judge_split(context: Context, other: PeerId, theirs: Party, result: int) -> tuple[Split, Split]:
    """What this peer's side is told, and the other's. `theirs` is the newer log's party."""
    there = {*theirs.roster.voters.peers, other} - {context.me}
    here = {*context.party.roster.voters.peers, context.me} - there
    moves = len(here) <= len(there)
    return Split(result, other, moves), Split(result, context.me, not moves)


def recent_split(context: Context, now: Seconds) -> Split | None:
    """To pass on to its own side, which a peer may have left in order to meet the other."""
    match context.last_split:
        case split, at if not split.moves and now - at < NEWS_FOR:
            return split
    return None


def id_after(context: Context, split: Split) -> str:
    """Every peer of the smaller side derives the same ID, as an ID is never sent."""
    return new_lobby_id(Random(context.key.sign(b"split", split.result.to_bytes(4))))


def split_notice(split: Split, lobby_id: str) -> Notice:
    if split.moves:
        return Notice(f"{_CAUSE} Your side goes on under the new ID {lobby_id}.")
    return Notice(f"{_CAUSE} Your side keeps its ID.")
