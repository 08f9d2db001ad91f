"""This peer's copy of the log, and the match that it computes from it."""

from collections.abc import Callable

from p2p_arena.party.log import Log, Summary, Tail, rebuilt
from p2p_arena.party.model import Party
from p2p_arena.peer.commands import Identity
from p2p_arena.peer.play import Play
from p2p_arena.peer.wire import Effect
from p2p_arena.sim.core import Seconds


class Replica:
    def __init__(self, identity: Identity, emit: Callable[[Effect], None]) -> None:
        self._identity = identity
        self._emit = emit
        self._log: Log | None = None
        self._followed: Party | None = None
        self.play: Play | None = None
        self.saw_an_end = False
        self.distrusted = False
        """Its inputs were not the host's, so the next attach fetches the whole log."""

    @property
    def has_log(self) -> bool:
        return self._log is not None

    @property
    def log(self) -> Log:
        assert self._log is not None
        return self._log

    @property
    def unseated(self) -> bool:
        match = self.log.party.match
        return match is not None and self._identity.peer in match.unseated

    def summary(self) -> Summary | None:
        return self._log.summary() if self._log and not self.distrusted else None

    def adopt(self, tail: Tail, now: Seconds) -> None:
        """Drop what the other log lacks, and take the rest."""
        old, new = self._log, rebuilt(self._log, tail)
        self._log, self.distrusted = new, False
        if old and self.play and new.party.match and new.party.match.id == self.play.match.id:
            kept = old.ticks_at(tail.after) if isinstance(tail.after, int) else 0
            self.play.rebase(new.tape, kept)
        self.advance(now)

    def advance(self, now: Seconds) -> None:
        """Bring the match in line with the log. Call it after every change to the log."""
        if self._log is None:
            return
        party = self._log.party
        if party is not self._followed:
            self._followed = party
            self._follow(party, now)
        if play := self.play:
            play.catch_up(now)
            if play.match.ended and play.caught_up and play.result != party.result:
                self._finish(play, now)

    def close(self, now: Seconds) -> None:
        if self.play and not self.play.result:
            self._finish(self.play, now)

    def _follow(self, party: Party, now: Seconds) -> None:
        # An unseated peer's world is of no use to it or to anybody.
        match = None if self.unseated else party.match
        if self.play and match and match.id == self.play.match.id:
            self.play.follow(match, now)
            return
        self.close(now)
        self.play = None
        if match and not match.ended:
            self.play = Play(match, self.log.tape, self._identity, self._emit)
            if match.taken_over_at:
                self.play.count_down(now)

    def _finish(self, play: Play, now: Seconds) -> None:
        result = self.log.party.result
        play.finish(result if result and result.match_id == play.match.id else None, now)
        self.saw_an_end = self.saw_an_end or play.result is not None
