"""The host's work in a match: sealing ticks, pacing guests, standing bots in, ending it."""

from collections import defaultdict
from collections.abc import Callable

from p2p_arena.lockstep.messages import Dispute, Input, Pace, Sealed
from p2p_arena.lockstep.pacing import Punctuality
from p2p_arena.lockstep.sealing import SILENCE_BEFORE_A_BOT, Policy, Sealer
from p2p_arena.party.entries import Change, Ended, StandIn, Unseated
from p2p_arena.party.model import Match, PeerId
from p2p_arena.party.rules import no_result, result_of
from p2p_arena.peer.controls import Bots, seats_played_by, shared_settings
from p2p_arena.peer.guest_list import GuestList
from p2p_arena.peer.inquiry import Inquiry
from p2p_arena.peer.node import Node
from p2p_arena.peer.play import Play
from p2p_arena.peer.reports import Remark
from p2p_arena.sim.core import Seconds, Tick

CONFIRM_TIMEOUT: Seconds = 1.0
WORTH_SAYING: Seconds = 0.25
"""A shorter wait for a player is over before anybody could read about it."""


def lag_policy(match: Match) -> Policy:
    chosen = shared_settings(match).on_lag
    if chosen != "auto":
        return chosen
    return "wait" if sum(player.owner is not None for player in match.seats) <= 2 else "carry_on"


class Referee:
    def __init__(
        self, node: Node, play: Play, guests: GuestList, log: Callable[[Change, Seconds], None]
    ) -> None:
        self.play = play
        self.awaited: tuple[int, ...] = ()
        self.inquiry: Inquiry | None = None
        self._checked: dict[PeerId, Tick] = {}
        """The last tick for which each guest has sent its hash."""
        self._over_at: tuple[Tick, Seconds] = (-1, 0.0)
        self._node = node
        self._guests = guests
        self._log = log
        self._policy = lag_policy(play.match)
        tape = node.replica.log.tape
        self._sealer = Sealer(self._policy, play.game.tap_bits, tape.ticks, tape.row(tape.ticks))
        self._bots = Bots(play.game, play.match)
        self._punctuality: dict[PeerId, Punctuality] = defaultdict(Punctuality)

    def take_input(self, peer: PeerId, local: int, message: Input, now: Seconds) -> Pace | None:
        """A message says nothing of whose seats it is for: the link that it came on does."""
        party, match = self._node.party, self.play.match
        seats = seats_played_by(match, peer, local)
        if not self._is_current(peer, message) or len(message.words) != len(seats):
            return None
        for seat, word in zip(seats, message.words, strict=True):
            on_time = self._sealer.offer(seat, message.tick, word)
            if on_time and seat in match.stand_ins and party.member(peer) in party.present:
                self._log(StandIn(seat, bot=False), now)
        if peer == self._node.me:
            return None
        self._checked[peer] = hashed_tick = message.tick - message.depth
        if self.play.disagrees(hashed_tick, message.hash):
            self._inquire(hashed_tick, now)
        # A stopped clock makes every input endlessly early.
        early = max(-1.0, min(1.0, self.play.clock.due_at(message.tick) - now))
        report = self._punctuality[peer].note(early) if self.play.is_running(now) else None
        return None if report is None else Pace(round(report * 1000))

    def take_dispute(self, peer: PeerId, dispute: Dispute, now: Seconds) -> None:
        if self._is_current(peer, dispute) and dispute.tick <= self.play.simulation.tick:
            self._inquire(dispute.tick, now)

    def seal(self, now: Seconds) -> None:
        """Seal every tick that is due and need wait for nobody."""
        play, replica = self.play, self._node.replica
        while play.is_running(now):
            if play.match.reset:
                self._call_off(now)
            elif play.simulation.world.over:
                self._end_once_confirmed(now)
            if play.match.ended or play.simulation.world.over:
                return
            people = self._people()
            if not self._sealer.can_seal(people, play.clock.tick):
                return
            row = self._sealer.seal()
            bots = [seat for seat in range(len(row)) if seat not in people]
            for seat, word in self._bots.play(bots, play.simulation.world).items():
                row[seat] = word
            changes = replica.log.seal(row)
            replica.advance(now)
            self._guests.broadcast(Sealed(replica.log.head, changes, play.simulation.hashes[-1]))

    def pursue_inquiry(self, now: Seconds) -> None:
        if self.inquiry and (verdict := self.inquiry.advance(now)):
            self.inquiry = None
            if verdict.void and not self.play.match.ended:
                self._call_off(now)
            # The host comes last, since it can log nothing once it has lost its own world.
            for peer in sorted(verdict.unseated, key=lambda peer: peer == self._node.me):
                self._log(Unseated(peer), now)

    def watch_the_silent(self, now: Seconds) -> None:
        if not self.play.is_running(now) or self.play.simulation.world.over:
            self._sealer.forgive()
            self.awaited = ()
            return
        silences = self._sealer.silences(self._people(), self.play.clock.tick, now)
        self.awaited = tuple(seat for seat, silence in silences.items() if silence > WORTH_SAYING)
        for seat, silence in silences.items():
            if silence >= SILENCE_BEFORE_A_BOT[self._policy] or self._is_vacant(seat):
                self._log(StandIn(seat, bot=True), now)

    def _is_vacant(self, seat: int) -> bool:
        """Its owner is away, or is back with too few players at the keyboard."""
        player = self.play.match.seats[seat]
        present = self._node.party.present
        return not any(m.id == player.owner and player.slot < m.local for m in present)

    def _is_current(self, peer: PeerId, message: Input | Dispute) -> bool:
        match, term = self.play.match, self._node.party.term
        current = (message.term_number, message.match_number) == (term.number, match.number)
        return current and not match.ended and peer not in match.unseated

    def _inquire(self, tick: Tick, now: Seconds) -> None:
        if self.inquiry is None:
            self.inquiry = Inquiry(self._node, self.play, self._guests, tick, now)

    def _end_once_confirmed(self, now: Seconds) -> None:
        """A host whose world has gone wrong must not get to end the match by it."""
        play = self.play
        if self._over_at[0] != play.simulation.tick:
            self._over_at = play.simulation.tick, now
        guests = {link.peer for link in self._guests.synced} - set(play.match.unseated)
        confirmed = {peer for peer in guests if self._checked.get(peer) == play.simulation.tick}
        if self.inquiry or (confirmed != guests and now - self._over_at[1] < CONFIRM_TIMEOUT):
            return
        # With no hash from a guest, only a fresh run of the log can show a fault.
        if not confirmed and (corrupt_from := play.recheck()) is not None:
            self._node.emit(
                Remark(f"The state was corrupted at tick {corrupt_from}, and is repaired")
            )
        if play.simulation.world.over:
            self._log(Ended(result_of(play.match, play.game, play.simulation.world)), now)

    def _call_off(self, now: Seconds) -> None:
        simulation = self.play.simulation
        self._log(Ended(no_result(self.play.match, simulation.tick, simulation.hashes[-1])), now)

    def _people(self) -> list[int]:
        match = self.play.match
        return [
            seat
            for seat, player in enumerate(match.seats)
            if player.owner is not None and seat not in match.stand_ins
        ]
