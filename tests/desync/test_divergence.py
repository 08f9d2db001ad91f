import pytest

from p2p_arena.desync.divergence import first_divergence
from p2p_arena.desync.selftest import find_fault
from p2p_arena.games.registry import GAMES
from p2p_arena.lockstep.simulation import Flip
from p2p_arena.replay.replay import read_replay
from p2p_arena.sim.tape import Tape
from p2p_arena.sim.world import World
from tools.harness.recordings import crowded, crowded_replay, mashed, recorded, with_config

DRIFT = "match.random.high"


def altered(tape, tick, seat):
    other = Tape(tape.seats)
    for at in range(1, tape.ticks + 1):
        other.append([word ^ ((at, n) == (tick, seat)) for n, word in enumerate(tape.row(at))])
    return other


def divergence(first, second):
    found = first_divergence(read_replay(first), read_replay(second))
    return found and (found.what, found.tick, [difference.path for difference in found.differences])


@pytest.mark.parametrize("game", GAMES)
def test_config_or_simulation_is_found_to_part_first(game):
    match, tape = mashed(game, GAMES[game].min_seats, 500)
    data = recorded(match, tape)
    reseeded = with_config(match, setup=match.config["setup"] | {"seed": 2})
    assert divergence(data, data) is None
    assert divergence(data, recorded(reseeded, tape)) == ("config", 0, ["setup.seed"])
    assert divergence(data, recorded(match, tape, Flip(250, DRIFT))) == (
        "simulation",
        300,
        ["hash"],
    )


@pytest.mark.parametrize(
    ("flip", "expected"),
    [
        (None, ("inputs", 250, ["Bot Bolt"])),
        (Flip(260, DRIFT), ("inputs", 250, ["Bot Bolt"])),
        (Flip(200, DRIFT), ("simulation", 240, ["hash"])),
    ],
)
def test_inputs_part_to_the_tick_unless_the_simulation_did_before(flip, expected):
    match, tape = mashed("pong", 2, 500)
    assert (
        divergence(recorded(match, tape), recorded(match, altered(tape, 250, 1), flip)) == expected
    )


def test_cut_copy_differs_only_in_length_and_another_game_in_its_name():
    assert divergence(crowded("pong"), crowded("pong")[:-400])[0] == "length"
    assert divergence(crowded("pong"), crowded("tanks")) == ("config", 0, ["game"])


@pytest.mark.parametrize("game", GAMES)
def test_selftest_passes_on_this_build(game):
    assert find_fault(crowded_replay(game)) is None


def test_selftest_catches_other_rules_and_a_saved_state_that_loses_something(monkeypatch):
    other_rules = crowded_replay("pong")
    other_rules.opening.config.paddle_speed += 1
    assert "the recorded one" in find_fault(other_rules)
    restore = World.restore
    monkeypatch.setattr(
        World, "restore", lambda world, state: restore(world, state[:-4] + bytes(4))
    )
    assert "restoring a saved state" in find_fault(crowded_replay("pong"))
