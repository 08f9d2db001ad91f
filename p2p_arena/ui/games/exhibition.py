"""A match between bots with no party behind it, for the menu's backdrop and for screenshots."""

from collections.abc import Sequence
from random import Random

from p2p_arena.games.lineup import SAMPLE_LINEUP, Lineup
from p2p_arena.games.registry import GAMES
from p2p_arena.games.settings import Chosen
from p2p_arena.lockstep.preview import Cues
from p2p_arena.party.model import Match, Player
from p2p_arena.peer.api.snapshot import Frame


class Exhibition:
    def __init__(
        self,
        game: str,
        names: Sequence[str],
        seed: int,
        settings: Chosen | None = None,
        lineup: Lineup = SAMPLE_LINEUP,
    ) -> None:
        self._game, chosen = GAMES[game], settings or {}
        seats = tuple(
            Player(f"bot/{seat}", name, None, seat, 1 if seat % 2 else 0)
            for seat, name in enumerate(names)
        )
        config = self._game.config(chosen, [player.team for player in seats], seed, lineup=lineup)
        listed = lineup if self._game.seatless else None
        self.match = Match(f"{seed:016x}", 1, game, chosen, config, seed, 0, seats, lineup=listed)
        self._bots = [self._game.bot(n, "normal", Random(seed + n)) for n in range(len(seats))]
        self._previous = self.world = self._game.world(config)
        self._cues = Cues(self._game.announcements)

    def step(self) -> None:
        view = self._game.view(self.world)
        self._previous, self.world = self.world, self.world.copy()
        events = self.world.step([bot.play(view) for bot in self._bots])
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
