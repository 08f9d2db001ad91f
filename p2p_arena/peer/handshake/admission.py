"""Who is let into the roster, and as what."""

from hmac import compare_digest

from msgspec.structs import replace

from p2p_arena.lockstep.messages import Attach, Refused
from p2p_arena.party.roster.people import arriving_with, with_people
from p2p_arena.party.roster.types import Member, Roster
from p2p_arena.party.state import Party
from p2p_arena.party.text import TextError, clean_name
from p2p_arena.party.values import MAX_PEERS, PeerId
from p2p_arena.peer.context import Context
from p2p_arena.peer.credentials.keys import token_hash
from p2p_arena.sim.core import Seconds


def attach_request(context: Context, now: Seconds) -> Attach:
    """What this peer says about itself when it attaches, or when it enters its own roster."""
    identity = context.identity
    return Attach(
        peer=context.me,
        name=identity.name,
        token=context.token,
        door=context.door,
        people=identity.people,
        log=context.replica.summary(),
        promised=context.promised,
        restarted=context.restarted or context.replica.distrusted,
        leaving=context.leaving,
        run=context.run,
        age=round((now - context.started_at) * 1000),
        build=identity.build,
        held=context.replica.held(),
    )


def admit(roster: Roster, attach: Attach) -> Member | Refused:
    """The roster's record for that peer. It is the current one if nothing needs to be logged."""
    known, hashed = roster.member(attach.peer), token_hash(attach.token)
    if known and not compare_digest(known.token_hash, hashed):
        return Refused("bad_token")
    if attach.peer in roster.kicked:
        return Refused("kicked")
    if sum(member is not known for member in roster.present) >= MAX_PEERS:
        return Refused("full")
    member = known or Member(attach.peer, "", hashed, (), (), newcomer=True)
    member = replace(member, door=attach.door, build=attach.build, presence="here", run=attach.run)
    if known and known.run == attach.run and known.presence != "left":
        # The log knows better than this peer who is at it by now.
        return with_people(roster, member, known.people)
    try:
        member = replace(member, name=clean_name(attach.name), tv=False)
        return arriving_with(roster, member, attach.people)
    except TextError:
        return Refused("bad_name")


def awaits_its_kick(party: Party, peer: PeerId, refusal: Refused) -> bool:
    """It may keep its link for now, since committing the kick may need its acknowledgement."""
    return refusal.code == "kicked" and party.roster.counts(peer)
