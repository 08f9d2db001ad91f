"""Bots of any skill in classic Artillery, and random aims in its arsenal."""

from collections import deque
from collections.abc import Sequence
from itertools import combinations
from random import Random
from statistics import fmean

from p2p_arena.games.arsenal.game import Arsenal
from p2p_arena.games.arsenal.view import ArsenalView
from p2p_arena.games.artillery.orders import MAX_ANGLE, MAX_POWER, Aim, ArtilleryKey, Weapon
from p2p_arena.games.artillery.view import (
    FIELD_WIDTH,
    ArtilleryEvent,
    ArtilleryView,
    TurnStage,
    height_at,
)
from p2p_arena.games.settings import Chosen
from p2p_arena.sim.core import ONE, Tick, to_ticks
from p2p_arena.sim.world import Event
from tools.harness.bot_matches import SKILLS, seat_bots
from tools.trials.artillery import BATTLE, LONGEST_MATCH, let_bots_aim, opening
from tools.trials.soak.loop import RandomMatch, SoakError

ARSENAL = Arsenal()
LONGEST_VOLLEY: Tick = to_ticks(20)
"""A shot straight up from the moon takes 14 s."""
GRAZE = 0.1


def check_footing(view: ArtilleryView, half_track: float) -> None:
    for tank in view.tanks:
        middle = height_at(view.ground, tank.x)
        ends = fmean(height_at(view.ground, tank.x + way * half_track) for way in (-1, 1))
        if not (0 < tank.x < FIELD_WIDTH and tank.y >= 0):
            raise SoakError(f"a tank is off the map at {tank.x, tank.y}")
        if tank.y < middle - 0.01:
            raise SoakError(f"a tank is {middle - tank.y} deep in the ground")
        if tank.y > max(middle, ends) + 0.01:
            raise SoakError(f"a tank floats {tank.y - max(middle, ends)} above the ground")


def check_tick(view: ArsenalView) -> None:
    if view.stage is not TurnStage.AIMING and view.stage_ticks > LONGEST_VOLLEY:
        raise SoakError("a volley does not end")
    for tank in view.tanks:
        if tank.y < height_at(view.ground, tank.x) - GRAZE:
            raise SoakError(f"tank {tank.seat} is buried")
    for crate in view.crates:
        if crate.y < view.water - 1:
            raise SoakError("a crate has sunk")


def check_shells(recent: Sequence[ArsenalView]) -> None:
    """Dirt may land on a shell, which bursts in the next tick. Its flames come up in the third."""
    for shell in recent[-1].missiles:
        lowest = min(height_at(view.ground, shell.x) for view in recent)
        if shell.weapon is not Weapon.DIGGER and shell.y < lowest - GRAZE:
            raise SoakError(f"a {shell.weapon.name.lower()} is {lowest - shell.y:.1f} deep")


def check_rest(view: ArsenalView, half_track: float) -> None:
    check_footing(view, half_track)
    living = [tank for tank in view.tanks if tank.health]
    for a, b in combinations(living, 2):
        if abs(a.x - b.x) < 2 * view.rules.hull_radius - 2:
            raise SoakError(f"tanks {a.seat} and {b.seat} are wedged together")
    if any(tank.y + view.rules.hull_height < view.water for tank in living):
        raise SoakError("a tank lives under water")


def random_word(view: ArsenalView, seat: int, random: Random) -> int:
    weapon = random.choice([weapon for weapon in view.rack(seat) if weapon is not None])
    power = round(MAX_POWER * random.random() ** 2)
    aim = Aim(random.randint(0, MAX_ANGLE), power, Weapon(weapon % Weapon.METEOR))
    return view.order(aim, random.choice([*ArtilleryKey, ArtilleryKey.FIRE]))


class ArtilleryMatch(RandomMatch[ArtilleryView]):
    """Any number of bots, skills and settings, checked after every volley."""

    longest = LONGEST_MATCH

    def __init__(self, seed: int) -> None:
        random = Random(seed)
        switches = ("teams", "wind", "friendly_fire", "same_loadout")
        settings: Chosen = {name: random.random() < 0.5 for name in switches}
        settings["turns"] = random.choice(("auto", "alternate", "together"))
        skills = random.choices(SKILLS, k=random.randint(2, 8))
        super().__init__(BATTLE, opening(BATTLE, len(skills), seed, settings))
        self._bots = seat_bots(BATTLE, skills, seed)

    def step(self, view: ArtilleryView) -> list[Event]:
        let_bots_aim(self.world, self._bots)
        return []

    def check(self, before: ArtilleryView, after: ArtilleryView, events: list[Event]) -> list[str]:
        if after.stage is not TurnStage.RESTING or before.stage is TurnStage.RESTING:
            return []
        check_footing(after, self.world.config.half_track / ONE)
        return ["volley"]


class ArsenalMatch(RandomMatch[ArsenalView]):
    def __init__(self, seed: int) -> None:
        self._random, self._row = Random(seed), [0] * (2 + seed % 15)
        settings: Chosen = {"teams": self._random.random() < 0.3}
        super().__init__(ARSENAL, opening(ARSENAL, len(self._row), seed, settings))
        self._recent = deque([ARSENAL.view(self.world)], maxlen=3)

    def step(self, view: ArsenalView) -> list[Event]:
        if view.stage is TurnStage.AIMING and view.stage_ticks % 20 == 0:
            self._row = [random_word(view, seat, self._random) for seat in range(len(self._row))]
        return self.world.step(self._row)

    def check(self, before: ArsenalView, after: ArsenalView, events: list[Event]) -> list[str]:
        self._recent.append(after)
        check_tick(after)
        check_shells(self._recent)
        seen = [Weapon(e.value).name.lower() for e in events if e.kind == ArtilleryEvent.SHOT]
        if after.round == before.round:
            return seen
        check_rest(after, self.world.config.half_track / ONE)
        return [*seen, "round"]
