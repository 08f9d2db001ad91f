"""Artillery's loadouts, bots and targets in bulk."""

import argparse
import math
import sys
from array import array
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from random import Random
from statistics import fmean, median

from p2p_arena.games.artillery.game import Artillery, Practice
from p2p_arena.games.artillery.orders import MAX_POWER, Aim, ArtilleryKey, Weapon, input_layout
from p2p_arena.games.artillery.view import FIELD_WIDTH, ArtilleryView, Phase, height_at
from p2p_arena.games.game import AnyGame
from p2p_arena.games.settings import Chosen, Skill
from p2p_arena.sim.core import ONE, Tick, to_ticks
from p2p_arena.sim.world import World
from tools.harness.bot_matches import SKILLS, seat_bots, winner

BATTLE, PRACTICE = Artillery(), Practice()
LONGEST_MATCH: Tick = to_ticks(30 * 60)
ON_TARGET = 10
"""A mean miss under this is the tremble of the hand, which no correction removes."""
STRIDE: Tick = 6
"""Bots are asked this seldom, as they are on a host that lags, and it is that much faster."""


class TrialError(AssertionError):
    """Something that must always hold did not."""


def opening(game: AnyGame, seats: int, seed: int, settings: Chosen) -> World:
    config = game.config(settings, [seat % 2 for seat in range(seats)], seed)
    config["setup"]["countdown_ticks"] = 0
    return game.world(config)


def turns_of(world: World, skills: Sequence[Skill], seed: int) -> Iterator[ArtilleryView]:
    """Let bots play it out, and give the view after each volley."""
    bots = seat_bots(BATTLE, skills, seed)
    shown = 0
    while not world.over:
        if world.tick > LONGEST_MATCH:
            raise TrialError(f"the match of seed {seed} does not end")
        words = [0] * len(bots)
        if world.state.phase == Phase.AIMING:
            view = BATTLE.view(world)
            words = [bot.play(view) for bot in bots]
        world.run(array("I", words * STRIDE), STRIDE)
        if world.state.phase == Phase.RESTING and world.state.turn != shown:
            shown = world.state.turn
            yield BATTLE.view(world)


def fill_rates(seeds: int) -> dict[Weapon, float]:
    config = BATTLE.config({}, [0, 1], 0)
    weapons = input_layout(BATTLE.rules_version).weapons
    filled = dict.fromkeys(weapons, 0)
    for seed in range(seeds):
        config["setup"]["seed"] = seed
        for tank in (tanks := BATTLE.view(BATTLE.world(config)).tanks):
            if sum(count > 0 for count in tank.ammo) < 3:
                raise TrialError(f"seed {seed} gives the loadout {tank.ammo}")
        for weapon in weapons:
            filled[weapon] += tanks[0].ammo[weapon]
    return {w: filled[w] / (seeds * config["weapons"][w]["slots"]) for w in weapons}


def check_footing(view: ArtilleryView, half_track: float) -> None:
    for tank in view.tanks:
        middle = height_at(view.ground, tank.x)
        ends = fmean(height_at(view.ground, tank.x + way * half_track) for way in (-1, 1))
        if not (0 < tank.x < FIELD_WIDTH and tank.y >= 0):
            raise TrialError(f"a tank is off the map at {tank.x, tank.y}")
        if tank.y < middle - 0.01:
            raise TrialError(f"a tank is {middle - tank.y} deep in the ground")
        if tank.y > max(middle, ends) + 0.01:
            raise TrialError(f"a tank floats {tank.y - max(middle, ends)} above the ground")


def mixed_match(seed: int) -> World:
    """Any number of bots, skills and settings, checked after every volley."""
    random = Random(seed)
    switches = ("teams", "wind", "friendly_fire", "same_loadout")
    settings: Chosen = {name: random.random() < 0.5 for name in switches}
    settings["turns"] = random.choice(("auto", "alternate", "together"))
    skills = random.choices(SKILLS, k=random.randint(2, 8))
    world = opening(BATTLE, len(skills), seed, settings)
    for view in turns_of(world, skills, seed):
        check_footing(view, world.config.half_track / ONE)
    return world


def win_rate(better: Skill, worse: Skill, matches: int) -> float:
    """Seats alternate, and a draw is not a win."""
    wins = 0
    for seed in range(matches):
        world = opening(BATTLE, 2, seed, {})
        for _ in turns_of(world, (worse, better) if seed % 2 else (better, worse), seed):
            pass
        wins += winner(BATTLE, world) == seed % 2
    return wins / matches


def ranging(skill: Skill, matches: int, shots: int = 6) -> tuple[list[float], float]:
    """In duels: each shot's mean distance from the hull, and which is usually the first to hurt."""
    misses: dict[int, list[float]] = defaultdict(list)
    first_hits = []
    for seed in range(matches):
        world = opening(BATTLE, 2, seed, {"health": 500, "turns": "together", "sudden_death": 99})
        first_hit = math.inf
        # Where it stood when the shot was fired, and not where it fell afterwards.
        mark = BATTLE.view(world).tanks[1]
        for view in turns_of(world, (skill, "easy"), seed):
            gun = view.tanks[0]
            assert gun.shot
            place = (mark.x, mark.y + view.rules.hull_height)
            miss = math.dist(gun.shot.shell[:2], place) - view.rules.hull_radius
            misses[gun.shots].append(max(0, miss))
            first_hit = min(first_hit, gun.shots if gun.hits else math.inf)
            mark = view.tanks[1]
            if gun.shots >= shots:
                break
        first_hits.append(first_hit)
    return [fmean(misses[shot + 1]) for shot in range(shots)], median(first_hits)


def hit_the_target(world: World) -> World:
    """Search the aims for one that hits with the weapon in hand, and give the next turn."""
    view = PRACTICE.view(world)
    tank, target = view.tanks[0], view.target
    assert target
    for elevation in sorted(range(20, 90), key=lambda degrees: abs(degrees - 60)):
        angle = elevation if target.x > tank.x else 180 - elevation
        for power in range(MAX_POWER + 1):
            trial = world.copy()
            word = view.order(Aim(angle, power, tank.aim.weapon), ArtilleryKey.FIRE)
            rows = array("I", [word, *[0] * (world.seats - 1)] * 200)
            while trial.state.turn == view.turn and not trial.over:
                trial.run(rows, 200)
            if trial.state.tanks[0].hits > tank.hits:
                return trial
    raise TrialError(f"no aim from {tank.x, tank.y} hits {target}")


def targets_hit(seeds: int, each: int = 10) -> int:
    hits = 0
    for seed in range(seeds):
        settings: Chosen = {"shots": each, "wind": seed % 2 == 1, "turn_seconds": 5}
        world = opening(PRACTICE, 8 if seed % 3 == 2 else 1, seed, settings)
        for _ in range(each):
            world = hit_the_target(world)
        hits += world.state.tanks[0].hits
    return hits


def report(seeds: int, matches: int) -> bool:
    """Whether the rates are as they should be. What must never happen raises `TrialError`."""
    good = True
    rows = BATTLE.config({}, [0, 1], 0)["weapons"]
    for weapon, rate in fill_rates(seeds).items():
        wanted = rows[weapon]["percent"] / 100
        print(f"{weapon.name.title()} fills {rate:.2%} of slots ({wanted:.0%} wanted)")
        good &= abs(rate - wanted) < 2 / math.sqrt(seeds)
    ticks = [mixed_match(seed).tick for seed in range(matches)]
    print(f"{matches} mixed matches ended: median {median(ticks):.0f} ticks, longest {max(ticks)}")
    for worse, better in pairwise(SKILLS):
        rate = win_rate(better, worse, matches)
        print(f"{better} beats {worse} in {rate:.1%}")
        good &= rate >= 0.6
    for skill in SKILLS:
        misses, first_hit = ranging(skill, matches)
        print(
            f"{skill} misses by {[round(miss, 1) for miss in misses]}; first hit: shot {first_hit}"
        )
        good &= all(later < miss for miss, later in pairwise(misses) if miss > ON_TARGET)
    print(f"{targets_hit(matches)} practice targets were all hit")
    return good


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=10_000, help="how many loadouts")
    parser.add_argument("--matches", type=int, default=200, help="for each of the other trials")
    arguments = parser.parse_args()
    return 0 if report(arguments.seeds, arguments.matches) else 1


if __name__ == "__main__":
    sys.exit(main())
