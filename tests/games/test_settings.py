import pytest

from p2p_arena.games.pong.game import PongSettings
from p2p_arena.games.settings import SettingError, options_of, parse_assignments, settle


def test_assignments_are_read_by_their_declared_types():
    chosen = parse_assignments(PongSettings, ["points = 5", "bot_skill=HARD"])
    assert settle(PongSettings, chosen) == PongSettings(points=5, bot_skill="hard")


def test_options_keep_their_declared_order_with_the_games_own_first():
    options = options_of(PongSettings)
    assert list(options) == ["points", "bot_skill", "on_lag"]
    assert options["bot_skill"].choices == ("easy", "normal", "hard")


@pytest.mark.parametrize(
    ("assignment", "message"),
    [
        ("points=0", "points must be a whole number from 1 to 99, not 0"),
        ("points=lots", "points must be a whole number from 1 to 99, not 'lots'"),
        ("points", "write points=VALUE"),
        ("bot_skill=godlike", "bot_skill must be one of easy, normal, hard"),
        ("speed=3", "the settings are points, bot_skill, on_lag"),
    ],
)
def test_bad_assignment_is_refused_with_what_is_allowed(assignment, message):
    with pytest.raises(SettingError, match=message):
        parse_assignments(PongSettings, [assignment])


def test_true_is_not_a_number():
    with pytest.raises(SettingError):
        settle(PongSettings, {"points": True})
