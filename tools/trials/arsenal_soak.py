"""Random aims in Artillery's arsenal, checked on every tick."""

import argparse
from collections import Counter, deque
from collections.abc import Sequence
from itertools import combinations
from random import Random

from p2p_arena.games.arsenal.game import Arsenal
from p2p_arena.games.arsenal.view import ArsenalView
from p2p_arena.games.artillery.orders import MAX_ANGLE, MAX_POWER, Aim, ArtilleryKey, Weapon
from p2p_arena.games.artillery.view import ArtilleryEvent, Phase, height_at
from p2p_arena.sim.core import ONE, Tick, to_ticks
from tools.trials.artillery import TrialError, check_footing, opening

ARSENAL = Arsenal()
LONGEST_VOLLEY: Tick = to_ticks(20)
"""A shot straight up from the moon takes 14 s."""
LONGEST_MATCH: Tick = to_ticks(10 * 60)
GRAZE = 0.1


def check_tick(view: ArsenalView) -> None:
    if view.phase is not Phase.AIMING and view.phase_ticks > LONGEST_VOLLEY:
        raise TrialError("a volley does not end")
    for tank in view.tanks:
        if tank.y < height_at(view.ground, tank.x) - GRAZE:
            raise TrialError(f"tank {tank.seat} is buried")
    for crate in view.crates:
        if crate.y < view.water - 1:
            raise TrialError("a crate has sunk")


def check_shells(recent: Sequence[ArsenalView]) -> None:
    """Dirt may land on a shell, which bursts in the next tick. Its flames come up in the third."""
    for shell in recent[-1].missiles:
        lowest = min(height_at(view.ground, shell.x) for view in recent)
        if shell.weapon is not Weapon.DIGGER and shell.y < lowest - GRAZE:
            raise TrialError(f"a {shell.weapon.name.lower()} is {lowest - shell.y:.1f} deep")


def check_rest(view: ArsenalView, half_track: float) -> None:
    check_footing(view, half_track)
    living = [tank for tank in view.tanks if tank.health]
    for a, b in combinations(living, 2):
        if abs(a.x - b.x) < 2 * view.rules.hull_radius - 2:
            raise TrialError(f"tanks {a.seat} and {b.seat} are wedged together")
    if any(tank.y + view.rules.hull_height < view.water for tank in living):
        raise TrialError("a tank lives under water")


def random_word(view: ArsenalView, seat: int, random: Random) -> int:
    weapon = random.choice([weapon for weapon in view.rack(seat) if weapon is not None])
    power = round(MAX_POWER * random.random() ** 2)
    aim = Aim(random.randint(0, MAX_ANGLE), power, Weapon(weapon % Weapon.METEOR))
    return view.order(aim, random.choice([*ArtilleryKey, ArtilleryKey.FIRE]))


def soak(seed: int) -> Counter[str]:
    """Raises `TrialError`, or counts the ticks, the rounds and each weapon's shots."""
    random, seats = Random(seed), 2 + seed % 7
    world = opening(ARSENAL, seats, seed, {"teams": random.random() < 0.3})
    view, row, seen = ARSENAL.view(world), [0] * seats, Counter[str]()
    recent = deque([view], maxlen=3)
    try:
        while not world.over:
            if world.tick > LONGEST_MATCH:
                raise TrialError("the match does not end")
            if view.phase is Phase.AIMING and view.phase_ticks % 20 == 0:
                row = [random_word(view, seat, random) for seat in range(seats)]
            events = world.step(row)
            seen.update(
                Weapon(e.value).name.lower() for e in events if e.kind == ArtilleryEvent.SHOT
            )
            recent.append(view := ARSENAL.view(world))
            check_tick(view)
            check_shells(recent)
            if view.round != recent[-2].round:
                check_rest(view, world.config.half_track / ONE)
    except TrialError as error:
        raise TrialError(f"seed {seed}, tick {world.tick}: {error}") from error
    return seen + Counter(ticks=world.tick, rounds=view.round)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=400)
    seen = sum(map(soak, range(parser.parse_args().matches)), Counter[str]())
    print("No fault in " + ", ".join(f"{count:,} {what}" for what, count in seen.most_common()))


if __name__ == "__main__":
    main()
