"""Who may vote in a cup, and for what."""

from p2p_arena.party.cup.requests import CastVote, CupRequest
from p2p_arena.party.cup.types import Cup
from p2p_arena.party.refusals import Rule, RuleError
from p2p_arena.party.roster.decide import own_person
from p2p_arena.party.roster.types import Member


def decide(cup: Cup | None, member: Member, request: CupRequest) -> CupRequest:
    if isinstance(request, CastVote):
        if not (cup and cup.offer and request.game in ("", *cup.offer)):
            raise RuleError(Rule.VOTE_IS_OVER)
        own_person(member, request.person)
    return request
