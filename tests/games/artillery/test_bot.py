from itertools import pairwise
from random import Random

import pytest

from p2p_arena.games.artillery.orders import Weapon
from p2p_arena.games.artillery.view import ArtilleryEvent
from tests.rigs.artillery import BATTLE, LEVEL, Range
from tools.harness.bot_matches import SKILLS, fraction_won
from tools.trials.artillery import duel, opening, ranging, turns_of
from tools.trials.soak.artillery import ArtilleryMatch
from tools.trials.soak.loop import soak


def weapons_fired(field, turns, skill="hard"):
    """Seat 0 is a bot, and the others stay idle."""
    bot = BATTLE.bot(0, skill, Random(1))
    for _ in range(turns):
        field.until(lambda: not field.run(1, bot.play(field.view)).view.awaits(0)).finish_turn()
        if not field.world.over:
            field.skip_turn()
    return [Weapon(event.value) for event in field.seen(ArtilleryEvent.SHOT)]


@pytest.mark.parametrize("seed", range(12))
def test_match_ends_with_no_tank_buried_floating_or_off_the_map(seed):
    assert soak([ArtilleryMatch(seed)])["volley"] > 1


@pytest.mark.parametrize(("worse", "better"), list(pairwise(SKILLS)))
def test_each_level_beats_the_one_below(worse, better):
    assert fraction_won(duel, better, worse, range(30)) >= 0.6


@pytest.mark.parametrize(("skill", "shot"), [("easy", 5), ("normal", 3), ("hard", 2)])
def test_misses_shrink_until_the_bot_is_on_target(skill, shot):
    misses, first_hit = ranging(skill, 30, shots=shot)
    assert all(later < miss for miss, later in pairwise(misses))
    assert misses[0] > 3 * misses[-1]
    assert shot - 1 <= first_hit <= shot


def test_bot_finds_the_range_with_plain_shots_before_it_spends_the_nuke():
    fired = weapons_fired(Range(100, 1000, health=500), 4)
    assert fired[:2] == [Weapon.SHOT, Weapon.SHOT]
    assert Weapon.NUKE in fired


def test_bot_does_not_nuke_its_own_neighbourhood():
    fired = weapons_fired(Range(500, 640, health=500), 5)
    assert len(fired) == 5 and Weapon.NUKE not in fired


def test_bot_lobs_over_a_mountain():
    field = Range(200, 800, hills=lambda x: LEVEL + max(0, 360 - 1.4 * abs(x - 480)))
    weapons_fired(field, 3)
    assert field.health[1] < 100


def test_same_random_plays_the_same_match():
    def ending(seed):
        world = opening(BATTLE, 3, 5, {"wind": True})
        list(turns_of(world, SKILLS, seed))
        return world.hash()

    assert ending(1) == ending(1) != ending(2)


def test_bot_that_takes_over_at_the_last_moment_still_fires():
    field = Range(100, 900, turn_seconds=5).run(297)
    bot = BATTLE.bot(0, "normal", Random(1))
    for _ in range(3):
        field.run(1, bot.play(field.view))
    assert field.tank().shots == 1


def test_bot_plays_on_after_views_that_jump_about():
    views, world = [], opening(BATTLE, 2, 2, {})
    players = [BATTLE.bot(seat, "easy", Random(seat)) for seat in range(2)]
    for _ in range(2000):
        views.append(BATTLE.view(world))
        world.step([player.play(views[-1]) for player in players])
    bot = BATTLE.bot(0, "hard", Random(1))
    assert all(0 <= bot.play(view) < 2**32 for view in Random(1).sample(views, len(views)))
    field = Range(100, 900)
    field.until(lambda: field.run(1, bot.play(field.view)).tank().shots)
    assert field.world.tick < 150
