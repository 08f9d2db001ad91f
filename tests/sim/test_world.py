from array import array
from random import Random

import pytest

from p2p_arena.games.registry import GAMES
from p2p_arena.sim.core import lib
from p2p_arena.sim.world import ConfigError

PONG = GAMES["pong"]


def pong(**changes):
    return PONG.world(PONG.config({}, [0, 1], seed=5) | changes)


def test_batch_gives_the_hashes_and_events_of_single_steps():
    random = Random(1)
    # More events than the core's buffer holds, so the batch has to go on where it stopped.
    rows = [[random.getrandbits(2), random.getrandbits(2)] for _ in range(40_000)]
    stepped, batched = pong(points=99), pong(points=99)
    events, hashes = [], array("I")
    for row in rows:
        events += stepped.step(row)
        hashes.append(stepped.hash())
    batch_events, batch_hashes = [], array("I")
    words = array("I", [word for row in rows for word in row])
    batched.run(words, len(rows), batch_hashes, batch_events)
    assert len(events) > lib.ARENA_MAX_EVENTS - lib.ARENA_MAX_EVENTS_PER_TICK + 50
    assert (batch_hashes, batch_events) == (hashes, events)


def test_copy_is_independent_and_a_saved_state_restores():
    world = pong()
    twin, before = world.copy(), world.save()
    world.step([1, 2])
    assert twin.save() == before != world.save()
    world.restore(before)
    assert world.hash() == twin.hash()


def test_every_word_has_a_name_and_fixed_point_reads_as_a_decimal():
    world = pong()
    world.state.paddles[1].y = -98304
    values = world.values()
    assert len(values) * 4 == len(world.save())
    assert (values["paddles[1].y"], values["round"], values["ball.speed"]) == (-1.5, 1, 6.0)


def test_match_is_over_at_its_last_tick():
    world = PONG.world(PONG.config({}, [0, 1], seed=5, last_tick=2))
    assert [(world.step([0, 0]), world.over) for _ in range(2)] == [([], False), ([], True)]


@pytest.mark.parametrize(
    ("changes", "named"),
    [
        ({"points": 0}, "points is out of range"),
        ({"top_speed": 2**31 - 1}, "top_speed is out of range"),
        ({"setup": {"rules_version": 1, "seats": 3}}, "setup.seats"),
        ({"gravity": 1}, "gravity"),
        ({"points": 2**40}, "does not fit"),
        ({"points": "many"}, "does not fit"),
    ],
)
def test_core_refuses_a_bad_config_by_name(changes, named):
    with pytest.raises(ConfigError, match=named):
        pong(**changes)
