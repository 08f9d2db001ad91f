"""Keeps every test on loopback and out of the user's own folder, and adds `--full`."""

import pytest
from hypothesis import HealthCheck, settings

from p2p_arena import faults
from tools.harness.processes import Party

settings.register_profile(
    "repeatable",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow, HealthCheck.function_scoped_fixture],
)
settings.load_profile("repeatable")


def pytest_addoption(parser):
    parser.addoption("--full", action="store_true", help="run the slow tests too")


def pytest_collection_modifyitems(config, items):
    if not config.getoption("--full"):
        config.hook.pytest_deselected(items=[i for i in items if i.get_closest_marker("slow")])
        items[:] = [item for item in items if not item.get_closest_marker("slow")]


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    folder = tmp_path / "home"
    monkeypatch.setenv("P2P_ARENA_HOME", str(folder))
    monkeypatch.setenv("P2P_ARENA_INTERFACE", "127.0.0.1")
    faults.unseen.clear()
    return folder


@pytest.fixture
def party(tmp_path):
    """Real headless peers, as processes."""
    with Party(tmp_path) as started:
        yield started
