"""The fold of a draw, from its Start to its place among the party's past ones.

Every peer logs the hash of some random bytes, and the bytes only once all hashes are committed. So
nobody can choose theirs knowing the others', and a draw whose bytes were seen is never forgotten.
"""

from msgspec.structs import replace

from p2p_arena.games.lineup import Lineup
from p2p_arena.games.settings import Settings, options_of
from p2p_arena.party.draw.seed import hash_of
from p2p_arena.party.entries import Abandoned, CallWord, DrawOpened, Pledge, Reveal
from p2p_arena.party.model import (
    MAX_PEERS,
    Draw,
    Match,
    Member,
    Party,
    PastDraw,
    PeerId,
    Proof,
    Result,
    Share,
)
from p2p_arena.party.playable import PLAYABLE
from p2p_arena.party.seating import next_lineup

DRAWS_KEPT = 1000
WINNERS_KEPT = 5


def opened(party: Party, entry: DrawOpened) -> Party:
    draw = Draw(entry.id, entry.date, next_lineup(party).entrants)
    return replace(party, draw=draw, plan=replace(party.plan, start_with=0))


def awaited_peers(party: Party, draw: Draw) -> list[Member]:
    """Those whose hashes it still takes. The host is never barred, so some hash always comes."""
    welcome = (m for m in party.present if m.id not in draw.barred or m.id == party.term.host)
    return [member for member in welcome if not draw.share_of(member.id)]


def missing_bytes(draw: Draw) -> list[Share]:
    return [share for share in draw.shares if draw.stage == "bytes" and share.secret is None]


def contributed(party: Party, peer: PeerId, entry: Pledge | CallWord | Reveal) -> Party:
    if not (draw := party.draw) or draw.id != entry.draw:
        return party
    own, member = draw.share_of(peer), party.member(peer)
    match entry, draw.stage:
        case Pledge(_, hashed), "hashes" if member and member in awaited_peers(party, draw):
            shares = (*draw.shares, Share(peer, member.name, hashed))
            draw = replace(draw, shares=shares[:MAX_PEERS])
        case CallWord(_, word), "word" if own:
            draw = replace(draw, stage="bytes", word=word)
        case Reveal(_, secret), "bytes" if own and own.hash == hash_of(secret):
            shares = tuple(replace(own, secret=secret) if s is own else s for s in draw.shares)
            draw = replace(draw, shares=shares)
    return replace(party, draw=draw)


def hashes_closed(party: Party) -> Party:
    if not (draw := party.draw) or draw.stage != "hashes":
        return party
    left_out = tuple(member.name for member in party.present if not draw.share_of(member.id))
    return replace(party, draw=replace(draw, stage="closed", left_out=left_out))


def committed(party: Party) -> Party:
    """With one share, only the audience can keep that machine from knowing the seed."""
    if not (draw := party.draw) or draw.stage != "closed":
        return party
    return replace(party, draw=replace(draw, stage="word" if len(draw.shares) == 1 else "bytes"))


def abandoned(party: Party, entry: Abandoned) -> Party:
    if not (draw := party.draw):
        return party
    missing = [share for share in draw.shares if share.secret is None]
    names, peers = tuple(share.name for share in missing), (share.peer for share in missing)
    party = _past(party, PastDraw(_number(party), "abandoned", len(draw.entrants), (), names))
    barred = tuple(dict.fromkeys((*draw.barred, *peers)))[-MAX_PEERS:]
    return replace(party, draw=Draw(entry.id, entry.date, draw.entrants, barred=barred))


def reset(party: Party, draw: Draw) -> Party:
    """Before it has a seed."""
    missing = tuple(share.name for share in missing_bytes(draw))
    party = _past(party, PastDraw(_number(party), "reset", len(draw.entrants), (), missing))
    return replace(party, draw=None)


def ended(party: Party, match: Match, result: Result) -> Party:
    winners = result.winners
    past = PastDraw(_number(party), "finished", len(match.names), tuple(winners[:WINNERS_KEPT]))
    if not (match.proof and match.proof.is_complete_with(winners)):
        past = replace(past, outcome="cut" if result.finishers else "reset")
    return _past(party, past)


def as_logged(party: Party, match: Match) -> Match:
    """All that a seed follows from is taken from this log, and not from the host's word for it.

    So a seed that the host has chosen fails its check on every other peer.
    """
    if not match.lineup:
        return match
    if draw := party.draw:
        match = replace(match, date=draw.date, lineup=Lineup(draw.entrants, party.picture))
    return replace(match, proof=proof_of(party))


def proof_of(party: Party) -> Proof:
    """For the draw that starts now."""
    own = {
        name: party.settings.get(name, option.default)
        for name, option in options_of(PLAYABLE[party.game].settings).items()
        if name not in Settings.__struct_fields__
    }
    proof = Proof(_number(party), own, party.plan.last_tick, earlier=party.past_draws)
    if draw := party.draw:
        return replace(proof, shares=draw.shares, left_out=draw.left_out, word=draw.word)
    return proof


def _number(party: Party) -> int:
    return party.past_draws[-1].number + 1 if party.past_draws else 1


def _past(party: Party, past: PastDraw) -> Party:
    return replace(party, past_draws=(*party.past_draws, past)[-DRAWS_KEPT:])
