"""Make a folder from which guests install with no compiler and no internet.

    python3 tools/handout.py FOLDER [--wheel FILE]...

With no `--wheel` it builds one for this kind of machine. Wheels for the others come from
cibuildwheel. Each brings its dependencies for every supported version of Python.
"""

import argparse
import platform
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from tools.environment import ROOT
from tools.wheels import PYTHONS, TYPEFACE, no_wheel_message, without_wheels

OLDEST_GLIBC = 17
LAUNCHER_OPENING = b'"""Install P2P Arena from the wheels beside this file'


def pip(*arguments: str | Path) -> bool:
    return subprocess.run([sys.executable, "-m", "pip", *arguments, "--quiet"]).returncode == 0


def platforms_of(wheel: Path) -> list[str]:
    """pip tries older macOS versions by itself, but takes each Linux tag literally."""
    tags = wheel.stem.rpartition("-")[2].split(".")
    if "linux" not in tags[0]:
        return [f"macosx_14_0_{tags[0].split('_', 3)[3]}"] if "macosx" in tags[0] else tags
    machine = "x86_64" if tags[0].endswith("x86_64") else tags[0].rpartition("_")[2]
    newest = int(platform.libc_ver()[1].partition(".")[2] or 28) if "many" not in tags[0] else 28
    glibcs = [f"manylinux_2_{minor}_{machine}" for minor in range(OLDEST_GLIBC, newest + 1)]
    return [*tags, f"manylinux2014_{machine}", *glibcs]


def gather(wheel: Path, folder: Path) -> list[str]:
    """The versions of Python that it found every dependency for."""
    options = [f"--platform={tag}" for tag in platforms_of(wheel)]
    options += ["--only-binary=:all:", f"--find-links={folder}"]
    # pip judges markers by this machine, so what only Windows needs is named.
    extras = ["colorama"] if "win" in wheel.stem.rpartition("-")[2] else []
    served = []
    for python in PYTHONS:
        if pip(
            "download", wheel, *extras, f"--python-version={python}", *options, f"--dest={folder}"
        ):
            served.append(python)
        elif missing := without_wheels(sys.executable, [f"--python-version={python}", *options]):
            print(no_wheel_message(missing, python, platforms_of(wheel)[0]), file=sys.stderr)
    return served


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("folder", type=Path)
    parser.add_argument("--wheel", type=Path, action="append", help="a built wheel of P2P Arena")
    arguments = parser.parse_args()
    launcher: Path = arguments.folder / "play.py"
    earlier = launcher.read_bytes() if launcher.is_file() else b""
    if earlier and not earlier.startswith(LAUNCHER_OPENING):
        parser.error(f"Will not overwrite {launcher}: it is not from an earlier handout.")
    folder: Path = arguments.folder / "wheels"
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        if not arguments.wheel and not pip("wheel", ROOT, "--no-deps", f"--wheel-dir={scratch}"):
            sys.exit("The build failed. It needs a C compiler and the internet.")
        # The typeface may come as source only, and Debian's Python comes without pip.
        if not pip("wheel", TYPEFACE, "pip", f"--wheel-dir={folder}"):
            sys.exit("Could not fetch the wheels. Making the folder needs the internet.")
        served = {
            wheel.name: gather(wheel, folder)
            for wheel in arguments.wheel or Path(scratch).glob("*.whl")
        }
    shutil.copy(ROOT / "tools" / "release" / "handout_play.py", launcher)
    for name, versions in served.items():
        print(f"{name}: for Python {', '.join(versions) or 'of no version: see the errors above'}")
    print(f"Guests copy {arguments.folder} and run `python3 play.py` in it.")
    return 0 if all(served.values()) else 1


if __name__ == "__main__":
    sys.exit(main())
