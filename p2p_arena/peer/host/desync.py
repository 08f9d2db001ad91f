"""The host's part in explaining a desync."""

from p2p_arena.desync.blame import Verdict
from p2p_arena.lockstep.desync_report import DesyncReport
from p2p_arena.lockstep.messages import InquiryDone, Reported, ReportRequest
from p2p_arena.party.values import PeerId
from p2p_arena.peer.context import Context
from p2p_arena.peer.failure_detector import LINK_TIMEOUT
from p2p_arena.peer.host.links import GuestLinks
from p2p_arena.peer.match.session import MatchSession
from p2p_arena.peer.self_check import SelfCheck
from p2p_arena.sim.core import Seconds, Tick

LONGEST: Seconds = 20.0
"""Enough to run a twelve-hour log again on a slow machine."""


class Inquiry:
    """Asks every peer to check itself at one tick, gathers their reports, and passes all on."""

    def __init__(
        self, context: Context, session: MatchSession, guests: GuestLinks, tick: Tick, now: Seconds
    ) -> None:
        self.self_check = SelfCheck(context, session, tick)
        self._guests = guests
        self._noticed_at = session.tape.ticks
        self._number = context.replica.log.head
        self._deadline = now + LONGEST
        self._asked = [link for link in guests.synced if link.peer not in session.match.unseated]
        self._heard: dict[PeerId, DesyncReport] = {}
        for link in self._asked:
            link.send(ReportRequest(tick, self._number))

    def hear(self, peer: PeerId, answer: Reported) -> None:
        asked = answer.inquiry == self._number and any(link.peer == peer for link in self._asked)
        if asked and answer.report.peer == peer:
            self._heard.setdefault(peer, answer.report)

    def advance(self, now: Seconds) -> Verdict | None:
        """The verdict, once every guest that is still there has reported."""
        self.self_check.run_slice()
        present = [link for link in self._asked if self._guests.get(link.number) is link]
        awaited = any(
            link.peer not in self._heard and now - link.heard <= LINK_TIMEOUT for link in present
        )
        if self.self_check.report is None or (awaited and now < self._deadline):
            return None
        reports = [self.self_check.report, *self._heard.values()]
        for link in present:
            for report in reports:
                link.send(Reported(report, self._number))
            link.send(InquiryDone(self._noticed_at))
        return self.self_check.conclude(reports, self._noticed_at)
