"""The viewer, taking over and a live desync, in real windows."""

import pytest

from p2p_arena.replay.replay import verify
from p2p_arena.store.replays import selftest_path
from p2p_arena.ui.replays.layout import DECK
from tools.harness.processes import wait_for
from tools.harness.recordings import crowded_replay, written_so_far


def test_real_keys_and_mouse_seek_step_and_take_over(windows):
    old = crowded_replay("pong")
    window = windows("ada", "replay", "watch", selftest_path("pong"))
    window.reach("Replay")
    window.press("space", "Home", "shift+Right", "Right", "period", "Left")
    window.reach("Replay, paused at tick 301")
    window.click(DECK.centre[0], DECK.y + 32)
    window.reach(f"Replay, paused at tick {(middle := old.tape.ticks // 2)}")
    window.press("t")
    window.reach("Take over from here")
    window.press("Right", "Return")
    window.reach("Match")
    window.hold("w")
    folder = window.home / "replays"
    wait_for(
        lambda: any(
            replay.tape.ticks > middle + 60 and replay.tape.row(replay.tape.ticks)[1] == 1
            for replay in written_so_far(folder)
        )
    )
    window.close()

    (new,) = written_so_far(folder)
    assert new.match.taken_over_at == middle and new.match.seats[1].owner
    assert new.tape.rows(0, middle) == old.tape.rows(0, middle)
    assert verify(new).tick > middle + 60


@pytest.mark.slow
def test_desync_in_a_window_is_repaired_and_its_replay_and_bundle_can_be_watched(windows, party):
    host = party.host("pong", "--players", 2, "--ticks", 480)
    address = host.wait("lobby")["address"]
    flip = ["--inject-desync", "260:ball.pos.y"]
    window = windows("ada", "join", party.id, "--address", address, "--name", "Ada", *flip)
    window.reach("Lobby")
    window.press("Return")
    assert host.wait("desync")["blamed"] == ["Ada"]
    window.reach("Result")
    window.press("Right", "Return")
    window.reach("Replay")
    window.press("Escape")
    window.reach("Result")
    window.close()

    (bundle,) = (window.home / "desyncs").iterdir()
    viewer = windows("sam", "replay", "watch", bundle)
    viewer.reach("Desync")
    viewer.press("Left")
    viewer.reach("Replay, paused at tick 259")
