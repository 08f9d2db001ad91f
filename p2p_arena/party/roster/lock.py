"""A locked lobby: who needs the host's yes to come in, and the list of those who wait for it."""

from msgspec.structs import replace

from p2p_arena.party.roster.types import MAX_APPLICANTS, Applicant, Person, Roster
from p2p_arena.party.values import PeerId


def admits_peer(roster: Roster, peer: PeerId) -> bool:
    applicant = roster.applicant(peer)
    return not roster.locked or bool(roster.member(peer) or (applicant and applicant.answer))


def welcomes(roster: Roster, peer: PeerId) -> bool:
    return peer not in roster.kicked and admits_peer(roster, peer)


def may_hold_the_log(roster: Roster, peer: PeerId) -> bool:
    """One that was kicked still may until that is committed, which can need its acknowledgement."""
    return welcomes(roster, peer) or roster.counts(peer)


def admits_person(roster: Roster, peer: PeerId, person: Person, *, claims: bool = False) -> bool:
    """A computer keeps the people that it has had. One that is let in brings whom it likes.

    So does the host, but a phone at its computer may be anybody's.
    """
    at_the_host = peer == roster.term.host and not person.on_phone
    if not roster.locked or at_the_host or not roster.member(peer):
        return True
    found, claim = roster.find(person.id), roster.claim_on(person.id)
    return not claims and any(
        last and last.peer == peer for last in (found, claim and claim.before)
    )


def with_applicant(roster: Roster, applicant: Applicant) -> Roster:
    """Each computer asks for one thing at a time."""
    others = (each for each in roster.applicants if each.peer != applicant.peer)
    return replace(roster, applicants=(*others, applicant)[-MAX_APPLICANTS:])


def without_applicant(roster: Roster, peer: PeerId) -> Roster:
    return replace(roster, applicants=tuple(a for a in roster.applicants if a.peer != peer))
