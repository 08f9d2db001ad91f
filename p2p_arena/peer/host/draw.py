"""The host's work in a draw: waiting for each step, and going on without whoever is late."""

from collections.abc import Callable

from p2p_arena.party.draw.steps import awaited_peers, missing_bytes
from p2p_arena.party.entries import Abandoned, Acted, Change, HashesClosed, Started
from p2p_arena.party.matches import drawn_match
from p2p_arena.peer.context import Context
from p2p_arena.sim.core import Seconds

STEP_TIMEOUT: Seconds = 2.0


class HostDraw:
    def __init__(self, context: Context, log: Callable[[Change, Seconds], None]) -> None:
        self._context = context
        self._log = log
        self._step: object = None
        self._since: Seconds = 0.0

    def check_timers(self, now: Seconds) -> None:
        context, party = self._context, self._context.party
        if not (draw := party.draw) or context.leaving:
            return
        # A new host counts afresh.
        if (step := (party.term, draw.id, draw.stage)) != self._step:
            self._step, self._since = step, now
        late = now - self._since >= STEP_TIMEOUT
        if draw.stage == "hashes":
            if draw.shares and (late or not awaited_peers(party, draw)):
                self._log(HashesClosed(), now)
        elif draw.stage == "bytes" and not missing_bytes(draw):
            serial = context.member.serial if context.member else 0
            self._log(Acted(context.me, serial, Started(drawn_match(party, draw))), now)
        elif late and (draw.stage == "bytes" or self._word_cannot_come):
            self._log(Abandoned(context.random.randbytes(8).hex(), int(now + context.epoch)), now)

    @property
    def _word_cannot_come(self) -> bool:
        """The audience may take any time, but only at this machine."""
        draw = self._context.party.draw
        return draw is not None and draw.stage == "word" and not draw.share_of(self._context.me)
