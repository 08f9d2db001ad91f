"""A match of Tanked! with its pieces put where a test wants them."""

import math

from p2p_arena.games.tanks.field import COLUMNS, ROWS, Cell
from p2p_arena.games.tanks.game import Tanks
from p2p_arena.sim.core import to_angle, to_vector
from tests.rigs.bench import Bench

GAME = Tanks()
PARKED = (16, 620, 0)


class Yard(Bench):
    """Tanks are (x, y, degrees), unshielded, and in play at once. Added walls replace the items."""

    def __init__(self, *tanks, walls=(), water=(), sides=None, seed=0, tune=None, **settings):
        settings = {"map": "empty", "teams": sides is not None} | settings
        config = GAME.config(settings, sides or [0] * len(tanks), seed)
        config["setup"]["countdown_ticks"] = 0
        for kind, cells in ((Cell.WALL, walls), (Cell.WATER, water)):
            for column, row in cells:
                config["cells"][row % ROWS][column % COLUMNS] = int(kind)
                config["spot_count"] = 0
        super().__init__(GAME, config | (tune or {}))
        for seat, place in enumerate(tanks):
            self.put(seat, *place)
            self.state.tanks[seat].shield_ticks = 0

    def put(self, seat, x, y, degrees=0):
        self.state.tanks[seat].pos = to_vector(x, y)
        self.state.tanks[seat].heading = to_angle(degrees % 360)

    def launch(self, owner, x, y, degrees, speed=7):
        way = speed * math.cos(math.radians(degrees)), speed * math.sin(math.radians(degrees))
        bullet = {"pos": to_vector(x, y), "vel": to_vector(*way), "owner": owner}
        self.state.bullets[self.state.bullet_count] = bullet
        self.state.bullet_count += 1

    def shoot(self, *duels):
        """For each (shooter, victim), a hit in the next tick, which this runs."""
        for shooter, victim in duels:
            tank, degrees = self.tank(victim), 180 * (shooter % 2)
            self.launch(shooter, tank.x - 25 * math.cos(math.radians(degrees)), tank.y, degrees)
        return self.run(1)

    def tank(self, seat=0):
        return self.view.tanks[seat]

    @property
    def lives(self):
        return [tank.lives for tank in self.view.tanks]


def wall_along(column):
    return [(column, row) for row in range(ROWS)]
