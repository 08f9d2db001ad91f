"""A tick and a saved state of Tanked!, against pymunk with the same walls, tanks and bullets."""

import math
from collections.abc import Callable, Iterator
from itertools import groupby
from statistics import mean
from typing import Any

import pymunk

from p2p_arena.games.registry import GAMES
from p2p_arena.sim.core import ONE, TICK_SECONDS, TICKS_PER_SECOND, ffi, lib
from p2p_arena.sim.world import World
from tools.benchmark.timing import least_seconds
from tools.harness.figures import Row
from tools.harness.recordings import crowded_replay

TANKS, BULLETS = 8, 24
TICKS = 30
ROUNDS = 200
SPEED, TURN_A_TICK = 150, math.radians(200) * TICK_SECONDS
CIRCLING_AND_FIRING = [
    lib.ARENA_TANKS_FORWARD | lib.ARENA_TANKS_LEFT | lib.ARENA_TANKS_FIRE
] * TANKS


def busy_world() -> World:
    """One with 24 bullets in flight, and at least that many on average over the next ticks."""
    game = GAMES["tanks"]
    config = game.config({"minutes": 0}, [0] * TANKS, seed=1)
    for power in config["powers"]:
        power |= {"shot_ticks": 8, "reload_ticks": 8}
    world = game.world(config)
    worlds = []
    for _ in range(5000):
        for tank in world.state.tanks:
            tank.shield_ticks = 2 * TICKS
        world.step(CIRCLING_AND_FIRING)
        worlds.append(world.copy())
    counts = [each.state.bullet_count for each in worlds]
    return next(
        worlds[at]
        for at in range(len(worlds) - TICKS)
        if counts[at] == BULLETS and BULLETS <= mean(counts[at : at + TICKS]) < BULLETS + 2
    )


def like_scene(world: World) -> Any:
    """Walls are joined into runs, as a user of pymunk would. Its bullets bounce, so all stay."""
    space, cell = pymunk.Space(), lib.ARENA_TANKS_CELL_UNITS
    for row, cells in enumerate(GAMES["tanks"].view(world).rules.cells):
        for kind, run in groupby(enumerate(cells), lambda pair: pair[1]):
            if kind == lib.ARENA_TANKS_WALL:
                columns = [column for column, _ in run]
                box = pymunk.BB(
                    columns[0] * cell, row * cell, (columns[-1] + 1) * cell, (row + 1) * cell
                )
                wall = pymunk.Poly.create_box_bb(space.static_body, box)
                wall.elasticity = 1
                space.add(wall)
    hull, bullet = world.config.hull_radius / ONE, world.config.bullet_kinds[0].radius / ONE
    things = [(tank, hull) for tank in world.state.tanks]
    for thing, radius in things + [(each, bullet) for each in world.state.bullets[0:BULLETS]]:
        body = pymunk.Body(radius, radius**3)
        body.position = thing.pos.x / ONE, thing.pos.y / ONE
        body.velocity = pymunk.Vec2d(thing.vel.x, thing.vel.y) * (TICKS_PER_SECOND / ONE)
        shape = pymunk.Circle(body, radius)
        shape.elasticity = radius == bullet
        space.add(body, shape)
    return space


def save(bodies: list[Any]) -> list[Any]:
    return [(b.position, b.velocity, b.angle, b.angular_velocity) for b in bodies]


def restore(bodies: list[Any], saved: list[Any]) -> None:
    for body, values in zip(bodies, saved, strict=True):
        body.position, body.velocity, body.angle, body.angular_velocity = values


def measure() -> Iterator[Row]:
    world = busy_world()
    space = like_scene(world)
    bodies = list(space.bodies)
    tanks = bodies[:TANKS]
    our_state, saved = world.save(), save(bodies)
    core = world.layout.game
    inputs, hashed = ffi.new("uint32_t[]", CIRCLING_AND_FIRING), ffi.new("uint32_t *")

    def our_ticks() -> None:
        run, state, config, null = lib.arena_run, world.state, world.config, ffi.NULL
        for _ in range(TICKS):
            run(core, state, config, inputs, 1, hashed, null)

    def their_ticks() -> None:
        step = space.step
        for _ in range(TICKS):
            step(TICK_SECONDS)

    def their_driven_ticks() -> None:
        for _ in range(TICKS):
            for tank in tanks:
                tank.angle = heading = tank.angle + TURN_A_TICK
                tank.velocity = SPEED * math.cos(heading), SPEED * math.sin(heading)
            space.step(TICK_SECONDS)

    def seconds_a_tick(ticks: Callable[[], None]) -> float:
        world.restore(our_state)
        restore(bodies, saved)
        return least_seconds(ticks, 1) / TICKS

    # In turns, so that a slow spell of the machine falls on all three.
    rounds = [
        [seconds_a_tick(ticks) for ticks in (our_ticks, their_ticks, their_driven_ticks)]
        for _ in range(ROUNDS * 10)
    ]
    ours, bare, driven = map(min, zip(*rounds, strict=True))
    figure = "a tick of Tanked! with its hash, 8 tanks and 24 bullets, against pymunk steering them"
    yield _race(figure, ours, driven, 10)
    yield _race("the same against pymunk's bare step", ours, bare, None)
    largest = max((crowded_replay(game).opening for game in GAMES), key=lambda w: len(w.save()))

    def our_saves() -> None:
        for _ in range(ROUNDS):
            largest.restore(largest.save())

    def their_saves() -> None:
        for _ in range(ROUNDS):
            restore(bodies, save(bodies))

    rounds = [
        [least_seconds(work, 1) / ROUNDS for work in (our_saves, their_saves)] for _ in range(50)
    ]
    ours, theirs = map(min, zip(*rounds, strict=True))
    figure = f"save and restore of the largest state, {len(largest.save()):,} bytes"
    yield _race(figure, ours, theirs, 200)


def _race(figure: str, ours: float, theirs: float, goal: int | None) -> Row:
    measured = (
        f"{ours * 1e6:.2f} µs; pymunk {theirs * 1e6:.1f} µs: {theirs / ours:.1f} times as fast"
    )
    return Row(figure, measured, f"{goal} times" if goal else "none", theirs / ours >= (goal or 0))
