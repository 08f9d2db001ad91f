from random import Random

import pytest

from p2p_arena.games.registry import GAMES
from p2p_arena.store.bundles import save_bundle
from p2p_arena.ui.drawing.offscreen import render
from p2p_arena.ui.games.pong import BOARD
from p2p_arena.ui.replays.comparison import compare
from p2p_arena.ui.replays.evidence import Evidence
from tools.harness.posed_replays import opened, posed_case
from tools.harness.posing import wait
from tools.harness.recordings import crowded_replay


def compared(case):
    found = []
    render(lambda canvas: found.append(compare(canvas, case)), (640, 360))
    return found[0]


def caption(case):
    evidence = Evidence(case)
    render(evidence.draw_sheet, (640, 360))
    return evidence.caption


def test_each_field_is_traced_to_its_own_mark_or_to_none():
    found = compared(posed_case("pong", 100, "paddles[1].y", "ball.pos.x", "ball.speed"))
    (paddle,), (ball,) = found.shown_in["paddles[1].y"], found.shown_in["ball.pos.x"]
    assert len(found.marks) == 2 and found.shown_in["ball.speed"] == []
    assert found.marks[ball].holds(*BOARD.centre) and found.marks[ball].width < 200
    assert found.marks[paddle].holds(BOARD.right - 24, BOARD.centre[1])


@pytest.mark.parametrize("game", GAMES)
def test_a_field_that_is_not_drawn_marks_nothing_and_says_so(game):
    case = posed_case(game, 600, "match.random.high")
    assert [difference.path for difference in case.differences] == ["match.random.high"]
    assert "look the same" in caption(case)


@pytest.mark.sampled
@pytest.mark.parametrize("game", GAMES)
def test_a_world_of_garbage_or_of_another_size_still_gives_a_picture(game):
    size = len(crowded_replay(game).opening.save())
    for state in (Random(1).randbytes(size), b"\xff" * size, b"\x7f" * size, bytes(size)):
        assert "look the same" not in caption(posed_case(game, 600, state=state))
    assert "cannot be compared" in caption(posed_case(game, 600, state=b"other"))


def test_a_bundle_opens_at_the_bad_tick_and_plays_what_led_to_it(players):
    ada = players("Ada")
    viewer = opened(ada.shell, save_bundle(posed_case("pong", 600, "ball.pos.y")))
    assert (viewer.title, viewer.player.tick) == ("Desync", 600)
    both = render(viewer.draw, (320, 180))
    ada.click("side", across=0.9)
    assert render(viewer.draw, (320, 180)).crop((0, 0, 220, 120)) != both.crop((0, 0, 220, 120))
    ada.press("SPACE")
    assert (viewer.title, viewer.player.tick) == ("Replay", 300)
    wait(ada.shell, 6)
    assert (viewer.title, viewer.player.tick) == ("Desync", 600)
