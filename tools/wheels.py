"""The game's dependencies as wheels, and why pip could not get them. Standard library alone."""

import re
import subprocess
import tempfile
import tomllib
from collections.abc import Sequence
from pathlib import Path

PYTHONS = ["3.11", "3.12", "3.13", "3.14"]
"""Those that pynng has wheels for."""
TYPEFACE = "font-source-sans-pro"
"""It may come as source only, which needs no compiler."""


def requirements(extra: str | None = None) -> list[str]:
    text = (Path(__file__).resolve().parent.parent / "pyproject.toml").read_text("utf-8")
    project = tomllib.loads(text)["project"]
    return list(project["optional-dependencies"][extra] if extra else project["dependencies"])


def name_of(requirement: str) -> str:
    return re.split(r"[^\w.-]", requirement)[0]


def without_wheels(python: str | Path, options: Sequence[str] = ()) -> list[str]:
    """The dependencies that pip finds no wheel of. None is named if it finds none at all.

    `options` are pip's, to ask about another platform or Python.
    """
    wanted = [each for each in requirements() if name_of(each) != TYPEFACE]
    with tempfile.TemporaryDirectory() as scratch:
        command = [python, "-m", "pip", "download", "--no-deps", "--only-binary=:all:"]
        command += ["--retries=0", f"--dest={scratch}", *options]

        def has_wheel(requirement: str) -> bool:
            return subprocess.run([*command, requirement], capture_output=True).returncode == 0

        # pip's own wheel suits everything, so only a lack of the internet keeps it away.
        return [name_of(each) for each in wanted if not has_wheel(each)] if has_wheel("pip") else []


def no_wheel_message(names: Sequence[str], python: str, platform: str) -> str:
    advice = "Use a download, which brings its own Python, or another kind of machine."
    if python not in PYTHONS:
        advice = (
            f"That Python is too new. Use Python {PYTHONS[0]} to {PYTHONS[-1]}, or a download, "
            "which brings its own."
        )
    return f"There is no wheel of {', '.join(names)} for Python {python} on {platform}. {advice}"
