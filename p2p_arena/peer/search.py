"""Where a host or an orphan looks for other peers, and what it concludes from their answers."""

from collections.abc import Collection

from p2p_arena.lockstep.messages import PROTOCOL_VERSION
from p2p_arena.party.model import Address, Door, PeerId
from p2p_arena.peer import failures
from p2p_arena.peer.commands import Join
from p2p_arena.peer.door_messages import Status, Visitor
from p2p_arena.peer.election import DEAD_DOOR, pick
from p2p_arena.peer.node import Node
from p2p_arena.peer.reports import Failure
from p2p_arena.peer.scout import Offer, Scout
from p2p_arena.peer.wire import Answered, Hint
from p2p_arena.sim.core import Seconds

JOIN_TIMEOUT: Seconds = 6.0
REBUFF_TIMEOUT: Seconds = 1.0
"""A remembered address may belong to another lobby by now, so discovery gets its chance too."""
VISITOR_MEMORY: Seconds = 2.0
SUSPICION_LIFE: Seconds = 3.0


class Search:
    def __init__(self, node: Node, join: Join | None, now: Seconds) -> None:
        self._hints = self._known = join.hints if join else ()
        self.reached_at = now
        self._node = node
        self._typed = join.addresses if join else ()
        self._began = now
        self._scout = Scout(node)
        self._visitors: dict[PeerId, tuple[Door, Seconds]] = {}
        self._suspects: dict[PeerId, Seconds] = {}

    def discovered(self, hints: tuple[Hint, ...]) -> None:
        self._hints = tuple(dict.fromkeys([*self._known, *hints]))

    def restart(self, now: Seconds, lost_host: PeerId | None = None) -> None:
        """Old answers say nothing about the party as it is now."""
        self._scout.forget()
        self.reached_at = now
        # The host before last, if the last one died before it could log that one as away.
        recent = [peer for peer, at in self._suspects.items() if now - at < SUSPICION_LIFE]
        self._suspects = dict.fromkeys([*recent, *filter(None, [lost_host])], now)

    def stand_down(self, now: Seconds) -> None:
        """A guest asks at no door, so what it knew of dead ones is only a suspicion again."""
        self._suspects = dict.fromkeys([*self._suspects, *sorted(self._node.gone)], now)
        self._node.gone.clear()

    def visited_by(self, visitor: Visitor, source: str, now: Seconds) -> None:
        """A laptop that has a new address still names its old one, so its source is tried too."""
        self.reached_at = now
        seen_at = [f"{source}:{at.rpartition(':')[2]}" for at in visitor.door[:1] if source]
        self._visitors[visitor.peer] = (*visitor.door, *seen_at), now

    def ask_around(self, own: Status | None, attached: Collection[PeerId], now: Seconds) -> None:
        self._scout.ask(self._doors(attached, now), now)
        for peer, since in list(self._suspects.items()):
            if peer in attached:
                del self._suspects[peer]
            elif now - since >= DEAD_DOOR:
                self._node.gone.add(peer)
                del self._suspects[peer]
        self._choose(own, now)

    def hear(self, answer: Answered, own: Status | None, now: Seconds) -> Offer | None:
        """The link to take, if this answer brings one from the best peer."""
        offer = self._scout.hear(answer, now)
        for peer in self._scout.sightings:
            self._suspects.pop(peer, None)
            self._node.gone.discard(peer)
        best = pick(own, self._scout.sightings.values(), self.reached_at, now)
        if offer and best and best.status.peer == offer.sighting.status.peer:
            return offer
        self._choose(own, now)
        return None

    def failure_to_join(self, now: Seconds) -> Failure | None:
        waited = now - self._began
        if waited < REBUFF_TIMEOUT:
            return None
        ours = self._our_hints()
        if not self._scout.sightings:
            if other := next((hint for hint in ours if hint.version != PROTOCOL_VERSION), None):
                return failures.other_version(other.version)
            # A record's addresses may be private to its own machine, and lead elsewhere from here.
            rebuffs = {at: why for at, why in self._scout.rebuffs.items() if at in self._typed}
            if failure := failures.rebuffed(rebuffs):
                return failure
        if waited < JOIN_TIMEOUT:
            return None
        tried = {*self._typed, *(address for hint in ours for address in hint.door)}
        return failures.not_found(tried, len(self._hints) - len(ours))

    def _choose(self, own: Status | None, now: Seconds) -> None:
        if best := pick(own, self._scout.sightings.values(), self.reached_at, now):
            self._scout.ask_for_link(best.address, now)

    def _our_hints(self) -> list[Hint]:
        return [hint for hint in self._hints if self._node.key_for(hint.card)]

    def _doors(self, attached: Collection[PeerId], now: Seconds) -> list[Address]:
        node = self._node
        self._visitors = {
            p: seen for p, seen in self._visitors.items() if now - seen[1] < VISITOR_MEMORY
        }
        doors = [hint.door for hint in self._our_hints()]
        doors += [sighting.status.host_door for sighting in self._scout.sightings.values()]
        doors += [door for door, _ in self._visitors.values()]
        skipped = set(node.door)
        if node.replica.has_log:
            for member in node.party.members:
                if member.id in attached:
                    skipped.update(member.door)
                elif member.presence != "left" and member.id != node.me:
                    doors.append(member.door)
        else:
            doors.append(self._typed)
        return [address for door in doors for address in door if address not in skipped]
