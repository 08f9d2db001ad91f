import pytest

from p2p_arena.games.ring.view import RingKey
from p2p_arena.ui.games.exhibition import Exhibition, sample_match
from p2p_arena.ui.games.ring.camera import CENTRE, RADIUS, camera_for
from p2p_arena.ui.games.stage import Stage
from tests.rigs.controls import at_keyboard


def stage_for(own_seats, seats=8):
    stage = Stage(Exhibition(sample_match("pong-ring", ["Ada"] * seats, 1)).frame, own_seats)
    stage.take_controls(at_keyboard(stage.own_slots))
    return stage


@pytest.mark.parametrize("seat", [0, 3, 4])
def test_own_arc_is_at_the_bottom_and_right_goes_right(seat):
    stage = stage_for([seat])
    camera, middle = camera_for(stage.scene), stage.scene.current.seats[seat].middle
    assert camera.around(middle) == pytest.approx((CENTRE[0], CENTRE[1] + RADIUS))
    assert camera.around(middle + 0.1)[0] > CENTRE[0]
    stage.mappers[0].press("RIGHT", stage.scene)
    assert stage.mappers[0].word(stage.scene) == RingKey.RIGHT


def test_player_at_the_top_of_a_shared_screen_also_goes_right_with_right():
    stage = stage_for([0, 1], seats=2)
    for mapper, key in zip(stage.mappers, ["D", "RIGHT"], strict=True):
        mapper.press(key, stage.scene)
    assert [each.word(stage.scene) for each in stage.mappers] == [RingKey.RIGHT, RingKey.LEFT]
