"""Check the collisions of Tanked!'s party modes.

Eight tanks drive and fire at random on every map, and the geometry is that of `tanks_soak`.
"""

import argparse
from collections import Counter
from functools import lru_cache
from random import Random

from p2p_arena.games.brawl.game import Frenzy, Hill, Rounds
from p2p_arena.games.brawl.view import BrawlEvent, BrawlView, Mode
from p2p_arena.games.brawl.weapons import Weapon
from p2p_arena.games.game import AnyGame
from p2p_arena.games.tanks.field import HEIGHT, WIDTH
from p2p_arena.sim.core import MAX_SEATS, Tick
from p2p_arena.sim.world import Event
from tools.trials.tanks_soak import (
    ESCAPE_EVERY_TICKS,
    GRAZE,
    CollisionError,
    Inspector,
    are_near,
    check_all_can_drive_free,
    closest_pass,
    random_rows,
)

GAMES: tuple[AnyGame, ...] = (Rounds(), Frenzy(), Hill())
MATCH_TICKS = 3000

inspector_of = lru_cache(maxsize=2)(Inspector)


def check_shots(before: BrawlView, after: BrawlView, events: list[Event]) -> None:
    """Every low shot that is still flying had a clear path through this tick."""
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
        path = ((shot.x - dx) % WIDTH, (shot.y - dy) % HEIGHT, dx, dy, shot.radius)
        inspector_of(after.rules.cells).check_walls(path, after.tick)
        for seat, hull in hulls:
            can_hit = moved and (seat != shot.owner or shot.bounces)
            if can_hit and are_near(path, hull) and closest_pass(path, hull) < -GRAZE:
                raise CollisionError(f"tick {after.tick}: a shot went through tank {seat}")


def soak(game: AnyGame, ticks: Tick, seed: int) -> Counter[str]:
    """Raises `CollisionError`, or counts the ticks, the kills and each weapon's shots."""
    random = Random(seed)
    seen: Counter[str] = Counter()
    while (left := ticks - seen["ticks"]) > 0:
        config = game.config(
            {"armour": random.randint(1, 3)}, [0] * MAX_SEATS, random.getrandbits(32)
        )
        config["setup"]["countdown_ticks"] = 0
        world = game.world(config)
        view: BrawlView = game.view(world)
        rows = random_rows(random, firing=random.choice([0.1, 0.5, 0.9]))
        while world.tick < min(left, MATCH_TICKS) and not world.over:
            events = world.step(next(rows))
            seen.update(Weapon(e.value).name.lower() for e in events if e.kind == BrawlEvent.SHOT)
            seen["kills"] += sum(event.kind == BrawlEvent.KILL for event in events)
            before, view = view, game.view(world)
            inspector_of(view.rules.cells).check_hulls(view)
            check_shots(before, view, events)
            # In `rounds` a tank may die of the closing field while it is being tried.
            if world.tick % ESCAPE_EVERY_TICKS == 0 and view.party.mode is not Mode.ROUNDS:
                check_all_can_drive_free(world, game, "shot_count")
        seen["ticks"] += world.tick
    return seen


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--ticks", type=int, default=200_000, help="in each mode")
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    for game in GAMES:
        seen = soak(game, arguments.ticks, arguments.seed)
        counts = ", ".join(f"{count:,} {what}" for what, count in seen.most_common())
        print(f"{game.title}: no fault in {counts}", flush=True)


if __name__ == "__main__":
    main()
