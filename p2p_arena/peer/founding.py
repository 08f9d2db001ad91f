"""The first log of a new party."""

from msgspec.structs import replace

from p2p_arena.party.entries import Entry, Ticks
from p2p_arena.party.log import Checkpoint, Tail
from p2p_arena.party.model import Match, Party, Player, Term
from p2p_arena.peer.admission import application, newcomer
from p2p_arena.peer.commands import Found, Resume
from p2p_arena.peer.node import Node
from p2p_arena.sim.core import Seconds


def first_log(node: Node, found: Found, now: Seconds) -> Tail:
    party = Party(
        Term(0, node.me, 0),
        (newcomer(application(node)),),
        found.game,
        found.settings,
        found.bots,
        found.plan,
        entrants=found.entrants,
        picture=found.picture,
    )
    entries: list[Entry] = []
    if resume := found.resume:
        party = replace(party, match=_taken_over(node, resume, now))
        if resume.tick:
            entries.append(Ticks(resume.tick, resume.replay.tape.pack(0, resume.tick)))
    return Tail(Checkpoint(0, party), entries)


def _taken_over(node: Node, resume: Resume, now: Seconds) -> Match:
    """A new match with the old one's past. Bots play on under the other players' names."""
    old = resume.replay.match
    seats = tuple(
        Player(f"{node.me}/0", node.identity.name, node.me, 0, player.team)
        if seat == resume.seat
        else Player(f"bot/{seat}", player.name, None, seat, player.team)
        for seat, player in enumerate(old.seats)
    )
    return Match(
        id=node.random.randbytes(8).hex(),
        number=1,
        game=old.game,
        settings=old.settings,
        config=old.config,
        seed=old.seed,
        date=int(now + node.epoch),
        seats=seats,
        taken_over_at=resume.tick,
    )
