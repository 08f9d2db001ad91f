"""What a change of the roster tells the people at one computer."""

from collections.abc import Iterator

from p2p_arena.party.roster.types import Claim, Roster
from p2p_arena.party.text import isolated
from p2p_arena.party.values import PeerId
from p2p_arena.ui.wording import listed


def roster_news(before: Roster, after: Roster, me: PeerId) -> Iterator[str]:
    for claim in after.claims:
        if claim not in before.claims:
            claimant = _claimant(before, after, claim)
            yield f"{claimant} said “That’s me”, and plays as {_claimed(claim)}"
    for claim in before.claims:
        if not after.claim_on(claim.before.person.id):
            if after.member_with(claim.before.person.id):
                yield f"{_claimed(claim)} is back at their own {_home(claim)}"
            else:
                yield f"“That’s me” is over, and {_claimed(claim)} is absent again"
    own = member.at_keys if (member := before.member(me)) and me not in after.kicked else ()
    if kicked := [person.label for person in own if person.id in after.kicked]:
        yield f"The host has kicked {listed(kicked)}. The others at this computer play on."


def _claimed(claim: Claim) -> str:
    return isolated(claim.before.person.label)


def _home(claim: Claim) -> str:
    return "phone" if claim.before.person.on_phone else "computer"


def _claimant(before: Roster, after: Roster, claim: Claim) -> str:
    if (found := after.find(claim.before.person.id)) and found.person.on_phone:
        return "A phone"
    if claim.replaced and (found := before.find(claim.replaced)):
        return isolated(found.person.label)
    member = before.member(claim.peer)
    return f"Somebody with {isolated(member.name)}" if member else "A newcomer"
