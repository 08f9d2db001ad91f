"""A desync that was repaired is in the replays, and the commands name it."""

import json
import shutil

import pytest

from p2p_arena.cli.main import run
from p2p_arena.lockstep.simulation import Flip
from p2p_arena.party.lobby.types import Plan
from p2p_arena.peer.api.commands import CreateParty, Leave
from p2p_arena.replay.recorder import Recorder
from p2p_arena.replay.repairs import Repair
from p2p_arena.replay.replay import every_hash, read_replay, verify
from tests.desync.test_live import play_of, played_out
from tests.rigs.scenes import EIGHT_SEATS, playing
from tools.harness.recordings import crowded_replay
from tools.harness.virtual.lan import VirtualLan
from tools.release.golden import FOLDER

RELEASE = FOLDER / "release-0.2.0"


def repairs_at(machine):
    replay = read_replay(*machine.replays.values())
    assert verify(replay).tick == replay.tape.ticks
    return [(each.tick, each.name, each.cause) for each in replay.repairs]


@pytest.fixture
def printed(capsys):
    def call(*arguments):
        assert run([*map(str, arguments)]) == 0
        text = capsys.readouterr().out
        assert run([*map(str, arguments), "--json"]) == 0
        return text, json.loads(capsys.readouterr().out)

    return call


@pytest.mark.parametrize(
    ("peers", "flips"), [(3, {}), (3, {1: 235}), (2, {0: 200, 1: 280}), (1, {0: 200})]
)
def test_every_peer_records_each_repair_once(peers, flips):
    lan = played_out("pong", peers, {peer: Flip(tick) for peer, tick in flips.items()})
    expected = [(tick, f"Peer {peer}", "corrupted") for peer, tick in flips.items()]
    assert [*map(repairs_at, lan.machines)] == [expected] * peers


def test_repair_of_a_wrong_log_outlives_the_rewriting_of_the_replay():
    lan = playing(3, EIGHT_SEATS, last_tick=420)
    lan.on_step = lambda machine: None
    guest = lan.machines[1]
    guest.log.tape._words[-1] ^= 1
    tick = guest.log.tape.ticks
    lan.run(5)
    for machine in lan.machines:
        ((found, name, cause),) = repairs_at(machine)
        assert (name, cause) == (guest.name, "wrong_log") and tick <= found <= tick + 3


def test_guest_records_its_own_repair_though_the_host_dies_before_the_verdict():
    lan = playing(2, last_tick=900, round_trip=0.1)
    lan.on_step = lambda machine: None
    host, guest = lan.machines
    play_of(guest).simulation.world.flip("match.random.high")
    tick, handler = play_of(guest).simulation.tick + 1, guest.peer.handler
    lan.run_until(lambda: handler._self_check and handler._self_check.report, step=0.005)
    host.kill()
    lan.run(1)
    guest.command(Leave())
    lan.run(2)
    assert repairs_at(guest) == [(tick, guest.name, "corrupted")]


def test_repair_that_is_made_on_leaving_is_recorded():
    lan = VirtualLan()
    found = CreateParty("pong", plan=Plan(start_with=1))
    host = lan.host(found=found, unattended=True, flip=Flip(200))
    lan.run(5)
    host.command(Leave())
    lan.run(1)
    assert repairs_at(host) == [(200, "Host", "corrupted")]


@pytest.mark.parametrize("kept", [0, 130, 200, 300])
def test_taking_ticks_back_keeps_every_note_once(kept):
    replay = crowded_replay("pong")
    hashes, recorder = every_hash(replay), Recorder(replay.match)
    repairs = [Repair(tick, "a" * 12, "Ada", "corrupted") for tick in (130, 250)]
    patches = [recorder.opening]
    for repair in repairs:
        patches += [recorder.whole_seconds(replay.tape, hashes[: repair.tick])]
        patches += [recorder.note([repair])]
    patches += [recorder.cut(kept), recorder.closing(replay.tape, hashes, replay.result)]
    data = b""
    for patch in patches:
        data = data[: patch.offset] + patch.data
    written = read_replay(data)
    assert (written.repairs, written.hashes) == (tuple(repairs), replay.hashes)


def test_info_and_diff_name_the_repair_and_its_tick(printed, tmp_path):
    paths = tmp_path / "host.replay", tmp_path / "guest.replay"
    for path, machine in zip(paths, played_out("pong", 2, {1: Flip(235)}).machines, strict=True):
        path.write_bytes(*machine.replays.values())
    for command in (["replay", "info", paths[0]], ["desync", "diff", *paths]):
        text, event = printed(*command)
        assert "desync at tick 235, 0:03 in, was repaired: Peer 1's state was corrupted" in text
        assert event["repairs"] == [{"tick": 235, "name": "Peer 1", "cause": "corrupted"}]
        assert "The same" not in text


def test_repair_of_a_released_replay_is_named_from_its_bundle(printed, home):
    shutil.copytree(RELEASE / "home", home)
    pair = sorted(RELEASE.glob("replays/repaired-*"))
    for command in (["replay", "info", pair[0]], ["desync", "diff", *pair]):
        assert printed(*command)[1]["repairs"] == [
            {"tick": 300, "name": "Zoë", "cause": "corrupted"}
        ]
    (other,) = home.glob("replays/*frenzy-53f5*")
    assert printed("replay", "info", other)[1]["repairs"] == []


def test_show_says_that_its_events_are_from_a_rerun(printed):
    text, event = printed("desync", "show", RELEASE / "bundles/repaired-host.desync")
    headings = [line for line in text.splitlines() if line.startswith("Events")]
    assert len(headings) == 2 and all("from a rerun" in line for line in headings)
    assert event["events_from_rerun"]
