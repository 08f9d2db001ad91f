"""The check that a result which any peer announced is never lost or changed."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import TypeAlias

from p2p_arena.party.fold import with_result
from p2p_arena.party.values import Term
from p2p_arena.peer.api.events import MatchEnded
from p2p_arena.peer.host.role import Host
from p2p_arena.peer.peer import Peer
from tools.harness.virtual.lan import Machine

Checksum: TypeAlias = int


@dataclass
class _History:
    """Of the party under one lobby ID."""

    announced_in: dict[Checksum, Term] = field(default_factory=dict)
    begun_with: dict[Term, set[Checksum]] = field(default_factory=dict)
    judged: set[Term] = field(default_factory=set)
    """The terms in which a majority left out a peer that was gone, or had one that restarted."""


class Announcements:
    """No peer gives up a result that it announced, and no later term begins without one.

    The second has an exception, which it counts: those who held the result were taken to be gone.
    """

    def __init__(self) -> None:
        self.left_with_the_gone: set[Checksum] = set()
        self._histories: dict[str, _History] = defaultdict(_History)
        self._announced: dict[Peer, set[Checksum]] = defaultdict(set)
        self._events_seen: dict[Machine, int] = defaultdict(int)

    def check(self, machine: Machine) -> None:
        peer = machine.peer
        context, party = peer.context, machine.party
        history = self._histories[context.lobby_id]
        for event in machine.events[self._events_seen[machine] :]:
            if isinstance(event, MatchEnded):
                self._announced[peer].add(event.result.checksum)
                history.announced_in.setdefault(event.result.checksum, party.term)
        self._events_seen[machine] = len(machine.events)
        assert context.replica.shown
        shown = set(context.replica.shown.play.results.values())
        assert self._announced[peer] <= shown, f"{machine} lost a result that it announced"
        if isinstance(peer.handler, Host) and party.term.host == context.me and peer.live:
            if party.term not in history.begun_with:
                history.begun_with[party.term] = set(with_result(party).play.results.values())
                counted = [link.attach for link in peer.handler.guests if link.attach]
                restarted = machine.restarts or any(
                    other.restarts and other.identity.peer == attach.peer and attach.restarted
                    for attach in counted
                    for other in machine.lan.machines
                )
                if restarted:
                    history.judged.add(party.term)
            if context.detector.gone:
                history.judged.add(party.term)
        self._check_later_terms(history)

    def _check_later_terms(self, history: _History) -> None:
        for result, term in history.announced_in.items():
            lacking = [
                t for t, held in history.begun_with.items() if t > term and result not in held
            ]
            if lacking and result not in self.left_with_the_gone:
                assert history.judged & {term, min(lacking)}, (
                    f"a result that was announced in {term} is not in {min(lacking)}"
                )
                self.left_with_the_gone.add(result)
