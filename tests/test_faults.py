"""A fault in the game itself, on any thread, leaves a log and ends the command with 70."""

import json
import re
from pathlib import Path

import pytest

from p2p_arena import VERSION, faults
from p2p_arena.cli import events
from p2p_arena.cli.main import run
from p2p_arena.lan.discovery import Discovery
from p2p_arena.peer.host.match import HostMatch
from p2p_arena.runtime.browser import Browser
from p2p_arena.store.scores import ScoreBook

pytestmark = pytest.mark.plants_a_fault

PLAY = ["play", "pong", "--headless", "--seed", "7", "--ticks", "300"]
HOST = ["host", "pong", "--headless", "--bots", "1", "--ticks", "30"]


def break_down(*_):
    raise ZeroDivisionError("planted")


async def break_down_later(*_):
    break_down()


def log_of(capsys, *arguments):
    assert run([*arguments, "--json"]) == 70
    *printed, error = map(json.loads, capsys.readouterr().out.splitlines())
    assert error["code"] == "internal" and "a fault of its own" in error["message"]
    return printed, Path(re.search(r"in (.*\.log)\.$", error["message"])[1]).read_text("utf-8")


@pytest.mark.parametrize(
    ("owner", "name", "fault", "arguments", "thread"),
    [
        (HostMatch, "_end_once_confirmed", break_down, PLAY, "peer"),
        (events, "hex_hash", break_down, PLAY, "MainThread"),
        (ScoreBook, "record", break_down, PLAY, ""),
        (Discovery, "_begin", lambda *_, **__: break_down_later(), HOST, ""),
        (Discovery, "_resolve", break_down_later, [*HOST, "--ticks", "120"], "Thread"),
        (Browser, "_run", break_down, ["lobbies", "--wait", "0.2"], "browser"),
    ],
    ids=["peer", "main", "scores", "zeroconf", "zeroconf task", "browser"],
)
def test_fault_on_any_thread_leaves_its_traceback(
    owner, name, fault, arguments, thread, monkeypatch, capsys, home
):
    monkeypatch.setattr(owner, name, fault)
    _, log = log_of(capsys, *arguments)
    assert log.startswith(f"P2P Arena fault log, format 1\nVersion: {VERSION}\nPlatform: ")
    assert f"Thread: {thread}" in log and "Python 3." in log
    assert "in break_down" in log and "ZeroDivisionError: planted" in log
    assert len(list((home / "logs").iterdir())) == 1


def test_log_names_the_match_and_tick_and_no_secret(monkeypatch, capsys):
    secrets = []

    def give_away(match, now):
        context = match._context
        secrets.extend([context.lobby_id, repr(context.token)[2:-1], repr(context.key.key)[2:-1]])
        raise KeyError((context.lobby_id, context.token, bytearray(context.key.key), b"'\"\\"))

    monkeypatch.setattr(HostMatch, "_end_once_confirmed", give_away)
    printed, log = log_of(capsys, *HOST, "--seed", "7")
    assert printed[0]["id"] == secrets[0] and not [each for each in secrets if each in log]
    assert "KeyError: ('<hidden>', <hidden>, bytearray(<hidden>), <hidden>)" in log
    assert re.search(r"Match: pong, rules version \d, ID \w+, seed 7, tick 30; .* host", log)


def test_only_the_latest_twenty_logs_are_kept(home):
    for number in range(23):
        with faults.watching_threads():
            faults.record(ValueError(number))
    kept = [path.read_text().split()[-1] for path in (home / "logs").iterdir()]
    assert len(kept) == 20 and "22" in kept and "0" not in kept


def test_fault_that_cannot_be_logged_says_so(home):
    home.write_text("a file, where the folder should be")
    with faults.watching_threads():
        assert "ValueError('x'). No log could be written" in faults.record(ValueError("x"))
