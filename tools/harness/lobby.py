"""A party's log on its own, driven as a host would drive it."""

from random import Random

from p2p_arena.party.entries import Acted, Ended, Joined, NewTerm, SetReady, Start
from p2p_arena.party.log import Checkpoint, Log
from p2p_arena.party.model import Member, Party, Term
from p2p_arena.party.rules import decide, opening_world, result_of


def peer_id(name):
    return name.encode().hex().ljust(12, "0")[:12]


def member(name, **how):
    return Member(peer_id(name), name, b"", (), **{"local": 1} | how)


class Lobby:
    def __init__(self, *names, game="pong", **how):
        party = Party(Term(1, peer_id(names[0]), 0), tuple(map(member, names)), game, **how)
        self.log = Log(Checkpoint(0, party))
        self.random = Random(1)
        self.host = names[0]

    @property
    def party(self):
        return self.log.party

    def ask(self, name, action):
        outcome = decide(self.party, peer_id(name), action, self.random, 1_700_000_000)
        self.log.append(Acted(peer_id(name), self.log.head + 1, outcome))

    def admit(self, name, **how):
        self.log.append(Joined(member(name, **how)))

    def take_over(self, name):
        self.host = name
        self.log.append(NewTerm(Term(self.party.term.number + 1, peer_id(name), 0)))

    def start(self):
        for present in self.party.present:
            self.ask(present.name, SetReady(True))
        self.ask(self.host, Start())
        return self.party.match

    def end_pong(self, *scores):
        game, world = opening_world(self.party.match)
        world.state.paddles[0].score, world.state.paddles[1].score = scores
        self.log.append(Ended(result_of(self.party.match, game, world)))
