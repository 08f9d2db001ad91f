"""The host's work in a match: sealing ticks, pacing guests, standing bots in, ending it."""

from collections import defaultdict
from collections.abc import Callable

from p2p_arena.lockstep.messages import Input, Pace, Sealed
from p2p_arena.lockstep.pacing import Punctuality
from p2p_arena.lockstep.sealing import SILENCE_BEFORE_A_BOT, Policy, Sealer
from p2p_arena.party.entries import Change, Ended, StandIn
from p2p_arena.party.model import Match, PeerId
from p2p_arena.party.rules import result_of
from p2p_arena.peer.controls import Bots, seats_played_by, shared_settings
from p2p_arena.peer.guest_list import GuestList
from p2p_arena.peer.node import Node
from p2p_arena.peer.play import Play
from p2p_arena.sim.core import Seconds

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
        current = (message.term_number, message.match_number) == (party.term.number, match.number)
        if not current or match.ended or len(message.words) != len(seats):
            return None
        for seat, word in zip(seats, message.words, strict=True):
            on_time = self._sealer.offer(seat, message.tick, word)
            if on_time and seat in match.stand_ins and party.member(peer) in party.present:
                self._log(StandIn(seat, bot=False), now)
        if peer == self._node.me:
            return None
        self.play.compare(
            message.tick - message.depth, message.hash, self._node.party.name_of(peer)
        )
        # A stopped clock makes every input endlessly early.
        early = max(-1.0, min(1.0, self.play.clock.due_at(message.tick) - now))
        report = self._punctuality[peer].note(early) if self.play.is_running(now) else None
        return None if report is None else Pace(round(report * 1000))

    def seal(self, now: Seconds) -> None:
        """Seal every tick that is due and need wait for nobody."""
        play, replica = self.play, self._node.replica
        while play.is_running(now):
            if play.simulation.world.over or play.match.reset:
                self._log(Ended(result_of(play.match, play.game, play.simulation.world)), now)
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

    def watch_the_silent(self, now: Seconds) -> None:
        if not self.play.is_running(now):
            self._sealer.forgive()
            self.awaited = ()
            return
        silences = self._sealer.silences(self._people(), self.play.clock.tick, now)
        self.awaited = tuple(seat for seat, silence in silences.items() if silence > WORTH_SAYING)
        for seat, silence in silences.items():
            if silence >= SILENCE_BEFORE_A_BOT[self._policy]:
                self._log(StandIn(seat, bot=True), now)

    def _people(self) -> list[int]:
        match = self.play.match
        return [
            seat
            for seat, player in enumerate(match.seats)
            if player.owner is not None and seat not in match.stand_ins
        ]
