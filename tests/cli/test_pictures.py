"""The commands that draw, with no display."""

import json
import os
import subprocess
from array import array
from contextlib import suppress
from itertools import pairwise

import pytest
from PIL import Image, ImageChops, ImageSequence, ImageStat

from p2p_arena.cli.main import run as run_here
from p2p_arena.games.registry import GAMES
from p2p_arena.replay.playback import Playback
from p2p_arena.sim.core import MAX_TICKS, to_ticks
from p2p_arena.store.bundles import save_bundle
from p2p_arena.store.replays import selftest_path
from p2p_arena.ui.drawing.offscreen import render
from p2p_arena.ui.replays.export.cut import MOST_FRAMES, picture_cut
from p2p_arena.ui.replays.player import ReplayPlayer
from tests.rigs.commands import run
from tools.harness.posed_replays import posed_case
from tools.harness.processes import COMMAND, PATIENCE, events_of
from tools.harness.recordings import crowded_replay

PONG = selftest_path("pong")


@pytest.mark.parametrize(
    "game", [pytest.param(g, marks=[pytest.mark.slow] * bool(n)) for n, g in enumerate(GAMES)]
)
def test_gif_is_the_games_own_view_at_its_own_pace(game, tmp_path):
    out = tmp_path / "clip.gif"
    stretch = ["--from", 400, "--to", 460, "--json"]
    done = run("replay", "export", selftest_path(game), out, *stretch, DISPLAY="")
    (event,) = events_of(done)
    assert (done.returncode, done.stderr, event["bytes"]) == (0, "", out.stat().st_size)
    with Image.open(out) as gif:
        frames = [(f.convert("RGB"), f.info["duration"]) for f in ImageSequence.Iterator(gif)]
    assert len(frames) == event["frames"] and sum(ms for _, ms in frames[:-1]) == 1000

    player = ReplayPlayer(Playback(crowded_replay(game)))
    player.seek(400)
    for _ in range(25):
        player.stage.effects.shakes = False
        player.play(0.04)
    truth = render(player.draw, frames[0][0].size)
    first, last = (
        sum(ImageStat.Stat(ImageChops.difference(frames[n][0], truth)).rms) for n in (0, -1)
    )
    assert last < 15 and last < first


@pytest.mark.parametrize("last", ["6s", "0:05"])
def test_webp_is_the_games_own_view_at_its_own_pace(last, tmp_path):
    out = tmp_path / "clip.WEBP"
    (event,) = events_of(run("replay", "export", PONG, out, "--from=0:05", "--to", last, "--json"))
    with Image.open(out) as webp:
        frames = [(f.convert("RGB"), f.info.get("duration")) for f in ImageSequence.Iterator(webp)]
    assert len(frames) == event["frames"] == (26 if last == "6s" else 1)
    assert sum(ms for _, ms in frames[:-1]) == (1000 if last == "6s" else 0)
    player = ReplayPlayer(Playback(crowded_replay("pong")))
    player.seek(event["last_tick"])
    truth = render(player.draw, frames[0][0].size)
    assert sum(ImageStat.Stat(ImageChops.difference(frames[-1][0], truth)).rms) < 25


@pytest.mark.slow
def test_mp4_plays_in_ffmpeg_with_each_sound_on_the_frame_that_shows_its_cause(tmp_path):
    def ffmpeg(*options):
        command = ["ffmpeg", "-v", "error", "-xerror", "-i", out, *options, "-"]
        return subprocess.run(command, capture_output=True, check=True).stdout

    playback, out = Playback(crowded_replay("pong")), tmp_path / "clip.mp4"
    point = playback.markers[0].tick
    first, last = point - 20, point + 40
    assert [event.tick for event in playback.events_between(first, point)] == [point]
    done = run("replay", "export", PONG, out, "--from", first, "--to", last, "--json", DISPLAY="")
    probe = ["ffprobe", "-v", "error", "-show_streams", "-of", "json", out]
    video, audio = json.loads(subprocess.run(probe, capture_output=True, check=True).stdout)[
        "streams"
    ]
    assert (video["codec_name"], video["pix_fmt"], audio["codec_name"]) == (
        "h264",
        "yuv420p",
        "aac",
    )
    assert int(video["nb_frames"]) == events_of(done)[0]["frames"] == 31
    assert float(audio["duration"]) == pytest.approx(float(video["duration"]), abs=0.03)

    samples = array("h", ffmpeg("-f", "s16le", "-ar", "30000"))
    heard = next(n for n, sample in enumerate(samples) if abs(sample) > 500) / 1000
    pixels, size = ffmpeg("-f", "rawvideo", "-pix_fmt", "gray", "-s", "160x90"), 160 * 90
    frames = [
        Image.frombytes("L", (160, 90), pixels[at : at + size])
        for at in range(0, len(pixels), size)
    ]
    changes = [ImageStat.Stat(ImageChops.difference(*pair)).mean[0] for pair in pairwise(frames)]
    seen = next(n for n, change in enumerate(changes, 1) if change > 3 * changes[0])
    assert seen == 10 and heard == pytest.approx(seen, abs=0.3)


@pytest.mark.slow
@pytest.mark.linux
@pytest.mark.parametrize("name", ["a.gif", "a.webp", "a.mp4"])
def test_disk_that_fills_is_named_and_leaves_no_file(name, tmp_path):
    (folder := tmp_path / "out").mkdir()
    command = ["prlimit", "--fsize=2000", *COMMAND, "replay", "export", PONG, folder / name]
    # Mesa would stop at the same limit, in writing its own cache.
    environment = os.environ | {"MESA_SHADER_CACHE_DISABLE": "true", "PYTHONDONTWRITEBYTECODE": "1"}
    done = subprocess.run([*command, "--to=20"], capture_output=True, text=True, env=environment)
    assert (done.returncode, list(folder.iterdir())) == (2, []) and "too large" in done.stderr


def test_mp4_with_no_av_says_what_to_install(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr("p2p_arena.ui.replays.export.formats.find_spec", lambda name: None)
    assert run_here(["replay", "export", str(PONG), str(tmp_path / "a.mp4")]) == 2
    assert "pip install av" in capsys.readouterr().err and not list(tmp_path.glob("*mp4"))
    monkeypatch.setattr("p2p_arena.ui.replays.export.formats.own_manifest", lambda: "a download's")
    assert run_here(["replay", "export", str(PONG), str(tmp_path / "a.mp4")]) == 2
    assert "This download cannot" in capsys.readouterr().err


@pytest.mark.parametrize("seconds", [0, 1, 30, 72, 73, 179, 181, 3600, MAX_TICKS // 60])
def test_any_length_fits_a_bounded_number_of_frames(seconds):
    cut = picture_cut(None, 0, to_ticks(seconds))
    assert 1 <= cut.frames <= MOST_FRAMES and cut.delay_ms <= 100
    assert (cut.frames - 1) * cut.frame_seconds >= seconds - 1e-6
    assert (cut.speed == 1) == (seconds < 180)


@pytest.mark.slow
@pytest.mark.linux
def test_a_terminal_sees_progress(tmp_path):
    import pty

    reader, terminal = pty.openpty()
    command = [*COMMAND, "replay", "export", PONG, tmp_path / "a.gif", "--to", "12"]
    environment = os.environ | {"TERM": "xterm"}
    with subprocess.Popen(command, stderr=terminal, env=environment) as process:
        os.close(terminal)
        seen = b""
        with suppress(OSError):
            while piece := os.read(reader, 4096):
                seen += piece
        assert process.wait(PATIENCE) == 0
    os.close(reader)
    assert b"Drawing" in seen and b"100%" in seen


@pytest.mark.parametrize(
    ("arguments", "says"),
    [
        (["export", PONG, "a.gif", "--to", 10**6], "--to must be from 0 to"),
        (["export", PONG, "a.gif", "--from", 9, "--to", 8], "--from 9 is after --to 8"),
        (["export", PONG, "a.replay"], "must end in .gif"),
        (["export", PONG, "nowhere/a.gif"], f"Cannot write nowhere{os.sep}a.gif"),
        (["watch", "none.replay"], "Cannot read none.replay"),
        pytest.param(["watch", PONG], "no display", marks=pytest.mark.linux),
    ],
)
def test_bad_request_is_refused_and_leaves_no_file(arguments, says, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    done = run("replay", *arguments, DISPLAY="")
    assert done.returncode == 2 and says in done.stderr
    assert list(tmp_path.iterdir()) == []


def test_desync_picture_is_written_beside_the_words(tmp_path):
    bundle, out = save_bundle(posed_case("pong", 600, "ball.pos.x")), tmp_path / "both.png"
    (event,) = events_of(run("desync", "show", bundle, "--picture", out, "--json", DISPLAY=""))
    assert (event["picture"], event["fields"]) == (str(out), ["ball.pos.x"])
    with Image.open(out) as picture:
        colours = picture.crop((0, 0, 1350, 760)).getcolors(10**6)
    assert (0xFF, 0xB4, 0x31) in [colour for _, colour in colours]
