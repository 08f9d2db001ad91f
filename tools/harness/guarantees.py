"""What must hold of a party after every step of every peer, whatever goes wrong."""

from collections.abc import Sequence
from typing import TypeAlias

from p2p_arena.party.log import Checkpoint, Log
from p2p_arena.party.model import Party, Term
from p2p_arena.peer.guest import Guest
from p2p_arena.peer.peer import Peer
from p2p_arena.sim.core import Tick
from tools.harness.virtual_lan import Machine, VirtualLan

Position: TypeAlias = tuple[Term, int]
"""The term and index at which a log ends."""


class Guarantees:
    """A checker that compares the logs and worlds on a virtual network after every step."""

    def __init__(self, lan: VirtualLan) -> None:
        self.lan = lan
        self.rewinds: list[tuple[Machine, Tick, bool]] = []
        """Each drop of sealed ticks: (machine, ticks, whether a majority had held one of them)."""
        self._last: dict[Machine, tuple[Peer, Log, Position, Party]] = {}
        self._inputs: dict[Position, tuple[Tick, Sequence[int]]] = {}
        self._hashes: dict[Position, int] = {}
        self._parties: dict[Position, Party] = {}
        self._furthest: dict[Term, dict[Machine, int]] = {}
        lan.on_step = self._check

    def _check(self, machine: Machine) -> None:
        if not machine.has_log:
            return
        log = machine.log
        position = log.party.term, log.head
        old_log = old_party = None
        if machine in self._last:
            peer, last_log, old_position, old_party = self._last[machine]
            if peer is machine.peer:
                old_log = last_log
                if log is old_log and position == old_position:
                    return
                assert position >= old_position, f"{machine} dropped entries for an older log"
        self._last[machine] = machine.peer, log, position, log.party
        if log is not old_log:
            for span in log.summary().spans:
                self._note_holder(machine, span.term, span.last)
            if old_log:
                self._count_rewind(machine, old_log, log)
        self._note_holder(machine, *position)
        self._check_same_history(machine, log, position, fresh_party=log.party is not old_party)
        if isinstance(machine.peer.handler, Guest):
            self._check_prefix(machine, position)

    def _note_holder(self, machine: Machine, term: Term, index: int) -> None:
        furthest = self._furthest.setdefault(term, {})
        furthest[machine] = max(index, furthest.get(machine, 0))

    def _check_same_history(
        self, machine: Machine, log: Log, position: Position, fresh_party: bool
    ) -> None:
        """Two logs that end at one term and index are the same log, and give the same world."""
        tape = log.tape
        seen = tape.ticks, tape.row(tape.ticks)
        assert self._inputs.setdefault(position, seen) == seen, f"{machine} has other inputs"
        if fresh_party:
            assert self._parties.setdefault(position, log.party) == log.party, f"{machine} differs"
        play = machine.peer.context.replica.session
        if play and play.caught_up:
            hashed = play.simulation.hashes[-1]
            assert self._hashes.setdefault(position, hashed) == hashed, f"{machine} desynced"

    def _check_prefix(self, machine: Machine, position: Position) -> None:
        """With nothing on its way to it, a guest holds exactly what its host does."""
        for stream in machine.streams.values():
            host = stream.target
            if stream.link is None:
                continue
            attached = host.has_log and host.streams.get(stream.link) is stream.back
            if attached and not stream.back.queue and machine.peer.live:
                theirs = host.party.term, host.log.head
                assert position == theirs, f"{machine} holds {position}, and its host {theirs}"

    def _count_rewind(self, machine: Machine, old: Log, new: Log) -> None:
        after = new.tail_for(old.summary()).after
        if isinstance(after, Checkpoint):
            moved_on = new.checkpoint.index > old.checkpoint.index
            kept = old.tape.ticks if moved_on and new.party.result else 0
        else:
            kept = old.ticks_at(after)
        if old.tape.ticks > kept:
            start = after if isinstance(after, int) else old.checkpoint.index
            first = next(i for i in range(start, old.head + 1) if old.ticks_at(i) > kept)
            term = next(span.term for span in old.summary().spans if span.last >= first)
            holders = sum(index >= first for index in self._furthest[term].values())
            by_majority = 2 * holders > len(old.party.present)
            self.rewinds.append((machine, old.tape.ticks - kept, by_majority))
