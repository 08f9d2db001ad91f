"""What must hold of a party after every step of every peer, whatever goes wrong."""

from collections import Counter
from collections.abc import Sequence
from typing import TypeAlias

from p2p_arena.party.log import Log
from p2p_arena.party.state import Party
from p2p_arena.party.values import MatchId, PeerId, Term
from p2p_arena.peer.guest import Guest
from p2p_arena.peer.host.role import Host
from p2p_arena.peer.peer import Peer
from p2p_arena.sim.core import Tick
from tools.harness.chaos.announcements import Announcements
from tools.harness.chaos.people import check_people, check_points
from tools.harness.virtual.lan import Machine, VirtualLan

Position: TypeAlias = tuple[Term, int]
"""The term and index at which a log ends."""


class Guarantees:
    """A checker that compares the logs and worlds on a virtual network after every step."""

    def __init__(self, lan: VirtualLan) -> None:
        self.lan = lan
        self.announcements = Announcements()
        self.rewinds: list[tuple[Machine, Tick, bool]] = []
        """Each drop of sealed ticks: (machine, ticks, whether a majority had held one of them)."""
        self.happened: Counter[str] = Counter()
        """What has happened to people, by kind."""
        self.handovers: set[tuple[PeerId, Term]] = set()
        """Each heir that a peer has followed, with the term that it followed."""
        self._last: dict[Machine, tuple[Peer, Log, Position, Party]] = {}
        self._inputs: dict[Position, tuple[Tick, Sequence[int]]] = {}
        self._hashes: dict[Position, int] = {}
        self._parties: dict[Position, Party] = {}
        self._furthest: dict[tuple[MatchId | None, Term], dict[Machine, Tick]] = {}
        lan.on_step = self._check

    def _check(self, machine: Machine) -> None:
        peer = machine.peer
        if not peer.context.replica.has_log:
            return
        log = peer.context.replica.log
        position = log.party.term, log.head
        if heir := peer.context.succession.heir:
            self.handovers.add((heir, log.party.term))
        old_log = old_party = None
        if last := self._last.get(machine):
            last_peer, last_log, old_position, old_party = last
            if last_peer is peer:
                old_log = last_log
                if log is old_log and position == old_position:
                    return
                assert position >= old_position, f"{machine} dropped entries for an older log"
        self._last[machine] = peer, log, position, log.party
        if log is not old_log and old_log:
            self._count_rewind(machine, old_log, log)
        if log.party is not old_party:
            if position not in self._parties:
                check_people(log.party)
                if old_party and log is old_log:
                    self.happened += check_points(old_party, log.party)
            assert self._parties.setdefault(position, log.party) == log.party, f"{machine} differs"
            self.announcements.check(machine)
            for span in log.summary().spans:
                self._note_holder(machine, log, span.term, span.ticks)
        if log.tape_of:
            self._note_holder(machine, log, log.party.term, log.tape.ticks)
            self._check_same_ticks(machine, log, position)
        if isinstance(peer.handler, Guest) and peer.handler.sealing:
            self._check_prefix(machine, peer.handler, position)

    def _note_holder(self, machine: Machine, log: Log, term: Term, ticks: Tick) -> None:
        furthest = self._furthest.setdefault((log.tape_of, term), {})
        furthest[machine] = max(ticks, furthest.get(machine, 0))

    def _check_same_ticks(self, machine: Machine, log: Log, position: Position) -> None:
        """Two logs that end at one term and index are the same log, and give the same world."""
        tape = log.tape
        seen = tape.ticks, tape.row(tape.ticks)
        assert self._inputs.setdefault(position, seen) == seen, f"{machine} has other inputs"
        session = machine.peer.context.replica.session
        if session and session.simulation.tick == tape.ticks and not machine.identity.flip:
            hashed = session.simulation.hashes[-1]
            assert self._hashes.setdefault(position, hashed) == hashed, f"{machine} desynced"

    def _check_prefix(self, machine: Machine, guest: Guest, position: Position) -> None:
        """With nothing on its way to it, a guest holds exactly what its host does."""
        end = machine.links.get(guest.link.number)
        if end is None or not end.other.is_open or guest.lost:
            return
        host = end.other.machine
        assert isinstance(host, Machine)
        if isinstance(handler := host.peer.handler, Host) and (
            link := handler.guests.get(end.other.number)
        ):
            sent = link.channel.acknowledged + link.channel.queued
            theirs = host.party.term, host.log.head
            assert sent > guest.link.channel.received or position == theirs, (
                f"{machine} holds {position}, and its host {theirs}"
            )

    def _count_rewind(self, machine: Machine, old: Log, new: Log) -> None:
        summary, match = old.summary(), old.party.match
        if new.tape_of != old.tape_of and match and match.number in new.party.play.results:
            return
        kept = summary.shared_ticks(new.summary())
        if old.tape.ticks > kept:
            term = next(span.term for span in summary.spans if span.ticks > kept)
            holders = sum(ticks > kept for ticks in self._furthest[old.tape_of, term].values())
            by_majority = 2 * holders > len(old.party.roster.present)
            self.rewinds.append((machine, old.tape.ticks - kept, by_majority))
