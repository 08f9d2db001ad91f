"""A party's log on its own, driven as a host would drive it."""

from random import Random
from typing import TypedDict, Unpack

from p2p_arena.games.game import Placing
from p2p_arena.games.settings import Chosen
from p2p_arena.party.decide import decide
from p2p_arena.party.entries import Acted, Action, Committed
from p2p_arena.party.lobby.types import Lobby, Plan
from p2p_arena.party.log import Log
from p2p_arena.party.match.requests import Ended, Start
from p2p_arena.party.match.results import opening_world, result_of
from p2p_arena.party.match.types import Finisher, Match, Recap, Result
from p2p_arena.party.refusals import Reason, RuleError
from p2p_arena.party.roster.fold import joined
from p2p_arena.party.roster.people import arriving_with, default_people, derived_id
from p2p_arena.party.roster.requests import Joined, NewTerm, SetReady
from p2p_arena.party.roster.types import Member, Roster
from p2p_arena.party.state import Party
from p2p_arena.party.values import PeerId, PersonId, Term


class LobbyOptions(TypedDict, total=False):
    """The fields of a `Lobby` that a caller may choose."""

    plan: Plan
    settings: Chosen
    bots: int


def peer_id(name: str) -> PeerId:
    return name.encode().hex().ljust(12, "0")[:12]


def person_id(name: str, slot: int = 0) -> PersonId:
    """Of the person whom the member of that name brings on that slot."""
    return derived_id(peer_id(name), slot)


def member(roster: Roster, name: str, local: int = 1, *, newcomer: bool = False) -> Member:
    """Its people get their labels and looks as a host would give them."""
    bare = Member(peer_id(name), name, b"", (), (), newcomer=newcomer)
    return arriving_with(roster, bare, default_people(bare.id, name, local))


class LobbyRig:
    """A party with no peers or network, whose members act by name. The first is the host."""

    def __init__(self, *names: str, game: str = "pong", **how: Unpack[LobbyOptions]) -> None:
        roster = Roster(Term(1, peer_id(names[0]), 0))
        for name in names:
            roster = joined(roster, member(roster, name))
        self.log = Log(Party(roster, Lobby(game, **how)))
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
        self._ask(peer_id(name), action)

    def refusal(self, name: str, action: Action) -> Reason | None:
        """Why that request is denied, if it is."""
        try:
            self.ask(name, action)
        except RuleError as error:
            return error.reason
        return None

    def admit(self, name: str, local: int = 1, *, newcomer: bool = False) -> None:
        self.log.append(Joined(member(self.party.roster, name, local, newcomer=newcomer)))

    def take_over(self, name: str) -> None:
        self.host, roster = name, self.party.roster
        term = Term(roster.term.number + 1, peer_id(name), 0)
        self.log.append(NewTerm(term, roster.member(term.host) or member(roster, name)))

    def start(self) -> Match:
        for present in self.party.roster.present:
            self._ask(present.id, SetReady(True))
        self.ask(self.host, Start())
        return self.match

    def _ask(self, peer: PeerId, action: Action) -> None:
        asker = self.party.roster.member(peer)
        assert asker, f"{peer} is no member"
        outcome = decide(self.party, asker, action, self.random, 1_700_000_000)
        self.log.append(Acted(peer, self.log.head + 1, outcome))

    def end(self, *places: int, recap: Recap | None = None) -> None:
        """With each seat in that place."""
        match = self.match
        finishers = tuple(
            Finisher(player.key, player.name, Placing(place, 0, {}), player.own_name)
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
