"""Every event is a sentence that says who did what to whom."""

import pytest

from p2p_arena.games.registry import GAMES
from p2p_arena.replay.playback import Playback
from p2p_arena.replay.transcript import describe_event, event_words
from p2p_arena.sim.world import Event
from p2p_arena.store.replays import load_replay, selftest_paths


@pytest.mark.parametrize("path", selftest_paths(), ids=lambda path: path.stem)
def test_every_event_of_a_real_match_names_all_its_seats(path):
    replay = load_replay(path)
    for event in Playback(replay).events_between(0, replay.tape.ticks):
        kind, *names = event_words(replay, event)
        line = describe_event(replay, event)
        assert line.startswith(f"{kind}: ") and all(name in line for name in names if name)
        assert "nobody" not in line or kind == "draw"


def test_every_kind_of_event_has_a_sentence_in_a_game_that_reports_it():
    for kinds in {game.events for game in GAMES.values()}:
        worded = (game.sentences for game in GAMES.values() if game.events is kinds)
        assert set().union(*worded) == {*kinds}


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_every_marker_of_a_timeline_has_a_sentence(game):
    assert game.announcements <= game.sentences.keys()


@pytest.mark.parametrize(
    ("game", "kind", "seat", "other", "expected"),
    [
        ("pong", "POINT", "Ada", "Sam", "Ada scored against Sam, and has 1"),
        ("pong-ring", "GOAL", None, "Sam", "Sam let a ball in"),
        ("pong-ring", "OUT", "Ada", "Sam", "Sam put Ada out"),
        ("tanks", "KILL", "Ada", "Sam", "Ada killed Sam, whose lives are down to 1"),
        ("tanks-hill", "HURT", "Ada", "Sam", "Ada hurt Sam with the spread"),
        ("tanks-rounds", "KILL", None, "Sam", "the closing field killed Sam"),
        ("tanks-rounds", "LAST_KILL", "Ada", None, "Ada was the last to die"),
        ("artillery", "HURT", "Ada", "Sam", "Sam hurt Ada, who lost 1 health"),
        ("artillery", "HURT", "Ada", None, "Ada lost 1 health"),
        ("artillery-arsenal", "KILL", "{0}", "{seat}", "{0} killed {seat}"),
        ("roulette", "HIT", "Ada", None, "the logo hit Ada, whose health is down to 1"),
    ],
)
def test_actor_comes_first(game, kind, seat, other, expected):
    number = GAMES[game].events[kind]
    event = Event(1, number, 0, 1, 1, 0, 0)
    assert GAMES[game].sentences[number].of(event, seat, other) == expected
