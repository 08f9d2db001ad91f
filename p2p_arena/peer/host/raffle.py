"""The host's work in a raffle: waiting for each step, and going on without whoever is late."""

from collections.abc import Callable

from p2p_arena.party.entries import Acted, Change
from p2p_arena.party.match.requests import Started
from p2p_arena.party.raffle.fold import awaited_peers, missing_bytes
from p2p_arena.party.raffle.requests import Abandoned, HashesClosed
from p2p_arena.party.starting import seeded_match
from p2p_arena.peer.context import Context
from p2p_arena.sim.core import Seconds

STEP_TIMEOUT: Seconds = 2.0


class HostRaffle:
    def __init__(self, context: Context, log: Callable[[Change, Seconds], None]) -> None:
        self._context = context
        self._log = log
        self._step: object = None
        self._since: Seconds = 0.0

    def check_timers(self, now: Seconds) -> None:
        context, party = self._context, self._context.party
        if not (seeding := party.raffle.seeding) or context.leaving:
            return
        # A new host counts afresh.
        if (step := (party.term, seeding.id, seeding.stage)) != self._step:
            self._step, self._since = step, now
        late = now - self._since >= STEP_TIMEOUT
        if seeding.stage == "hashes":
            if seeding.contributions and (late or not awaited_peers(party.roster, seeding)):
                self._log(HashesClosed(), now)
        elif seeding.stage == "bytes" and not missing_bytes(seeding):
            serial = context.member.serial if context.member else 0
            self._log(Acted(context.me, serial, Started(seeded_match(party, seeding))), now)
        elif late and (seeding.stage == "bytes" or self._word_cannot_come):
            self._log(Abandoned(context.random.randbytes(8).hex(), int(now + context.epoch)), now)

    @property
    def _word_cannot_come(self) -> bool:
        """The audience may take any time, but only at this machine."""
        seeding = self._context.party.raffle.seeding
        return (
            seeding is not None
            and seeding.stage == "word"
            and not seeding.contribution_of(self._context.me)
        )
