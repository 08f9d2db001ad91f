"""A match between bots with no party behind it, for backdrops, the lobby and screenshots."""

from collections.abc import Sequence
from random import Random

from p2p_arena.games.lineup import SAMPLE_LINEUP, Lineup
from p2p_arena.games.registry import GAMES
from p2p_arena.games.settings import Chosen
from p2p_arena.lockstep.preview import Cues
from p2p_arena.party.lobby.types import Player
from p2p_arena.party.match.types import Match
from p2p_arena.peer.api.snapshot import Frame
from p2p_arena.sim.tape import Tape


def sample_match(
    game: str,
    names: Sequence[str],
    seed: int,
    settings: Chosen | None = None,
    lineup: Lineup = SAMPLE_LINEUP,
    looks: Sequence[tuple[int, int]] = (),
) -> Match:
    """`looks` has the first seats' colours and emblems."""
    looks = [*looks, *((seat, seat) for seat in range(len(looks), len(names)))]
    seats = tuple(
        Player(f"bot/{seat}", name, None, seat, 1 if seat % 2 else 0, *looks[seat])
        for seat, name in enumerate(names)
    )
    chosen, teams = settings or {}, [player.team for player in seats]
    config = GAMES[game].config(chosen, teams, seed, lineup=lineup)
    listed = lineup if GAMES[game].seatless else None
    return Match(f"{seed:016x}", 1, game, chosen, config, seed, 0, seats, lineup=listed)


class Exhibition:
    def __init__(self, match: Match) -> None:
        self.match, self._game = match, GAMES[match.game]
        seats = range(len(match.seats))
        self._bots = [self._game.bot(seat, "normal", Random(match.seed + seat)) for seat in seats]
        self._previous = self.world = self._game.world(match.config)
        self.tape = Tape(len(seats))
        self._cues = Cues(self._game.announcements)

    def step(self) -> None:
        view = self._game.view(self.world)
        self._previous, self.world = self.world, self.world.copy()
        self.tape.append(row := [bot.play(view) for bot in self._bots])
        events = self.world.step(row)
        self._cues.add_sealed(events, self.world.tick)

    @property
    def frame(self) -> Frame:
        return Frame(
            match=self.match,
            previous=self._previous,
            current=self.world,
            sealed=self.world,
            at=0,
            cues=tuple(self._cues.recent),
            catching_up=False,
            resumes_at=0,
        )
