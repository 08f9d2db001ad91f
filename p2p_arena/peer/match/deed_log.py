"""The deeds of one match, gathered as it goes, so that its end costs no second run of it."""

from p2p_arena.games.deeds import Deed, deeds_in
from p2p_arena.games.game import AnyGame
from p2p_arena.sim.core import Tick
from p2p_arena.sim.tape import Tape
from p2p_arena.sim.world import Event, World


class DeedLog:
    """It has a world of its own, as the live one skips events to catch up, and may be damaged."""

    def __init__(self, game: AnyGame, opening: World) -> None:
        self._acts, self._world = game.acts, opening.copy()
        self._deeds: list[Deed] = []

    def through(self, tape: Tape, tick: Tick) -> list[Deed]:
        if self._acts and (ran := self._world.tick) < tick:
            events: list[Event] = []
            self._world.run(tape.rows(ran, tick), tick - ran, events=events)
            self._deeds += deeds_in(events, self._acts)
        return self._deeds
