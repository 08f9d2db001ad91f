import os
import subprocess

import pytest

from p2p_arena.games.registry import GAMES
from p2p_arena.lockstep.simulation import Flip
from p2p_arena.store.library.marks import Marks
from p2p_arena.store.replays import load_replay, selftest_path
from tests.rigs.commands import run
from tools.harness.libraries import made_up_library
from tools.harness.processes import COMMAND, events_of, verified
from tools.harness.recordings import crowded, mashed, recorded

PONG = selftest_path("pong")


def test_list_and_info_describe_what_was_played_and_name_a_bad_file(home):
    assert "no replays" in run("replay", "list").stdout
    played = events_of(
        run("play", "pong", "--headless", "--json", "--set", "points=1", "--seed", 3)
    )
    (home / "replays" / "junk.replay").write_text("junk")
    listing = run("replay", "list", "--json")
    (row,) = events_of(listing)
    assert "junk.replay: it is not a P2P Arena replay" in listing.stderr
    ended = played[-1]
    assert (row["path"], row["ticks"], row["winners"]) == (
        ended["replay"],
        ended["tick"],
        ended["winners"],
    )
    (info,) = events_of(run("replay", "info", row["path"], "--json"))
    assert info.pop("all_settings") == {"points": 1, "bot_skill": "normal", "on_lag": "auto"}
    assert info == row | {
        "seed": 3,
        "settings": {"points": 1},
        "rules_version": 1,
        "weighted": False,
        "automatic_settings": {},
        "repairs": [],
    }


@pytest.mark.parametrize("game", GAMES)
def test_dump_has_every_input_and_event_in_order(game):
    replay = load_replay(selftest_path(game))
    lines = events_of(run("replay", "dump", selftest_path(game), "--json"))
    assert [line["tick"] for line in lines] == sorted(line["tick"] for line in lines)
    held = {line["seat"]: line["word"] for line in lines if line["event"] == "input"}
    assert [held.get(s, 0) for s in range(replay.tape.seats)] == list(
        replay.tape.row(replay.tape.ticks)
    )
    kinds = {line["kind"] for line in lines if line["event"] == "happened"}
    assert kinds and kinds <= {kind.name.lower() for kind in replay.game.events}


def test_state_names_every_field_at_a_tick():
    (state,) = events_of(run("replay", "state", PONG, "--tick", 300, "--json"))
    assert int(state["hash"], 16) == load_replay(PONG).hashes[300]
    assert (state["fields"]["match.tick"], state["fields"]["half_length"]) == (300, 40.0)
    done = run("replay", "state", PONG, "--tick", 99999)
    assert done.returncode == 2 and "from 0 to 2400" in done.stderr


@pytest.mark.parametrize(
    ("contents", "status", "says"),
    [
        (lambda: None, 2, "No such file"),
        (lambda: crowded("pong")[:900] + b"?" + crowded("pong")[901:], 2, "damaged"),
        (lambda: recorded(*mashed("pong", 2, 400), Flip(250, "round")), 1, "at tick 300"),
    ],
)
def test_verify_tells_a_bad_file_from_a_failed_check(contents, status, says, tmp_path):
    path = tmp_path / "some.replay"
    if data := contents():
        path.write_bytes(data)
    done = run("replay", "verify", path, "--json")
    assert done.returncode == status and says in events_of(done)[0]["message"]


def test_after_kill_the_file_holds_all_but_the_last_second(party, tmp_path):
    host = party.host("pong", "--players", 1, "--record", tmp_path / "killed.replay")
    host.wait_for_tick(120)
    host.kill()
    last = host.all("tick")[-1]
    assert load_replay(tmp_path / "killed.replay").hashes[last["tick"]] == int(last["hash"], 16)
    assert not verified(tmp_path / "killed.replay")["complete"]


@pytest.mark.linux
@pytest.mark.parametrize("path", ["/dev/full", "/proc/read-only.replay"])
def test_full_or_read_only_disk_warns_and_the_match_ends(path):
    done = run("play", "pong", "--headless", "--json", "--ticks", 300, "--record", path)
    assert done.returncode == 0 and events_of(done)[-1]["tick"] == 300
    assert done.stderr.count("Cannot write the replay") == 1
    assert events_of(done)[-1]["replay"] is None


@pytest.mark.slow
@pytest.mark.linux
def test_disk_that_fills_midway_keeps_the_start_of_the_replay(tmp_path):
    import resource

    path = tmp_path / "start.replay"
    done = subprocess.run(
        [*COMMAND, "play", "pong", "--headless", "--ticks", "6000", "--record", path],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (1500, 1500)),
        env=os.environ | {"PYTHONDONTWRITEBYTECODE": "1"},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0 and "The match goes on" in done.stderr
    assert 0 < verified(path)["tick"] < 6000


def test_list_searches_and_prints_the_same_with_its_index_as_without(home):
    (home / "replays").mkdir(parents=True)
    for name, data in made_up_library(12, ["Ada", "Grace", "Zoë"], seed=1):
        (home / "replays" / name).write_bytes(data)
    Marks().change(name, title="=Oldest\x1b[2J", starred=True)
    first, again = (events_of(run("replay", "list", "--json")) for _ in range(2))
    assert first == again and (home / "cache" / "replays.index").exists()
    found = events_of(run("replay", "list", "--search", "frenzy ada", "--json"))
    assert found == [event for event in first if event["mode"] == "frenzy"] != []
    assert "* =Oldest[2J: " in run("replay", "list", "--search=oldest").stdout
