"""The bots that a peer runs for a match's seats."""

from random import Random
from typing import Any

from p2p_arena.games.game import AnyGame, Bot
from p2p_arena.games.settings import SettingError, Settings, settle
from p2p_arena.party.match.types import Match
from p2p_arena.sim.world import World


def shared_settings(match: Match) -> Settings:
    """The settings that every game has. A value that this version does not know gives defaults."""
    try:
        names = Settings.__struct_fields__
        return settle(Settings, {k: v for k, v in match.settings.items() if k in names})
    except SettingError:
        return Settings()


class Bots:
    """A bot for whichever seat needs one. With the match's seed, it plays the same every time."""

    def __init__(self, game: AnyGame, match: Match) -> None:
        self._game = game
        self._seed = match.seed
        self._skill = shared_settings(match).bot_skill
        self._bots: dict[int, Bot[Any]] = {}

    def play(self, seats: list[int], world: World) -> dict[int, int]:
        if not seats:
            return {}
        for seat in seats:
            if seat not in self._bots:
                self._bots[seat] = self._game.bot(seat, self._skill, Random(f"{self._seed}/{seat}"))
        view = self._game.view(world)
        return {seat: self._bots[seat].play(view) for seat in seats}
