"""A match of artillery on ground that a test chooses."""

from p2p_arena.games.artillery.game import Artillery, Practice
from p2p_arena.games.artillery.orders import ArtilleryKey, Weapon
from p2p_arena.games.artillery.view import SPAN, SPANS, TurnStage
from p2p_arena.sim.core import to_fixed, to_vector
from tests.rigs.bench import Bench

BATTLE, PRACTICE = Artillery(), Practice()
WEAPONS = BATTLE.view(BATTLE.world(BATTLE.config({}, [0, 1], 0))).rules.inputs.weapons
LEVEL = 200
HULL_Y = LEVEL + 17


class Range(Bench):
    """Tanks at those x, in play at once, with every slot full. Side 0 goes first."""

    def __init__(self, *places, game=BATTLE, hills=lambda x: LEVEL, sides=None, seed=0, **settings):
        settings |= {"teams": True} if sides else {}
        config = game.config(settings, sides or [0] * len(places), seed) | {"first_side": 0}
        config["setup"]["countdown_ticks"] = 0
        config["ground"] = [to_fixed(hills(point * SPAN)) for point in range(SPANS + 1)]
        for seat, x in zip(config["seats"], places, strict=True):
            seat |= {"x": to_fixed(x), "angle": 50}
        for weapon in config["weapons"]:
            weapon["percent"] = 100
        super().__init__(game, config)

    def tank(self, seat=0):
        return self.view.tanks[seat]

    def word(self, seat=0, keys=0, **aim):
        return self.view.order(self.tank(seat).aim._replace(**aim), keys)

    def fire(self, seat=0, **aim):
        return self.word(seat, ArtilleryKey.FIRE, **aim)

    def until(self, condition, *words):
        for _ in range(10_000):
            if condition():
                return self
            self.run(1, *words)
        raise AssertionError("it never happened")

    def finish_turn(self, *words):
        turn = self.state.turn
        return self.until(lambda: self.state.turn != turn or self.world.over, *words)

    def skip_turn(self):
        self.state.phase_ticks = self.world.config.turn_ticks
        return self.finish_turn()

    def launch(self, seat, x, y, vx=0, vy=-8, weapon=Weapon.SHOT):
        """Put a shell of that seat's in the air, free of gravity."""
        self.state.phase = TurnStage.FLYING
        shell = {"pos": to_vector(x, y), "vel": to_vector(vx, vy), "flying": 1}
        self.state.tanks[seat].shot = {"turn": self.state.turn, "weapon": weapon, "shell": shell}
        return self

    def strike(self, seat, victim, weapon=Weapon.SHOT):
        """A direct hit in the next tick."""
        tank = self.tank(victim)
        return self.launch(seat, tank.x, tank.y + 42, weapon=weapon)

    @property
    def health(self):
        return [tank.health for tank in self.view.tanks]

    @property
    def up(self):
        return [tank.seat for tank in self.view.tanks if self.view.awaits(tank.seat)]
