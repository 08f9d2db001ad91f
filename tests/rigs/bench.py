"""A world of any game with seats, stepped by hand, and the events that it has reported."""

from p2p_arena.store.replays import load_replay
from tools.release.golden import FOLDER


def golden_events(game):
    events = []
    for replay in map(load_replay, FOLDER.glob(f"{game}-v*.replay")):
        tape = replay.tape
        replay.opening.copy().run(tape.rows(0, tape.ticks), tape.ticks, events=events)
    return events


class Bench:
    def __init__(self, game, config):
        self.game, self.world, self.events = game, game.world(config), []
        self.state = self.world.state

    def run(self, ticks, *words):
        """Hold those words, seat by seat."""
        row = [*words, *[0] * (self.world.seats - len(words))]
        for _ in range(ticks):
            self.events += self.world.step(row)
        return self

    def seen(self, kind):
        return [event for event in self.events if event.kind == kind]

    @property
    def view(self):
        return self.game.view(self.world)

    @property
    def places(self):
        return [placing.place for placing in self.game.placings(self.world)]
