"""A party's log on its own, driven as a host would drive it."""

from collections.abc import Iterable
from random import Random
from typing import TypedDict, Unpack

from msgspec.structs import replace

from p2p_arena.games.game import Placing
from p2p_arena.games.settings import Chosen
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
from p2p_arena.party.matches import opening_world, result_of
from p2p_arena.party.model import Finisher, Match, Member, Party, PeerId, Plan, Recap, Result, Term
from p2p_arena.party.people import default_people, with_people
from p2p_arena.party.rules import decide


class MemberOptions(TypedDict, total=False):
    """The fields of a `Member` that a caller may choose."""

    local: int
    newcomer: bool


class PartyOptions(TypedDict, total=False):
    """The fields of a `Party` that a caller may choose."""

    plan: Plan
    settings: Chosen
    bots: int


def peer_id(name: str) -> PeerId:
    return name.encode().hex().ljust(12, "0")[:12]


def member(name: str, **how: Unpack[MemberOptions]) -> Member:
    people = default_people(how.get("local", 1))
    return Member(peer_id(name), name, b"", (), people, newcomer=how.get("newcomer", False))


def members_of(party: Party, newcomers: Iterable[Member]) -> tuple[Member, ...]:
    """Its members and those, whose people get names and looks as a host would give them."""
    for each in newcomers:
        party = replace(party, members=(*party.members, with_people(party, each, each.people)))
    return party.members


class Lobby:
    """A party with no peers or network, whose members act by name. The first is the host."""

    def __init__(self, *names: str, game: str = "pong", **how: Unpack[PartyOptions]) -> None:
        party = Party(Term(1, peer_id(names[0]), 0), (), game, **how)
        self.log = Log(replace(party, members=members_of(party, map(member, names))))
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
        self.log.append(Joined(members_of(self.party, [member(name, **how)])[-1]))

    def take_over(self, name: str) -> None:
        self.host = name
        term = Term(self.party.term.number + 1, peer_id(name), 0)
        self.log.append(NewTerm(term, self.party.member(term.host) or member(name)))

    def start(self) -> Match:
        for present in self.party.present:
            self.ask(present.name, SetReady(True))
        self.ask(self.host, Start())
        return self.match

    def end(self, *places: int, recap: Recap | None = None) -> None:
        """With each seat in that place."""
        match = self.match
        finishers = tuple(
            Finisher(player.key, player.name, Placing(place, 0, {}))
            for player, place in zip(match.seats if places else (), places, strict=True)
        )
        result = Result(match.id, match.game, match.date, 0, 0, finishers)
        self.log.append(Ended(result, recap=recap or Recap()))
        self.log.append(Committed())

    def end_pong(self, *scores: int) -> None:
        game, world = opening_world(self.match)
        world.state.paddles[0].score, world.state.paddles[1].score = scores
        self.log.append(Ended(result_of(self.match, game, world)))
        self.log.append(Committed())
