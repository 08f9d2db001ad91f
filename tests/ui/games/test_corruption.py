"""A world with a flipped field is on screen for the few ticks before its repair."""

import math
import re

import pytest

from p2p_arena.lockstep.preview import Cue
from p2p_arena.replay.playback import Playback
from p2p_arena.ui.drawing.offscreen import render
from p2p_arena.ui.games.registry import PRESENTATIONS
from p2p_arena.ui.games.stage import Stage
from p2p_arena.ui.replays.player import frame_of
from tests.rigs.controls import at_keyboard
from tools.harness.recordings import crowded_replay

TICKS_UNREPAIRED = 4


def survive(playback, tick, paths):
    replay, sound = playback.replay, playback.world_at(tick)
    healthy = frame_of(replay.match, sound, sound)
    stage = Stage(healthy, range(min(1, sound.seats)))
    stage.take_controls(at_keyboard(stage.own_slots))
    failures = {}

    def show(canvas):
        for path in paths:
            world, cues = sound.copy(), []
            world.flip(path)
            try:
                stage.advance(frame_of(replay.match, sound, world), 0.5, 0)
                stage.draw(canvas)
                for later in range(tick + 1, tick + TICKS_UNREPAIRED):
                    before, world = world, world.copy()
                    for event in world.step(replay.tape.row(later)):
                        cues.append(Cue(len(cues) + 1, event))
                    stage.advance(frame_of(replay.match, before, world, tuple(cues)), 0.5, 0)
                for mapper in stage.mappers:
                    mapper.word(stage.scene)
                stage.draw(canvas)
            except Exception as error:
                failures[path] = repr(error)
            # Every effect expires, so that the next flip does not draw this one's too.
            stage.effects.advance(math.inf)

    render(show, (64, 36))
    assert failures == {}


@pytest.mark.sampled
@pytest.mark.parametrize("game", PRESENTATIONS)
def test_each_kind_of_field_can_be_flipped(game):
    playback = Playback(crowded_replay(game))
    paths = [field.path for field in playback.replay.opening.fields]
    survive(playback, playback.last_tick // 2, [p for p in paths if not re.search(r"\[[1-9]", p)])


@pytest.mark.slow
@pytest.mark.parametrize("game", PRESENTATIONS)
def test_any_field_can_be_flipped_and_each_kind_at_any_stage_of_a_match(game):
    playback = Playback(crowded_replay(game))
    paths, last = [field.path for field in playback.replay.opening.fields], playback.last_tick
    survive(playback, 2 * last // 3, paths)
    for tick in (1, 200, playback.markers[0].tick - 1 if playback.markers else 400, last - 4):
        survive(playback, tick, [path for path in paths if not re.search(r"\[[1-9]", path)])
