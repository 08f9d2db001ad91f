import subprocess
import sys

import pytest

from tools.harness.processes import COMMAND, verified

CLOSING_THE_CONSOLE = """
import os, sys, threading, time
from p2p_arena.cli import main, stopping

def close_the_console():
    while not (os.path.exists(sys.argv[-1]) and os.path.getsize(sys.argv[-1]) > 2000):
        time.sleep(0.05)
    stopping.on_console_event(2)
    os._exit(99)

threading.Thread(target=close_the_console, daemon=True).start()
main.main()
"""


@pytest.mark.slow
def test_closed_windows_console_waits_until_the_party_is_left(tmp_path):
    """Windows ends the process when the handler returns, as the script does."""
    match = ["play", "tanks", "--headless", "--set", "lives=99", "--set", "minutes=0"]
    command = [sys.executable, "-c", CLOSING_THE_CONSOLE, *match, "--record", tmp_path / "a.replay"]
    assert subprocess.run(command, capture_output=True, timeout=120).returncode == 130
    assert verified(tmp_path / "a.replay")["tick"] > 0


@pytest.mark.slow
@pytest.mark.linux
def test_nohup_still_ignores_a_hang_up(party):
    import signal

    host = party.host("pong", "--ticks", 240, command=["nohup", *COMMAND])
    host.wait("lobby")
    host.signal(signal.SIGHUP)
    party.join("Guest")
    assert host.wait("ended")["tick"] == 240
