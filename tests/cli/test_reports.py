"""`replay info`, `dump` and `list`, and `desync against`, say what really happened."""

import json
import sys

import pytest
from msgspec.structs import replace

from p2p_arena.cli.desync import against
from p2p_arena.cli.main import run
from p2p_arena.store.replays import replay_folder, selftest_path
from tools.harness.recordings import crowded_replay, mashed, recorded, with_config


@pytest.fixture
def printed(capsys):
    def call(*arguments, status=0):
        assert run([*map(str, arguments)]) == status
        text = capsys.readouterr().out
        assert run([*map(str, arguments), "--json"]) == status
        return text, [*map(json.loads, capsys.readouterr().out.splitlines())]

    return call


def test_info_gives_the_points_that_another_build_played_to(printed, tmp_path):
    match, tape = mashed("pong", 2, 60)
    (path := tmp_path / "a.replay").write_bytes(recorded(with_config(match, points=2), tape))
    text, (event,) = printed("replay", "info", path)
    assert "Settings: points=2, " in text
    assert (event["settings"], event["all_settings"]["points"]) == ({}, 2)


def test_info_says_what_an_automatic_setting_came_to(printed):
    text, (event,) = printed("replay", "info", selftest_path("artillery"))
    assert "turns=auto (together)" in text and event["all_settings"]["turns"] == "auto"
    assert event["automatic_settings"] == {"turns": "together"}


@pytest.mark.parametrize(
    ("game", "shooter", "victim"),
    [
        ("artillery", "other", "name"),
        ("artillery-arsenal", "other", "name"),
        ("tanks-frenzy", "name", "other"),
    ],
)
def test_dump_says_who_hurt_whom_and_keeps_its_json(printed, game, shooter, victim):
    text, events = printed("replay", "dump", selftest_path(game))
    hurts = [
        (line, event)
        for line, event in zip(text.splitlines(), events, strict=True)
        if event.get("kind") == "hurt" and event["other"] not in (None, event["name"])
    ]
    assert hurts and all(f": {e[shooter]} hurt {e[victim]}" in line for line, e in hurts)


@pytest.mark.parametrize("seen", [False, True])
def test_list_is_in_the_order_of_the_matches_dates_whatever_the_names(printed, seen, capsys):
    replay, dates = crowded_replay("pong"), {"a": 3000, "b": 1000, "c": 4000, "d": 2000}
    replay_folder().mkdir(parents=True)
    for name, date in dates.items():
        data = recorded(replace(replay.match, date=date), replay.tape)
        (replay_folder() / f"{name}.replay").write_bytes(data)
        if seen and name == "b":
            printed("replay", "list")
    text, events = printed("replay", "list")
    paths = [str(replay_folder() / f"{name}.replay") for name in "cadb"]
    assert [event["path"] for event in events] == paths
    assert [line.strip() for line in text.splitlines()[1::2]] == paths


_THIS_BUILD = f'exec {sys.executable} -m p2p_arena "$@"'


@pytest.mark.linux
@pytest.mark.parametrize(
    ("script", "says"),
    [
        (None, "Cannot compare with"),
        ("echo 'Error: it needs a newer version.' >&2; exit 2", "needs a newer version"),
        ("exit 1", "it exits with 1"),
        ("kill -KILL $$", "it exits with -9"),
        ("exec sleep 5", "no answer"),
        ("true", "as no P2P Arena does"),
        ("echo '[]'", "as no P2P Arena does"),
        ("""echo '{"hashes": ["0"]}'""", "as no P2P Arena does"),
        (f'[ "$2" != hashes ] && {_THIS_BUILD}', "it exits with 1"),
    ],
)
def test_against_has_bisect_skip_a_build_that_cannot_play_the_file(
    printed, tmp_path, monkeypatch, script, says
):
    program = tmp_path / "other"
    if says == "no answer":
        monkeypatch.setattr(against, "_PATIENCE_SECONDS", 0.1)
    if script:
        program.write_text(f"#!/bin/sh\n{script}\n")
        program.chmod(0o755)
    _, (error,) = printed("desync", "against", program, selftest_path("pong"), status=125)
    assert error["code"] == "bad_file" and says in error["message"]


def test_against_still_calls_a_file_that_this_build_cannot_read_bad_usage(printed, tmp_path):
    printed("desync", "against", sys.executable, tmp_path / "missing.replay", status=2)
