"""Install P2P Arena from the wheels beside this file, and run it: `python3 play.py [ARGS]`."""

import os
import signal
import subprocess
import sys
import sysconfig
from pathlib import Path

HERE = Path(__file__).resolve().parent


def main() -> int:
    version = "{}.{}".format(*sys.version_info)
    if sys.version_info < (3, 11):  # noqa: UP036 - this runs before pip can check
        sys.exit(f"P2P Arena needs Python 3.11 or newer, and this is {version}.")
    # The folder is handed round, so what is installed for one machine is kept apart.
    target = HERE / "installed" / f"{sysconfig.get_platform()}-{version}"
    if not (target / "done").exists():
        print("Installing P2P Arena.", file=sys.stderr, flush=True)
        pip = max((HERE / "wheels").glob("pip-*.whl"))
        install = [sys.executable, str(pip / "pip"), "install", "--quiet", "--no-index"]
        # The guest's own packages are not touched, so pip has no conflict with them to warn of.
        install += ["--upgrade", "--no-warn-conflicts"]
        install += [f"--find-links={HERE / 'wheels'}", f"--target={target}", "p2p-arena"]
        if subprocess.run(install, stdout=sys.stderr).returncode != 0:
            sys.exit(
                f"This folder has no wheels for Python {version} on {sysconfig.get_platform()}. "
                "Use Python 3.11 to 3.14 on the kind of machine that it was made for, or ask the "
                "host for a download, which brings its own Python."
            )
        (target / "done").touch()
    command = [sys.executable, "-m", "p2p_arena", *sys.argv[1:]]
    environment = os.environ | {"PYTHONPATH": str(target)}
    if os.name != "nt":
        os.execve(command[0], command, environment)
    # Ctrl+C reaches the game too, and `run` would kill it before it had left its party.
    signal.signal(signal.SIGINT, lambda *_: None)
    return subprocess.run(command, env=environment).returncode


if __name__ == "__main__":
    sys.exit(main())
