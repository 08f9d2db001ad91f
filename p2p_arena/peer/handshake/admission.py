"""Who is let into the roster, and as what."""

from hmac import compare_digest

from msgspec.structs import replace

from p2p_arena.lockstep.messages import Attach, Refused
from p2p_arena.party.model import MAX_PEERS, Member, Party, PeerId
from p2p_arena.party.people import with_people
from p2p_arena.party.text import TextError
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
    )


def newcomer(attach: Attach) -> Member:
    return Member(
        attach.peer,
        attach.name,
        token_hash(attach.token),
        attach.door,
        attach.people,
        build=attach.build,
    )


def admit(party: Party, attach: Attach) -> Member | Refused:
    """The roster's record for that peer. It is the current one if nothing needs to be logged."""
    fresh = newcomer(attach)
    known = party.member(attach.peer)
    if known and not compare_digest(known.token_hash, fresh.token_hash):
        return Refused("bad_token")
    if attach.peer in party.kicked:
        return Refused("kicked")
    others = [member for member in party.members if member is not known]
    if sum(member.presence == "here" for member in others) >= MAX_PEERS:
        return Refused("full")
    member = replace(fresh, newcomer=True)
    wishes = attach.people
    if known:
        member = replace(
            known, name=attach.name, door=attach.door, build=attach.build, presence="here"
        )
        # Whoever comes back looks as they did, even if what they first wished for is free now.
        before = {person.slot: person for person in known.people}
        wishes = tuple(replace(before.get(wish.slot, wish), name=wish.name) for wish in wishes)
    try:
        return with_people(party, member, wishes)
    except TextError:
        return Refused("bad_name")


def awaits_its_kick(party: Party, peer: PeerId, refusal: Refused) -> bool:
    """It may keep its link for now, since committing the kick may need its acknowledgement."""
    return refusal.code == "kicked" and party.counts(peer)
