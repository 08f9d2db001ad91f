"""Artillery's loadouts, its bots, and the targets of its practice mode."""

import math
from array import array
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from statistics import fmean, median
from typing import Any

from p2p_arena.games.artillery.game import Artillery, Practice
from p2p_arena.games.artillery.orders import MAX_POWER, Aim, ArtilleryKey, Weapon, input_layout
from p2p_arena.games.artillery.view import ArtilleryView, TurnStage
from p2p_arena.games.game import AnyGame, Bot
from p2p_arena.games.settings import Chosen, Skill
from p2p_arena.sim.core import Tick, to_ticks
from p2p_arena.sim.world import World
from tools.harness.bot_matches import (
    SKILLS,
    fraction_won,
    seat_bots,
    two_teams,
    winner,
    without_countdown,
)
from tools.harness.figures import Row
from tools.trials.judging import level_row

BATTLE, PRACTICE = Artillery(), Practice()
LONGEST_MATCH: Tick = to_ticks(30 * 60)
LOADOUTS = 10_000
ON_TARGET = 10
"""A mean miss under this is the tremble of the hand, which no correction removes."""
STRIDE: Tick = 6
"""Bots are asked this seldom, as they are on a host that lags, and it is that much faster."""


def opening(game: AnyGame, seats: int, seed: int, settings: Chosen) -> World:
    return without_countdown(game, two_teams(seats), seed, settings)


def let_bots_aim(world: World, bots: Sequence[Bot[Any]]) -> None:
    """Step the world by one stride."""
    words = [0] * len(bots)
    if world.state.phase == TurnStage.AIMING:
        view = BATTLE.view(world)
        words = [bot.play(view) for bot in bots]
    world.run(array("I", words * STRIDE), STRIDE)


def turns_of(world: World, skills: Sequence[Skill], seed: int) -> Iterator[ArtilleryView]:
    """Let bots play it out, and give the view after each volley."""
    bots = seat_bots(BATTLE, skills, seed)
    shown = 0
    while not world.over:
        assert world.tick <= LONGEST_MATCH, f"the match of seed {seed} does not end"
        let_bots_aim(world, bots)
        if world.state.phase == TurnStage.RESTING and world.state.turn != shown:
            shown = world.state.turn
            yield BATTLE.view(world)


def fill_rates(seeds: int) -> dict[Weapon, float]:
    config = BATTLE.config({}, [0, 1], 0)
    weapons = input_layout(BATTLE.rules_version).weapons
    filled = dict.fromkeys(weapons, 0)
    for seed in range(seeds):
        config["setup"]["seed"] = seed
        for tank in (tanks := BATTLE.view(BATTLE.world(config)).tanks):
            kinds = sum(count > 0 for count in tank.ammo)
            assert kinds >= 3, f"seed {seed} gives the loadout {tank.ammo}"
        for weapon in weapons:
            filled[weapon] += tanks[0].ammo[weapon]
    return {w: filled[w] / (seeds * config["weapons"][w]["slots"]) for w in weapons}


def duel(skills: Sequence[Skill], seed: int) -> int | None:
    world = opening(BATTLE, 2, seed, {})
    for _ in turns_of(world, skills, seed):
        pass
    return winner(BATTLE, world)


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
    raise AssertionError(f"no aim from {tank.x, tank.y} hits {target}")


def targets_hit(seeds: int, each: int = 10) -> int:
    hits = 0
    for seed in range(seeds):
        settings: Chosen = {"shots": each, "wind": seed % 2 == 1, "turn_seconds": 5}
        world = opening(PRACTICE, 8 if seed % 3 == 2 else 1, seed, settings)
        for _ in range(each):
            world = hit_the_target(world)
        hits += world.state.tanks[0].hits
    return hits


def rows(matches: int) -> Iterator[Row]:
    weapons, tolerance = BATTLE.config({}, [0, 1], 0)["weapons"], 2 / math.sqrt(LOADOUTS)
    for weapon, rate in fill_rates(LOADOUTS).items():
        wanted = weapons[weapon]["percent"] / 100
        figure, goal = f"slots that {weapon.name.title()} fills", f"{wanted:.0%} ± {tolerance:.0%}"
        yield Row(figure, f"{rate:.1%}", goal, abs(rate - wanted) < tolerance)
    for against, skill in pairwise(SKILLS):
        yield level_row(skill, against, fraction_won(duel, skill, against, range(matches)), 0.6)
    for skill in SKILLS:
        misses, first_hit = ranging(skill, matches)
        yield Row(
            f"the mean miss of `{skill}`, shot by shot",
            f"{', '.join(f'{miss:.0f}' for miss in misses)}; the first hit is shot {first_hit:g}",
            f"each less than the last, down to {ON_TARGET}",
            all(later < miss for miss, later in pairwise(misses) if miss > ON_TARGET),
        )
    hits, targets = targets_hit(matches), 10 * matches
    yield Row("practice targets that some aim hits", f"{hits} of {targets}", "all", hits == targets)
