from dataclasses import replace

import pytest

from p2p_arena.games.registry import GAMES
from p2p_arena.ui.drawing.offscreen import render
from p2p_arena.ui.games.exhibition import Exhibition, sample_match
from p2p_arena.ui.games.registry import PRESENTATIONS
from p2p_arena.ui.games.stage import Stage


def played(exhibition, ticks):
    for _ in range(ticks):
        exhibition.step()
        yield exhibition.frame


def listen(stage):
    heard = []
    stage.presentation.react = lambda event, scene: heard.append(event)
    return heard


def test_each_event_is_shown_once_however_often_its_frame_is():
    exhibition = Exhibition(sample_match("pong", ["Ada", "Sam"], 1))
    heard = listen(stage := Stage(exhibition.frame))
    for frame in played(exhibition, 600):
        stage.advance(frame, 0, 0)
        stage.advance(frame, 1, 0)
    assert len(heard) > 3 and heard == [cue.event for cue in exhibition.frame.cues]


def test_a_seek_and_catching_up_play_nothing_stale():
    exhibition = Exhibition(sample_match("pong", ["Ada", "Sam"], 1))
    late = Stage(exhibition.frame)
    frame = next(frame for frame in played(exhibition, 600) if frame.cues)
    seeking = Stage(frame)
    heard = listen(seeking), listen(late)
    late.advance(replace(frame, catching_up=True), 1, 0)
    for stage in (seeking, late):
        stage.advance(frame, 1, 0)
    assert heard == ([], [])


@pytest.mark.parametrize("game", PRESENTATIONS)
def test_drawing_shows_the_match_and_never_changes_it(game):
    exhibition = Exhibition(sample_match(game, ["Ada"] * GAMES[game].min_seats, 1))
    stage = Stage(exhibition.frame, range(min(1, GAMES[game].min_seats)))
    opening = render(stage.draw, (320, 180))
    for frame in played(exhibition, 400):
        before = frame.current.hash()
        stage.advance(frame, 0.5, frame.current.tick / 60)
    assert render(stage.draw, (320, 180)) != opening
    assert exhibition.world.hash() == before
