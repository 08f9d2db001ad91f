"""A world of any game with seats, stepped by hand, and the events that it has reported."""

from p2p_arena.store.replays import load_replay
from tools.release.golden import FOLDER


def played_back(path):
    """The view at the end of a replay, which may still be growing, and all of its events."""
    replay, events = load_replay(path), []
    world, tape = replay.opening, replay.tape
    world.run(tape.rows(0, tape.ticks), tape.ticks, events=events)
    return replay.game.view(world), events


def golden_events(game):
    return [event for path in FOLDER.glob(f"{game}-v*.replay") for event in played_back(path)[1]]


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
