"""Tanks that drive and fire at random, in classic Tanked! and in its party modes."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import cycle, repeat
from random import Random

from p2p_arena.games.brawl.game import Frenzy, Hill, Rounds
from p2p_arena.games.brawl.view import BrawlEvent, BrawlView, Mode
from p2p_arena.games.brawl.weapons import Weapon
from p2p_arena.games.game import AnyGame
from p2p_arena.games.settings import Chosen
from p2p_arena.games.tanks.game import Tanks
from p2p_arena.games.tanks.maps import MapName
from p2p_arena.games.tanks.view import TanksEvent, TanksKey, TanksView
from p2p_arena.sim.core import Tick
from p2p_arena.sim.world import Event
from tools.harness.bot_matches import without_countdown
from tools.trials.soak.loop import RandomMatch, SoakError, View
from tools.trials.soak.tank_geometry import (
    Inspector,
    check_all_can_drive_free,
    pass_through,
)

CLASSIC = Tanks()
PARTY_MODES: tuple[AnyGame, ...] = (Rounds(), Frenzy(), Hill())
ESCAPE_EVERY_TICKS: Tick = 250

inspector_of = lru_cache(maxsize=2)(Inspector)


def check_shots(before: BrawlView, after: BrawlView, events: list[Event]) -> None:
    """Every low shot that is still flying had a clear path through this tick."""
    field = after.rules.field
    bounced = {event.seat for event in events if event.kind == BrawlEvent.BOUNCE}
    hulls = [
        (old.seat, (old.x, old.y, new.vx, new.vy, after.rules.hull_radius))
        for old, new in zip(before.tanks, after.tanks, strict=True)
        if old.on_field
    ]
    for shot in after.bullets:
        # Of one that may just have bounced, only the end of its path is known.
        moved = shot.age_ticks and not (shot.bounces and shot.owner in bounced)
        dx, dy = (shot.vx, shot.vy) if moved else (0, 0)
        path = ((shot.x - dx) % field.width, (shot.y - dy) % field.height, dx, dy, shot.radius)
        inspector_of(after.rules.cells).check_walls(path)
        for seat, hull in hulls:
            can_hit = moved and (seat != shot.owner or shot.bounces)
            if can_hit and pass_through(field, path, hull):
                raise SoakError(f"a shot went through tank {seat}")


def random_rows(random: Random, seats: int, firing: float) -> Iterator[list[int]]:
    """Keys that are held for a while, and mostly forward, so that tanks really press on things."""
    row = [0] * seats
    while True:
        if random.random() < seats / 20:
            gear = random.choice([TanksKey.FORWARD] * 4 + [TanksKey.BACK, TanksKey(0)])
            turn = random.choice([TanksKey.LEFT, TanksKey.RIGHT, TanksKey(0), TanksKey(0)])
            fire = TanksKey.FIRE if random.random() < firing else 0
            row[random.randrange(seats)] = gear | turn | fire
        yield row


class _Driving(RandomMatch[View]):
    def __init__(self, game: AnyGame, seats: int, settings: Chosen, random: Random) -> None:
        seed = random.getrandbits(32)
        super().__init__(game, without_countdown(game, [0] * seats, seed, settings))
        self._rows = random_rows(random, seats, firing=random.choice([0.1, 0.5, 0.9]))

    def step(self, view: View) -> list[Event]:
        return self.world.step(next(self._rows))


class TanksMatch(_Driving[TanksView]):
    cut_at = 2500

    def __init__(self, map_name: MapName, random: Random) -> None:
        settings = {"map": map_name, "lives": 99, "minutes": 0, "magazine": random.randint(1, 9)}
        super().__init__(
            CLASSIC, CLASSIC.max_seats, {**settings, "ricochet": random.random() < 0.5}, random
        )
        self._inspector = Inspector(CLASSIC.view(self.world).rules.cells)

    def check(self, before: TanksView, after: TanksView, events: list[Event]) -> list[str]:
        self._inspector.check_hulls(after)
        self._inspector.check_bullets(before, after)
        if after.tick % ESCAPE_EVERY_TICKS == 0:
            check_all_can_drive_free(CLASSIC, self.world, "bullet_count")
        return [TanksEvent(event.kind).name.lower() for event in events]


class BrawlMatch(_Driving[BrawlView]):
    cut_at = 3000

    def __init__(self, game: AnyGame, seats: int, random: Random) -> None:
        super().__init__(game, seats, {"armour": random.randint(1, 3)}, random)

    def check(self, before: BrawlView, after: BrawlView, events: list[Event]) -> list[str]:
        inspector_of(after.rules.cells).check_hulls(after)
        check_shots(before, after, events)
        # In `rounds` a tank may die of the closing field while it is being tried.
        if after.tick % ESCAPE_EVERY_TICKS == 0 and after.party.mode is not Mode.ROUNDS:
            check_all_can_drive_free(self.game, self.world, "shot_count")
        shots = [Weapon(e.value).name.lower() for e in events if e.kind == BrawlEvent.SHOT]
        return [*shots, *("kill" for event in events if event.kind == BrawlEvent.KILL)]


def tanks_matches(map_name: MapName, seed: int) -> Iterator[TanksMatch]:
    """They never run out."""
    return map(TanksMatch, repeat(map_name), repeat(Random(seed)))


def brawl_matches(game: AnyGame, seed: int) -> Iterator[BrawlMatch]:
    """They never run out. Every other one is on a small map."""
    return map(BrawlMatch, repeat(game), cycle((game.max_seats, 6)), repeat(Random(seed)))
