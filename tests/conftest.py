"""Keeps every test on loopback and out of the user's own folder, and adds `--full` and `--wine`."""

import sys
from collections import Counter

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

_SAMPLED_CASES = 2
_OPT_IN = {"slow": "--full", "wine": "--wine"}


def pytest_addoption(parser):
    parser.addoption("--full", action="store_true", help="run the slow tests too")
    parser.addoption("--wine", action="store_true", help="run the Windows download under wine too")


def pytest_configure(config):
    config.addinivalue_line(
        "markers", "plants_a_fault: the game is meant to log a fault of its own"
    )
    config.addinivalue_line("filterwarnings", "error::pytest.PytestUnhandledThreadExceptionWarning")


def pytest_collection_modifyitems(config, items):
    left_out = [mark for mark, flag in _OPT_IN.items() if not config.getoption(flag)]
    deselected = {item for item in items if any(map(item.get_closest_marker, left_out))}
    cases = Counter()
    for item in items if "slow" in left_out else ():
        if item not in deselected and item.get_closest_marker("sampled"):
            cases[item.function] += 1
            deselected |= {item} if cases[item.function] > _SAMPLED_CASES else set()
    config.hook.pytest_deselected(items=list(deselected))
    items[:] = [item for item in items if item not in deselected]
    for item in items:
        needs_linux = item.get_closest_marker("linux") or "windows" in item.fixturenames
        if needs_linux and sys.platform != "linux":
            item.add_marker(pytest.mark.skip("needs Linux"))


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch, request):
    """The game logs its own faults and goes on, so a log in any home folder fails the test."""
    folder = tmp_path / "home"
    monkeypatch.setenv("P2P_ARENA_HOME", str(folder))
    monkeypatch.setenv("P2P_ARENA_INTERFACE", "127.0.0.1")
    faults.unseen.clear()
    yield folder
    if not request.node.get_closest_marker("plants_a_fault"):
        logs = [path.read_text("utf-8") for path in tmp_path.glob("*/logs/*.log")]
        assert not logs, logs[0]


@pytest.fixture
def party(tmp_path):
    """Real headless peers, as processes."""
    with Party(tmp_path) as started:
        yield started
