"""What the README's first command does where something is missing."""

import os
import shutil
import subprocess
import sys
import zipfile

import pytest

from tests.rigs.builds import copy_project
from tools import wheels


def write_wheel(folder, name, tag):
    stem = f"{name}-0.9.0"
    with zipfile.ZipFile(folder / f"{stem}-{tag}.whl", "w") as wheel:
        about = f"Metadata-Version: 2.1\nName: {name}\nVersion: 0.9.0\n"
        wheel.writestr(f"{stem}.dist-info/METADATA", about)
        wheel.writestr(f"{stem}.dist-info/WHEEL", f"Wheel-Version: 1.0\nTag: {tag}\n")


@pytest.mark.slow
@pytest.mark.linux
def test_package_with_no_wheel_is_named_and_no_internet_is_not_taken_for_that(
    tmp_path, monkeypatch
):
    monkeypatch.setattr(wheels, "requirements", lambda: ["rich", "pynng>=0.9,<0.10"])
    options = ["--isolated", "--no-index", f"--find-links={tmp_path}", "--platform=win_amd64"]
    assert wheels.without_wheels(sys.executable, options) == []
    for name, tag in [
        ("pip", "py3-none-any"),
        ("rich", "py3-none-any"),
        ("pynng", "cp314-cp314-win_amd64"),
    ]:
        write_wheel(tmp_path, name, tag)
    assert wheels.without_wheels(sys.executable, [*options, "--python-version=3.15"]) == ["pynng"]


def test_message_says_whether_the_python_or_the_platform_is_the_cause():
    too_new, elsewhere = (
        wheels.no_wheel_message(["pynng"], v, "win-arm64") for v in ("3.15", "3.12")
    )
    assert (
        "pynng for Python 3.15 on win-arm64. That Python is too new. Use Python 3.11 to" in too_new
    )
    assert "too new" not in elsewhere and "Use a download" in elsewhere


@pytest.mark.slow
@pytest.mark.timeout(900)
def test_machine_with_no_compiler_builds_with_ziglang_and_says_so(tmp_path):
    project = copy_project(tmp_path / "project")
    (programs := tmp_path / "bin").mkdir()
    (programs / "uname").symlink_to(shutil.which("uname"))
    command = [sys._base_executable, project / "tools" / "play.py", "desync", "selftest"]
    environment = os.environ | {"PATH": str(programs)}
    done = subprocess.run(command, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert "no C compiler, so the core is built with ziglang" in done.stderr
    assert "as expected" in done.stdout


@pytest.mark.linux
def test_machine_with_a_compiler_is_not_given_ziglang(monkeypatch):
    from tools import environment

    monkeypatch.setenv("CC", "no-such-compiler")
    assert environment._compiler() == {"CC": "cc"}
    monkeypatch.setenv("CC", "cc -O1")
    assert environment._compiler() == {}
