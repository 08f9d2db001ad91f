"""A roulette world whose logo and sections a test can place."""

from p2p_arena.games.lineup import Entrant, Lineup, Picture
from p2p_arena.games.roulette.game import Roulette
from p2p_arena.sim.core import TURN, to_angle, to_fixed

GAME = Roulette()


def entrants(count):
    return tuple(Entrant(f"Name {n + 1}") for n in range(count))


def picture(width, height, colour=(200, 30, 90, 255)):
    return Picture.of(width, height, bytes(colour) * width * height)


class Raffle:
    def __init__(self, names=4, seed=1, logo=None, **settings):
        lineup = Lineup(entrants(names) if isinstance(names, int) else names, logo)
        self.world = GAME.world(GAME.config(settings, [], seed, lineup=lineup))
        self.state = self.world.state

    @property
    def view(self):
        return GAME.view(self.world)

    @property
    def heading(self):
        return self.state.logo.heading * 360 / TURN

    @property
    def lengths(self):
        return list(self.state.sections.length[0 : self.state.sections.count])

    def run(self, ticks):
        return [event for _ in range(ticks) for event in self.world.step([])]

    def skip_countdown(self):
        self.run(self.world.countdown_ticks)
        return self

    def seat_in_order(self):
        """From the top left corner, and all but still."""
        sections = self.state.sections
        sections.phase = 0
        sections.owner[0 : sections.count] = range(sections.count)
        self.world.config.lap_ticks = 2_000_000
        return self.skip_countdown()

    def throw(self, x, y, degrees):
        """The events of the tick on which it reaches a wall."""
        logo = self.state.logo
        logo.pos.x, logo.pos.y = to_fixed(x), to_fixed(y)
        logo.heading, logo.speed = to_angle(degrees), to_fixed(5)
        return next(events for _ in range(2000) if (events := self.run(1)))

    def finish(self):
        events = []
        while not self.world.over:
            events += self.run(1)
        return events
