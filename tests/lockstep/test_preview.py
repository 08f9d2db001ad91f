from p2p_arena.games.registry import GAMES
from p2p_arena.lockstep.preview import Cues, predict
from p2p_arena.sim.world import Event

BOUNCE, POINT = 1, 2


def event(tick, kind):
    return Event(tick, kind, 0, -1, 0, 0, 0)


def shown(cues):
    return [(cue.event.tick, cue.event.kind) for cue in cues.recent]


def test_preview_plays_own_words_and_holds_the_others_keys():
    pong = GAMES["pong"]
    sealed = pong.world(pong.config({}, [0, 1], 1))
    sealed.state.match.tick = 180
    before = sealed.hash()
    prediction = predict(sealed, [0, 2], [{0: 1}, {}, {0: 0}])
    assert [paddle.y for paddle in pong.view(prediction.current).paddles] == [10, -15]
    assert (prediction.previous.tick, prediction.current.tick, sealed.hash()) == (182, 183, before)


def test_guessed_event_is_shown_once_though_it_is_guessed_again_and_sealed_later():
    cues = Cues(frozenset({POINT}))
    cues.add_predicted([event(10, BOUNCE)], through=10)
    cues.add_predicted([event(10, BOUNCE)], through=11)
    cues.add_predicted([event(12, BOUNCE)], through=12)
    cues.add_sealed([event(12, BOUNCE)], through=12)
    assert shown(cues) == [(10, BOUNCE)]


def test_announcement_waits_for_its_sealed_tick_and_a_missed_event_comes_with_it():
    cues = Cues(frozenset({POINT}))
    cues.add_predicted([event(10, POINT)], through=12)
    assert shown(cues) == []
    cues.add_sealed([event(9, BOUNCE), event(11, POINT)], through=11)
    assert shown(cues) == [(9, BOUNCE), (11, POINT)]


def test_ticks_sealed_again_after_a_rewind_are_not_shown_again():
    cues = Cues(frozenset({POINT}))
    for _ in range(2):
        cues.add_sealed([event(11, POINT)], through=11)
    assert shown(cues) == [(11, POINT)]
