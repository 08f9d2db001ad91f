"""Set up P2P Arena if need be, then run it with the arguments given."""

import os
import signal
import subprocess
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from tools.environment import SCRIPTS, WINDOW_PACKAGES, prepare


def main(arguments: list[str]) -> int:
    prepare([] if "--headless" in arguments else WINDOW_PACKAGES)
    command = [str(SCRIPTS / "p2p-arena"), *arguments]
    if os.name != "nt":
        # Becoming the game lets signals reach it. Windows has no such call.
        os.execv(command[0], command)
    # Ctrl+C reaches the game too, and `run` would kill it before it had left its party.
    signal.signal(signal.SIGINT, lambda *_: None)
    return subprocess.run(command).returncode


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
