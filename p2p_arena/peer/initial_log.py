"""The first log of a new party."""

from msgspec.structs import replace

from p2p_arena.party.entries import Ticks
from p2p_arena.party.log import Log
from p2p_arena.party.model import Match, Party, Term
from p2p_arena.peer.api.commands import CreateParty, Takeover
from p2p_arena.peer.context import Context
from p2p_arena.peer.handshake.admission import attach_request, newcomer
from p2p_arena.sim.core import Seconds


def initial_log(context: Context, create: CreateParty, now: Seconds) -> Log:
    party = Party(
        Term(0, context.me, 0),
        (newcomer(attach_request(context, now)),),
        create.game,
        create.settings,
        create.bots,
        create.plan,
        entrants=create.entrants,
        picture=create.picture,
    )
    if (takeover := create.takeover) is None:
        return Log(party)
    log = Log(replace(party, match=_taken_over(context, takeover, now)))
    if takeover.tick:
        log.append(Ticks(takeover.tick, takeover.replay.tape.pack(0, takeover.tick)))
    return log


def _taken_over(context: Context, takeover: Takeover, now: Seconds) -> Match:
    """A new match with the old one's past. Bots play on under the other players' names."""
    old = takeover.replay.match
    seats = tuple(
        replace(player, key=f"{context.me}/0", name=context.identity.name, owner=context.me, slot=0)
        if seat == takeover.seat
        else replace(player, key=f"bot/{seat}", owner=None, slot=seat)
        for seat, player in enumerate(old.seats)
    )
    return Match(
        id=context.random.randbytes(8).hex(),
        number=1,
        game=old.game,
        settings=old.settings,
        config=old.config,
        seed=old.seed,
        date=int(now + context.epoch),
        seats=seats,
        taken_over_at=takeover.tick,
    )
