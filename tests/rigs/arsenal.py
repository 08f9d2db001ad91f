"""A match of Artillery's arsenal on ground that a test chooses."""

from p2p_arena.games.artillery.orders import Aim, ArtilleryKey
from p2p_arena.games.artillery.view import SPAN, SPANS, TurnStage
from p2p_arena.games.registry import GAMES
from p2p_arena.sim.core import to_fixed, to_vector
from tests.rigs.artillery import LEVEL, Range
from tests.rigs.bench import Bench

ARSENAL = GAMES["artillery-arsenal"]


class Field(Bench):
    """Tanks at those x, in play at once, with no wind and no crates."""

    until, tank, health = Range.until, Range.tank, Range.health

    def __init__(self, *places, hills=lambda x: LEVEL, sides=None, seed=0, tune=None, **settings):
        settings = {"landscape": "desert", "teams": sides is not None} | settings
        config = ARSENAL.config(settings, sides or [0] * len(places), seed)
        config["setup"]["countdown_ticks"] = 0
        config["ground"] = [to_fixed(hills(point * SPAN)) for point in range(SPANS + 1)]
        for seat, x in zip(config["seats"], places, strict=True):
            seat["x"] = to_fixed(x)
        super().__init__(ARSENAL, config | {"strongest_wind": 0, "crate_percent": 0} | (tune or {}))

    def fire(self, seat, angle=90, power=50):
        return self.view.order(Aim(angle, power, self.tank(seat).aim.weapon), ArtilleryKey.FIRE)

    def drop(self, weapon, x, y=LEVEL + 60, vx=0):
        """A shell of seat 0's falls from there, and the round is played to its end."""
        self.state.phase, self.state.shell_count = TurnStage.FLYING, 1
        self.state.shells[0] = {"pos": to_vector(x, y), "vel": to_vector(vx, -1), "weapon": weapon}
        return self.finish_round()

    def finish_round(self, *words):
        number = self.state.round
        return self.until(lambda: self.state.round != number or self.world.over, *words)

    def skip_round(self):
        self.state.phase_ticks = self.world.config.turn_ticks
        return self.finish_round()
