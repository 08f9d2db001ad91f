"""The set-up that the scripts for a bare Python share. It uses the standard library alone."""

import hashlib
import importlib.util
import os
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable, Sequence
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
SCRIPTS = VENV / ("Scripts" if os.name == "nt" else "bin")
_PIP_INSTALL = [str(SCRIPTS / "python"), "-m", "pip", "install", "--quiet"]

WINDOW_PACKAGES = ["libgl1", "libgl1-mesa-dri", "libxrender1", "libfontconfig1"]


def say(text: str) -> None:
    """Standard output is the game's own, which may be JSON."""
    print(text, file=sys.stderr, flush=True)


def prepare(debian_packages: Iterable[str], extras: Sequence[str] = ()) -> None:
    """Make the virtual environment and build the core, unless both are up to date."""
    if sys.version_info < (3, 11):  # noqa: UP036 - this runs before pip can check
        sys.exit(f"P2P Arena needs Python 3.11 or newer, and this is {sys.version.split()[0]}.")
    _install_debian_packages([*_python_packages(), *debian_packages])
    stamps = [VENV / "built", *(VENV / f"built-{extra}" for extra in extras)]
    sources = _fingerprint()
    if all(stamp.exists() and stamp.read_text() == sources for stamp in stamps):
        return
    say("Setting up P2P Arena. The first time takes about a minute.")
    if not shutil.which("pip", path=SCRIPTS):
        _run([sys.executable, "-m", "venv", str(VENV)], "Could not make a virtual environment.")
    install = [*_PIP_INSTALL, "--editable", f".[{','.join(extras)}]" if extras else "."]
    environment = os.environ | _compiler()
    if subprocess.run(install, cwd=ROOT, env=environment, stdout=sys.stderr).returncode != 0:
        sys.exit(_why_it_failed())
    for stamp in stamps:
        stamp.write_text(sources)


def _compiler() -> dict[str, str]:
    """The variables that tell the build which compiler to use."""
    # Imported late, as it needs Python 3.11.
    from tools import wheels

    if os.name == "nt":
        if _has_visual_cpp():
            return {}
    # Without its developer tools, a Mac has a `cc` that only offers to install them.
    elif sys.platform != "darwin" or _succeeds(["xcode-select", "--print-path"]):
        usual = os.environ.get("CC") or sysconfig.get_config_var("CC") or "cc"
        for compiler in (usual, "cc", "gcc", "clang"):
            if shutil.which(compiler.split()[0]):
                return {} if compiler == usual else {"CC": compiler}
    say("This machine has no C compiler, so the core is built with ziglang, a 100 MB download.")
    ziglang = next(each for each in wheels.requirements("downloads") if each.startswith("ziglang"))
    _run([*_PIP_INSTALL, ziglang], "Could not fetch ziglang. It needs the internet.")
    return {"P2P_ARENA_ZIG": str(next(VENV.glob(f"**/ziglang/zig{'.exe' * (os.name == 'nt')}")))}


def _has_visual_cpp() -> bool:
    vswhere = Path(os.environ.get("PROGRAMFILES(X86)", ""), "Microsoft Visual Studio", "Installer")
    query = ["-products", "*", "-requires", "Microsoft.VisualStudio.Component.VC.Tools.x86.x64"]
    if not (program := shutil.which("vswhere", path=vswhere)):
        return False
    found = subprocess.run([program, *query, "-property", "installationPath"], capture_output=True)
    return bool(found.stdout.strip())


def _succeeds(command: list[str]) -> bool:
    return subprocess.run(command, capture_output=True).returncode == 0


def _why_it_failed() -> str:
    from tools import wheels

    say("The set-up failed. Looking for the cause.")
    if missing := wheels.without_wheels(SCRIPTS / "python"):
        return wheels.no_wheel_message(
            missing, sysconfig.get_python_version(), sysconfig.get_platform()
        )
    return "The build failed. It needs the internet the first time. The cause is above."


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
