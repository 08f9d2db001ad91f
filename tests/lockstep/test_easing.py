import pytest

from p2p_arena.games.registry import GAMES
from p2p_arena.lockstep.easing import Easing
from p2p_arena.lockstep.preview import predict
from p2p_arena.sim.core import TURN, to_fixed

TANKS = GAMES["tanks"]


def shown_after(correct):
    """The first tank in nine ticks' frames, the second of which brings a correction."""
    world = TANKS.world(TANKS.config({}, [0, 1], 1))
    world.state.tanks[0].heading = 100
    easing, frames = Easing(world, TANKS.eased), []
    for tick in range(9):
        if tick == 1:
            world = world.copy()
            correct(world.state.tanks[0])
        prediction = predict(world, [0, 0], [{}])
        hashed = prediction.current.hash()
        frames.append(easing.ease(prediction))
        world = prediction.current
        assert world.hash() == hashed
    return [(f.previous.state.tanks[0], f.current.state.tanks[0], f) for f in frames]


def slide(units):
    def correct(tank):
        tank.pos.x += to_fixed(units)

    return correct


def test_correction_glides_from_where_the_tank_was_drawn():
    frames = shown_after(slide(40))
    xs = [(current.pos.x - frames[0][1].pos.x) / to_fixed(1) for _, current, _ in frames]
    assert xs[:3] == pytest.approx([0, 12, 20.4], abs=0.01) and 37 < xs[-1] < 40
    assert [after[0].pos.x for after in frames[1:]] == [before[1].pos.x for before in frames[:-1]]


def test_respawn_far_away_does_not_glide():
    frames = shown_after(slide(400))
    assert frames[1][1].pos.x - frames[0][1].pos.x == to_fixed(400)


def test_heading_turns_the_short_way_round():
    frames = shown_after(lambda tank: setattr(tank, "heading", TURN - 900))
    assert [current.heading for _, current, _ in frames[:2]] == [100, TURN - 200]


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_every_eased_pattern_names_a_field(game):
    world = game.world(game.config({}, [0, 1][: game.max_seats], 1))
    assert set(Easing(world, game.eased)._rules.values()) == set(game.eased)
