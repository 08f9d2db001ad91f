"""Taking a guest in: who it is, and which of the two logs is the newer."""

import math
from collections.abc import Callable, Collection

from msgspec.structs import replace

from p2p_arena.lockstep.messages import Attach, Fetch, Part, Refused
from p2p_arena.lockstep.transfer import PartBuffer, tail_parts
from p2p_arena.party.log import Log, LogError, Summary, Tail
from p2p_arena.party.roster.lock import may_hold_the_log
from p2p_arena.party.values import PeerId
from p2p_arena.peer.context import Context
from p2p_arena.peer.failure_detector import LINK_TIMEOUT
from p2p_arena.peer.handshake.admission import admit, awaits_its_kick
from p2p_arena.peer.host.applicants import Applicants
from p2p_arena.peer.host.links import GuestLink, GuestLinks
from p2p_arena.peer.roles import Role
from p2p_arena.peer.split import recent_split
from p2p_arena.sim.core import Seconds

FLOOD_BAN: Seconds = 30.0


class Attaching:
    """Brings each new link to where its guest holds the same log as this peer."""

    def __init__(
        self,
        context: Context,
        guests: GuestLinks,
        applicants: Applicants,
        adopt: Callable[[GuestLink, Log, Seconds], bool],
    ) -> None:
        """`adopt` offers this peer a guest's newer log, and says whether it took it."""
        self._context = context
        self._guests = guests
        self._applicants = applicants
        self._adopt = adopt
        self._banned_until: dict[PeerId, Seconds] = {}

    def ban(self, link: GuestLink, now: Seconds) -> None:
        self._banned_until = {peer: at for peer, at in self._banned_until.items() if at > now}
        self._banned_until[link.peer] = now + FLOOD_BAN
        self._guests.close(link, now, Refused("flood"))

    def greet(self, link: GuestLink, attach: Attach, now: Seconds) -> None:
        """Take a link's first message, and have the side with the older log take the other's."""
        context = self._context
        link.waiting = None
        link.started_at = min(link.started_at, now - attach.age / 1000)
        if refusal := self._refusal(link, attach, now):
            self._guests.close(link, now, refusal)
            return
        if earlier := self._guests.of(attach.peer):
            other_run = earlier.attach is not None and earlier.attach.run != attach.run
            if other_run and now - earlier.heard <= LINK_TIMEOUT:
                # It is a copy if the first answers a heartbeat, and a restart if it falls silent.
                link.waiting = attach
                return
            self._guests.close(earlier, now)
        link.take_attach(attach)
        context.detector.heard_from(link.peer)
        summary = context.replica.log.summary()
        if attach.log and attach.log.is_newer_than(summary):
            link.fetching = PartBuffer()
            link.send(Fetch(summary, context.replica.held()))
        else:
            self._sync_if_welcome(link, attach, now)

    def take_part(self, link: GuestLink, buffer: PartBuffer, part: Part, now: Seconds) -> None:
        """Take a piece of a guest's newer log, and adopt that log once all of it has come."""
        assert link.attach and link.attach.log
        replica = self._context.replica
        try:
            if (tail := buffer.add(part, replica.party)) is None:
                return
            if not isinstance(tail, Tail) or not self._context.ceiling.admits(tail):
                raise LogError("no tail, or one with a number that is over the limit")
            before, held = replica.log.summary(), replica.held()
            # Another guest's log may have been taken since this tail was asked for.
            if tail.summary.is_newer_than(before):
                if not self._adopt(link, replica.rebuilt(tail), now):
                    return
                for other in self._guests.synced:
                    if not may_hold_the_log(replica.log.party.roster, other.peer):
                        # It attaches again, and is judged by the new log.
                        self._guests.close(other, now)
                        continue
                    lacks_ticks = other.skipped_match == before.match
                    theirs = replace(before, match=None) if lacks_ticks else before
                    self._sync(other, theirs, held, now)
        except LogError:
            self._guests.close(link, now)
            return
        link.fetching = None
        self._sync_if_welcome(link, link.attach, now)

    def _refusal(self, link: GuestLink, attach: Attach, now: Seconds) -> Refused | None:
        context = self._context
        if now < self._banned_until.get(attach.peer, -math.inf):
            return Refused("flood")
        verdict = admit(context.party.roster, attach)
        if isinstance(verdict, Refused) and awaits_its_kick(context.party, attach.peer, verdict):
            return None
        # An orphan's roster may be stale, so only a sealing host can call the party full.
        sealing = context.roles.role is Role.HOST
        if isinstance(verdict, Refused) and (sealing or verdict.code != "full"):
            return verdict
        return Refused("twin") if self._is_twin(link, attach) else None

    def _is_twin(self, link: GuestLink, attach: Attach) -> bool:
        """Another run under that ID has been alive since this one started: it is no restart."""
        if attach.peer == self._context.me:
            return True
        first = self._guests.of(attach.peer)
        if first is None or first.attach is None or first.attach.run == attach.run:
            return False
        return first.alive_at > link.started_at

    def _sync_if_welcome(self, link: GuestLink, attach: Attach, now: Seconds) -> None:
        """The lock is judged by the newer of the two logs, whose roster may have this guest."""
        if refusal := self._applicants.refusal(attach, now):
            self._guests.close(link, now, refusal)
        else:
            self._sync(link, attach.log, attach.held, now)

    def _sync(
        self, link: GuestLink, theirs: Summary | None, held: Collection[bytes], now: Seconds
    ) -> None:
        log = self._context.replica.log
        # Only a peer that was in a match needs its ticks after the end, to complete its replay.
        wanted = log.party.live_match or (theirs and theirs.match == log.tape_of)
        link.skipped_match = None if wanted else log.tape_of
        link.send_parts(tail_parts(log.tail_for(theirs, with_ticks=bool(wanted)), held))
        link.synced, link.admitted = True, False
        if split := recent_split(self._context, now):
            link.send(split)
