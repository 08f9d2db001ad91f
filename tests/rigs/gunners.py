"""Players at one keyboard, on a stage that shows a `Range`."""

from p2p_arena.lockstep.preview import Cues
from p2p_arena.peer.api.snapshot import Frame
from p2p_arena.sim.core import TICK_SECONDS
from p2p_arena.ui.events import Pointer
from p2p_arena.ui.games.exhibition import Exhibition, sample_match
from p2p_arena.ui.games.stage import Stage
from tests.rigs.controls import at_keyboard


class Gunners:
    def __init__(self, field, *seats):
        self.field = field
        names = [f"Player {seat}" for seat in range(field.world.seats)]
        self._match = Exhibition(sample_match(field.game.name, names, 0)).match
        self._cues = Cues(field.game.announcements)
        self.stage = Stage(self._frame(), seats)
        self.stage.take_controls(at_keyboard(self.stage.own_slots))
        self.stage.advance(self._frame(), 1, 0)

    def _frame(self):
        world = self.field.world.copy()
        return Frame(self._match, world, world, world, 0, tuple(self._cues.recent), False, 0)

    @property
    def words(self):
        return {c.seat: c.word(self.stage.scene) for c in self.stage.mappers}

    def run(self, ticks=1):
        world = self.field.world
        for _ in range(ticks):
            words = self.words
            events = world.step([words.get(seat, 0) for seat in range(world.seats)])
            self._cues.add_sealed(events, world.tick)
            self.stage.advance(self._frame(), 1, world.tick * TICK_SECONDS)
        return self

    def hold(self, *keys):
        for key in keys:
            for mapper in self.stage.mappers:
                mapper.press(key, self.stage.scene)
        return self

    def release(self, *keys):
        for key in keys:
            for mapper in self.stage.mappers:
                mapper.release(key, self.stage.scene)
        return self

    def tap(self, *keys):
        for key in keys:
            self.hold(key).run().release(key)
        return self

    def mouse(self, change, x, y):
        self.stage.mappers[0].point(Pointer(change, x, y), self.stage.scene)
        return self

    def click(self, rect):
        return self.mouse("press", *rect.centre).mouse("release", *rect.centre).run()
