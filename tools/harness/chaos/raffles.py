"""An evening of raffles on the virtual network, with the faults of `chaos`, resets and new lists.

Nobody can have known a seed unless some peer logged its bytes. So each raffle for which any did
must be among the party's past raffles in the end.
"""

from p2p_arena.games.lineup import Entrant, Picture
from p2p_arena.party.lobby.requests import Configure
from p2p_arena.party.match.requests import Reset
from p2p_arena.party.raffle.requests import SetEntrants, SetPicture
from tools.harness.chaos.evening import Evening, Outcome
from tools.harness.virtual.lan import Machine


class RaffleEvening(Evening):
    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self._revealed: dict[str, int] = {}
        """Those raffles, each with how many came before it."""

    def run(self) -> Outcome:
        check_guarantees = self.lan.on_step

        def on_step(machine: Machine) -> None:
            check_guarantees(machine)
            self._note_bytes(machine)

        self.lan.on_step = on_step
        return super().run()

    def choose(self) -> Configure:
        return Configure("roulette", {"health": 1}, 0)

    def act(self, machine: Machine) -> None:
        super().act(machine)
        if machine.hosting and self.random.random() < 0.15:
            count = self.random.choice([2, 3, 5, 9, 200])
            names = tuple(Entrant(f"Name {self.random.random()}") for _ in range(count))
            machine.command(Reset() if machine.party.playing else SetEntrants(names))
        elif machine.hosting and self.random.random() < 0.02:
            machine.command(SetPicture(Picture.of(64, 64, self.random.randbytes(4 * 64 * 64))))

    def _note_bytes(self, machine: Machine) -> None:
        seeding = machine.party.raffle.seeding if machine.has_log else None
        if seeding and any(part.secret for part in seeding.contributions):
            self._revealed[seeding.id] = len(machine.party.raffle.past)

    def finish(self, host: Machine) -> None:
        super().finish(host)
        self.outcome.raffles = len(self._revealed)
        # A host that was wrongly taken to be gone can leave a second party, or take its log along.
        if len(self.outcome.faults) <= 1:
            numbers = list(self._revealed.values())
            assert len(set(numbers)) == len(numbers), "a raffle was made again, and not counted"
            assert all(n < len(host.party.raffle.past) for n in numbers), "a raffle was forgotten"
