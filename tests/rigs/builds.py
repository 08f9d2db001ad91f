"""A copy of the whole project, changed and built apart from the real one."""

import shutil
import subprocess
import sys

from tools.environment import ROOT


def copy_project(folder):
    leftovers = shutil.ignore_patterns("*.so", "*.pyd", "__pycache__")
    for name in ("docs", "native", "p2p_arena", "tests", "tools"):
        shutil.copytree(ROOT / name, folder / name, ignore=leftovers)
    for name in ("pyproject.toml", "README.md"):
        shutil.copy(ROOT / name, folder)
    return folder


def change(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


def build_core(project):
    """In place. It gives the environment in which Python imports that copy."""
    target = project / "built"
    install = [sys.executable, "-m", "pip", "install", "--no-deps", "--target", target, project]
    subprocess.run(install, check=True, capture_output=True)
    (core,) = (target / "p2p_arena" / "sim").glob("_core.*")
    shutil.copy(core, project / "p2p_arena" / "sim")
    return {"PYTHONPATH": str(project), "PYTHONSAFEPATH": "1"}
