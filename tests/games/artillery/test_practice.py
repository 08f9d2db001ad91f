from p2p_arena.games.artillery.orders import Weapon
from p2p_arena.games.artillery.view import ArtilleryEvent
from p2p_arena.sim.core import to_vector
from tests.rigs.artillery import LEVEL, PRACTICE, Range
from tools.trials.artillery import opening, targets_hit, turns_of

MISS = {"angle": 180, "power": 100}


def hit(field, seat=0, above=30, weapon=Weapon.SHOT):
    target = field.view.target
    return field.launch(seat, target.x, target.y + above, vy=-12, weapon=weapon)


def scores(field):
    return [placing.score for placing in PRACTICE.placings(field.world)]


def test_hit_scores_and_moves_the_target():
    field = Range(100, game=PRACTICE)
    before = field.view.target
    hit(field).finish_turn()
    assert scores(field) == [1]
    assert abs(field.view.target.x - before.x) >= 200


def test_miss_scores_nothing_and_leaves_the_target():
    field = Range(100, game=PRACTICE)
    before = field.view.target
    field.launch(0, before.x + 60, 500).finish_turn()
    assert (scores(field), field.view.target) == ([0], before)


def test_five_petals_are_one_hit():
    field = Range(100, game=PRACTICE)
    field.state.target = to_vector(600, LEVEL + 40)
    hit(field, above=300, weapon=Weapon.FLOWER).finish_turn()
    assert len(field.seen(ArtilleryEvent.BLAST)) == 5
    assert (scores(field), len(field.seen(ArtilleryEvent.TARGET_HIT))) == ([1], 1)


def test_run_ends_after_its_shots():
    field = Range(100, game=PRACTICE, shots=3)
    assert [field.finish_turn(field.fire(**MISS)).world.over for _ in range(3)] == [0, 0, 1]


def test_run_of_no_shots_is_endless():
    field = Range(100, game=PRACTICE, shots=0)
    for _ in range(120):
        field.finish_turn(field.fire(**MISS))
    assert (field.world.over, field.tank().shots, field.health) == (False, 120, [100])


def test_players_shoot_together_and_cannot_hurt_anyone():
    field = Range(100, 150, game=PRACTICE)
    assert field.up == [0, 1]
    hit(field, 1).strike(0, 1, Weapon.NUKE).finish_turn()
    assert (field.health, scores(field), field.places) == ([100, 100], [0, 1], [1, 0])


def test_every_target_can_be_hit():
    assert targets_hit(6) == 60


def test_bot_hits_targets_too():
    world = opening(PRACTICE, 1, 1, {})
    assert list(turns_of(world, ["hard"], 1))[-1].tanks[0].hits >= 4
