"""The set-up that `play.py` and `check.py` share. It uses the standard library alone."""

import hashlib
import importlib.util
import os
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
SCRIPTS = VENV / ("Scripts" if os.name == "nt" else "bin")

WINDOW_PACKAGES = ["libgl1", "libgl1-mesa-dri", "libxrender1", "libfontconfig1"]


def say(text: str) -> None:
    """Standard output is the game's own, which may be JSON."""
    print(text, file=sys.stderr, flush=True)


def prepare(debian_packages: Iterable[str], *, dev: bool = False) -> None:
    """Make the virtual environment and build the core, unless both are up to date."""
    if sys.version_info < (3, 11):  # noqa: UP036 - this runs before pip can check
        sys.exit(f"P2P Arena needs Python 3.11 or newer, and this is {sys.version.split()[0]}.")
    _install_debian_packages([*_python_packages(), *debian_packages])
    stamp = VENV / ("built-dev" if dev else "built")
    sources = _fingerprint()
    if stamp.exists() and stamp.read_text() == sources:
        return
    say("Setting up P2P Arena. The first time takes about a minute.")
    if not shutil.which("pip", path=SCRIPTS):
        _run([sys.executable, "-m", "venv", str(VENV)], "Could not make a virtual environment.")
    install = [str(SCRIPTS / "python"), "-m", "pip", "install", "--quiet", "--editable"]
    _run(
        [*install, ".[dev]" if dev else "."],
        "The build failed. It needs a C compiler, and the internet the first time.",
    )
    for built in {stamp, VENV / "built"}:
        built.write_text(sources)


def _fingerprint() -> str:
    native = [path for path in (ROOT / "native").rglob("*") if path.suffix in {".c", ".h", ".py"}]
    contents = (path.read_bytes() for path in [ROOT / "pyproject.toml", *sorted(native)])
    return hashlib.sha256(b"".join(contents)).hexdigest()


def _python_packages() -> list[str]:
    """Debian splits these off its own Python."""
    wanted = []
    if importlib.util.find_spec("ensurepip") is None:
        wanted.append("python3-venv")
    if not Path(sysconfig.get_path("include"), "Python.h").exists():
        wanted.append("python3-dev")
    return wanted


def _install_debian_packages(wanted: list[str]) -> None:
    if not shutil.which("dpkg-query") or not (missing := [p for p in wanted if not _installed(p)]):
        return
    install = ["apt-get", "install", "-y", "--no-install-recommends", *missing]
    if os.geteuid() != 0:
        say(f"Some system packages are missing. To install them, run:\n  sudo {' '.join(install)}")
        return
    say(f"Installing {', '.join(missing)}")
    os.environ["DEBIAN_FRONTEND"] = "noninteractive"
    # One unreachable source fails the update, and the packages may still be there to install.
    subprocess.run(["apt-get", "update", "-qq"], stdout=sys.stderr, check=False)
    _run([*install, "-qq"], "Could not install the system packages.")


def _installed(package: str) -> bool:
    query = ["dpkg-query", "--show", "--showformat=${db:Status-Status}\n", package]
    return "installed" in subprocess.run(query, capture_output=True, text=True).stdout.split()


def _run(command: list[str], failure: str) -> None:
    if subprocess.run(command, cwd=ROOT, stdout=sys.stderr).returncode != 0:
        sys.exit(f"{failure} The cause is above.")
