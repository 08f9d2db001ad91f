"""A party's log on its own, driven as a host would drive it."""

from random import Random
from typing import TypedDict, Unpack

from p2p_arena.party.entries import (
    Acted,
    Action,
    Committed,
    Ended,
    Joined,
    NewTerm,
    SetReady,
    Start,
)
from p2p_arena.party.log import Log
from p2p_arena.party.model import Match, Member, Party, PeerId, Plan, Term
from p2p_arena.party.rules import decide, opening_world, result_of


class MemberOptions(TypedDict, total=False):
    """The fields of a `Member` that a caller may choose."""

    local: int
    newcomer: bool


class PartyOptions(TypedDict, total=False):
    """The fields of a `Party` that a caller may choose."""

    plan: Plan


def peer_id(name: str) -> PeerId:
    return name.encode().hex().ljust(12, "0")[:12]


def member(name: str, **how: Unpack[MemberOptions]) -> Member:
    how.setdefault("local", 1)
    return Member(peer_id(name), name, b"", (), **how)


class Lobby:
    """A party with no peers or network, whose members act by name. The first is the host."""

    def __init__(self, *names: str, game: str = "pong", **how: Unpack[PartyOptions]) -> None:
        party = Party(Term(1, peer_id(names[0]), 0), tuple(map(member, names)), game, **how)
        self.log = Log(party)
        self.random = Random(1)
        self.host = names[0]

    @property
    def party(self) -> Party:
        return self.log.party

    @property
    def match(self) -> Match:
        assert self.party.match, "no match has started"
        return self.party.match

    def ask(self, name: str, action: Action) -> None:
        outcome = decide(self.party, peer_id(name), action, self.random, 1_700_000_000)
        self.log.append(Acted(peer_id(name), self.log.head + 1, outcome))

    def admit(self, name: str, **how: Unpack[MemberOptions]) -> None:
        self.log.append(Joined(member(name, **how)))

    def take_over(self, name: str) -> None:
        self.host = name
        term = Term(self.party.term.number + 1, peer_id(name), 0)
        self.log.append(NewTerm(term, self.party.member(term.host) or member(name)))

    def start(self) -> Match:
        for present in self.party.present:
            self.ask(present.name, SetReady(True))
        self.ask(self.host, Start())
        return self.match

    def end_pong(self, *scores: int) -> None:
        game, world = opening_world(self.match)
        world.state.paddles[0].score, world.state.paddles[1].score = scores
        self.log.append(Ended(result_of(self.match, game, world)))
        self.log.append(Committed())
