import threading
from fractions import Fraction

import av
import pytest
from msgspec.structs import replace
from PIL import Image

from p2p_arena.games.registry import GAMES
from p2p_arena.lockstep.simulation import Flip
from p2p_arena.replay.playback import Playback
from p2p_arena.replay.recorder import whole_replay
from p2p_arena.replay.replay import every_hash, verify
from p2p_arena.store.replays import load_replay, replay_folder, selftest_path
from p2p_arena.ui.drawing.offscreen import render
from p2p_arena.ui.effects import Effects
from p2p_arena.ui.events import Dropped, KeyDown, Pointer
from p2p_arena.ui.games.registry import PRESENTATIONS
from p2p_arena.ui.geometry import Rect
from p2p_arena.ui.replays.layout import REPLAY
from p2p_arena.ui.replays.loading import load_for_viewing
from p2p_arena.ui.replays.player import ReplayPlayer
from p2p_arena.ui.replays.seats import held_keys
from tools.harness.posed_replays import opened
from tools.harness.posing import wait
from tools.harness.recordings import crowded_replay, mashed, recorded

SEATED = [name for name, game in GAMES.items() if not game.seatless]


@pytest.fixture
def ada(players):
    return players("Ada")


@pytest.fixture
def viewer(ada):
    return opened(ada.shell, selftest_path("tanks"))


@pytest.mark.parametrize("game", GAMES)
def test_playing_shows_every_event_once_and_ends_on_the_recorded_hash(game, monkeypatch):
    heard, playback = [], Playback(crowded_replay(game))
    monkeypatch.setattr(PRESENTATIONS[game], "react", lambda _, event, scene: heard.append(event))
    player = ReplayPlayer(playback)
    for _ in range(playback.last_tick // 4 + 1):
        player.play(0.07)
    assert player.at_end and player.world.hash() == playback.replay.result.hash
    assert heard == playback.events_between(0, playback.last_tick)


@pytest.mark.parametrize("game", GAMES)
def test_a_seek_leaves_nothing_of_the_old_moment_to_see_or_hear(game):
    class Ear(list):
        play = list.append

        def __bool__(self):
            return True

    ear, playback = Ear(), Playback(crowded_replay(game))
    target = playback.last_tick - 30
    played, fresh = ReplayPlayer(playback, lambda: Effects(ear)), ReplayPlayer(playback)
    for _ in range(100):
        played.play(0.1)
    assert len(ear) > 0
    ear.clear()
    for player in (played, fresh):
        player.seek(target)
        player.play(0)
    assert ear == []
    assert render(played.draw, (320, 180)) == render(fresh.draw, (320, 180))


def test_arrows_step_one_tick_each_way_and_pause(ada, viewer):
    playback = viewer.player.playback
    viewer.transport.seek(600)
    for key, tick in [("RIGHT", 601), ("RIGHT", 602), ("LEFT", 601), ("LEFT", 600), ("LEFT", 599)]:
        ada.press(key)
        wait(ada.shell, 0.1)
        assert viewer.player.world.hash() == playback.world_at(tick).hash()
    ada.send(KeyDown("RIGHT", shift=True))
    assert viewer.player.tick == 899
    ada.press("HOME", "LEFT")
    assert viewer.player.tick == 0
    ada.press("END", "RIGHT")
    assert viewer.player.tick == playback.last_tick


@pytest.mark.parametrize(("keys", "speed"), [("-" * 9, Fraction(1, 8)), ("", 1), ("+" * 9, 16)])
def test_speed_runs_from_an_eighth_to_sixteen_times(ada, viewer, keys, speed):
    ada.type(keys)
    wait(ada.shell, 0.8)
    assert viewer.player.tick == 48 * speed


def test_page_keys_land_just_before_each_marker(ada, viewer):
    first = viewer.player.playback.markers[0].tick
    ada.press("SPACE", "PAGEDOWN")
    assert viewer.player.tick == first - 120
    ada.press("PAGEDOWN", "PAGEUP")
    assert viewer.player.tick == first - 120


def test_timeline_follows_a_drag_and_plays_on_when_it_ends(ada, viewer):
    (x, y), last = ada.controls["timeline"].rect.centre, viewer.player.playback.last_tick
    ada.send(Pointer("press", x, y))
    wait(ada.shell, 0.2)
    assert viewer.player.tick == round(last / 2)
    ada.send(Pointer("move", 5000, 0))
    assert viewer.player.tick == last
    ada.send(Pointer("move", -50, 0), Pointer("release", -50, 0))
    wait(ada.shell, 0.5)
    assert viewer.player.tick == 30


def test_the_mouse_alone_works_every_control(ada, viewer):
    for name in ("play", "right", "right", "left", "seat 3"):
        ada.click(name)
    ada.click("speed", across=0.9)
    assert (viewer.player.tick, viewer.transport.playing, viewer.transport.speed) == (1, False, 2)
    assert viewer.player.stage.scene.own_seats == (3,)
    ada.click("seat 3")
    assert viewer.player.stage.scene.own_seats == ()
    ada.click("back")
    assert ada.shell.screen.title == "Main menu"


def test_held_keys_are_those_of_the_tick_shown(viewer):
    replay, seen = viewer.player.playback.replay, set()
    for tick in range(300, 400):
        viewer.transport.seek(tick)
        words = " ".join(held_keys(viewer.player, 2))
        assert words == replay.describe_input(replay.tape.row(tick)[2])
        seen.add(words)
    assert len(seen) > 1


@pytest.mark.sampled
@pytest.mark.parametrize("game", GAMES)
def test_the_whole_game_is_shown_with_nothing_over_it(ada, game):
    viewer = opened(ada.shell, selftest_path(game))
    viewer.transport.seek(500)
    picture = Rect(*map(int, REPLAY.picture))
    shown = render(viewer.draw).crop((picture.x, picture.y, picture.right, picture.bottom))
    alone = render(viewer.player.draw, shown.size)
    assert max(abs(a - b) for a, b in zip(shown.tobytes(), alone.tobytes(), strict=True)) <= 8


@pytest.mark.parametrize("game", SEATED)
def test_taking_over_records_a_new_replay_with_the_old_past(ada, game):
    viewer, old = opened(ada.shell, selftest_path(game)), crowded_replay(game)
    viewer.transport.seek(450)
    ada.type("2")
    ada.press("T", "ENTER")
    ada.reach("Match")
    assert ada.top.stage.own_seats == (1,)
    ada.shell.go_home()
    ada.shell.finish_closing()
    (new,) = map(load_replay, replay_folder().iterdir())
    assert (new.match.taken_over_at, new.match.names[1]) == (450, "Ada")
    assert new.tape.rows(0, 450) == old.tape.rows(0, 450) and verify(new).tick >= 450


def test_a_finished_match_cannot_be_taken_over(ada, viewer):
    ada.press("END", "T")
    assert ada.top is viewer and "over" in ada.shell.toasts.shown[0][0]


def test_a_dropped_file_opens_or_says_why_not(ada, tmp_path):
    whole = selftest_path("pong").read_bytes()
    for name, data in {"notes.txt": b"hi", "bad.replay": whole[1:], "renamed.bin": whole}.items():
        (tmp_path / name).write_bytes(data)
    ada.send(Dropped((tmp_path / "notes.txt",)))
    assert "notes.txt is not a replay" in ada.shell.toasts.shown[0][0]
    ada.send(Dropped((tmp_path / "bad.replay",)))
    ada.reach("Cannot play this")
    assert "not a P2P Arena replay" in ada.top.message
    ada.send(Dropped((tmp_path / "renamed.bin",)))
    ada.reach("Replay")


def test_a_replay_that_this_build_plays_differently_says_so(tmp_path):
    path = tmp_path / "odd.replay"
    path.write_bytes(recorded(*mashed("pong", 2, 400), flip=Flip(400)))
    assert load_for_viewing(path).problem == "From 0:06, this build plays it differently"


def mark(ada, viewer, **ticks):
    for key, tick in ticks.items():
        viewer.transport.seek(tick)
        ada.press(key)
    return viewer.clip.span


def test_mark_past_the_other_lets_that_go(ada, viewer):
    last = viewer.player.playback.last_tick
    assert mark(ada, viewer, I=300, O=400) == (300, 400)
    assert mark(ada, viewer, I=500) == (500, last) and mark(ada, viewer, O=200) == (0, 200)


@pytest.mark.parametrize("kind", ["GIF", "WebP", "MP4, with sound"])
def test_clip_is_saved_a_frame_at_a_time_and_a_cancelled_one_leaves_nothing(ada, viewer, kind):
    def begin():
        ada.press("C")
        next(control for control in viewer.dialog.controls() if control.id == kind).activate()
        return viewer.dialog.saving

    def frame():
        render(ada.shell.draw, (160, 90))
        ada.shell.update(ada.shell.now)

    mark(ada, viewer, I=300, O=312)
    saving = begin()
    frame(), frame()
    assert saving.written == 2 < saving.frames and ada.shell.screen.title == "Saving the clip"
    ada.press("ESCAPE")
    frame()
    assert not (viewer.dialog or ada.shell.chores or list(saving.path.parent.iterdir()))

    saving = begin()
    for _ in range(saving.frames + 1):
        frame()
    assert not viewer.dialog and list(saving.path.parent.iterdir()) == [saving.path]
    with av.open(saving.path) if "MP4" in kind else Image.open(saving.path) as clip:
        assert (clip.streams.video[0].frames if "MP4" in kind else clip.n_frames) == saving.frames


def test_long_clip_does_not_hold_up_quitting(ada, viewer):
    ada.press("C", "DOWN", "ENTER")
    ada.shell.quit()
    for _ in range(2):
        render(ada.shell.draw, (160, 90))
    assert ada.shell.quitting and not list(viewer.dialog.saving.path.parent.iterdir())


def test_receipt_of_a_replay_with_another_stored_winner_fails_on_the_screen(ada, tmp_path):
    replay = crowded_replay("roulette")
    finishers = tuple(replace(one, name="Mallory") for one in replay.result.finishers)
    forged = replace(replay.result, finishers=finishers)
    data = whole_replay(replay.match, replay.tape, every_hash(replay), forged)
    (tmp_path / "forged.replay").write_bytes(data)
    viewer = opened(ada.shell, tmp_path / "forged.replay")
    ada.click("receipt")
    assert "stored result" in viewer.dialog.flaw
    assert "save" not in [control.id for control in viewer.dialog.controls()]


def test_closing_the_window_in_the_middle_of_a_clip_leaves_no_file_and_no_thread(ada, viewer):
    ada.press("C", "DOWN", "ENTER")
    render(ada.shell.draw, (160, 90))
    ada.shell.close()
    assert not list(viewer.dialog.saving.path.parent.iterdir())
    assert not [each for each in threading.enumerate() if each.name.startswith("webp")]
