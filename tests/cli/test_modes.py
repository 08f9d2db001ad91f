import json

import pytest

from p2p_arena.cli.main import run


def events(capsys, *arguments):
    status = run([*arguments, "--json"])
    return status, [json.loads(line) for line in capsys.readouterr().out.splitlines()]


@pytest.mark.parametrize(
    ("given", "mode"),
    [([], "classic"), (["--set=mode=classic"], "classic"), (["--set", " mode = RING"], "ring")],
)
def test_match_its_replay_and_its_score_name_the_game_and_the_mode(capsys, given, mode):
    for command in (
        ["play", "pong", "--headless", "--ticks=200", *given],
        ["replay", "list"],
        ["scores"],
    ):
        status, (first, *_) = events(capsys, *command)
        assert (status, first["game"], first["mode"]) == (0, "pong", mode)


@pytest.mark.parametrize(
    ("arguments", "says"),
    [
        (["pong", "--set=mode=hill"], "mode must be one of classic, ring, not 'hill'"),
        (["pong", "--set=lives=2"], "There is also mode: classic, ring"),
        (["pong", "--set=points=2", "--set=mode=ring"], "no setting 'points'"),
        (["pong-ring"], "There is no game 'pong-ring'"),
    ],
)
def test_bad_mode_or_another_modes_setting_is_refused_with_the_choices(capsys, arguments, says):
    status, (error,) = events(capsys, "play", *arguments, "--headless")
    assert status == 2 and says in error["message"]
