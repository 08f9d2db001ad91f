import pytest

from p2p_arena.games.pong.view import PongKey
from p2p_arena.ui.events import Pointer
from p2p_arena.ui.games.exhibition import Exhibition, sample_match
from p2p_arena.ui.games.pong import BOARD
from p2p_arena.ui.games.stage import Stage
from tests.rigs.controls import at_keyboard


def seated(*seats):
    stage = Stage(Exhibition(sample_match("pong", ["Ada", "Sam"], 1)).frame, seats)
    stage.take_controls(at_keyboard(stage.own_slots))
    return stage


def words(stage, *keys):
    for mapper in stage.mappers:
        for key in keys:
            mapper.press(key, stage.scene)
    return [mapper.word(stage.scene) for mapper in stage.mappers]


@pytest.mark.parametrize("seat", [0, 1])
@pytest.mark.parametrize(("key", "word"), [("W", PongKey.UP), ("DOWN", PongKey.DOWN), ("Q", 0)])
def test_alone_at_a_keyboard_either_pair_works(seat, key, word):
    assert words(seated(seat), key) == [word]


def test_at_a_shared_keyboard_each_player_has_one_pair():
    assert words(seated(0, 1), "W", "DOWN") == [PongKey.UP, PongKey.DOWN]


def test_an_action_lasts_until_its_last_key_is_released():
    stage = seated(0)
    words(stage, "W", "UP")
    stage.mappers[0].release("W", stage.scene)
    assert words(stage) == [PongKey.UP]
    stage.mappers[0].release_all()
    assert words(stage) == [0]


def test_the_paddle_heads_for_the_mouse_only_while_its_button_is_down():
    stage, seen = seated(0), []
    path = [("move", 0), ("press", 0), ("move", 700), ("move", BOARD.centre[1]), ("release", 0)]
    for change, y in path:
        stage.mappers[0].point(Pointer(change, 640, y), stage.scene)
        seen += words(stage)
    assert seen == [0, PongKey.UP, PongKey.DOWN, 0, 0]
