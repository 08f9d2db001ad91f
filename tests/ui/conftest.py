import pytest

from tests.rigs.screens import players
from tools.harness.windows import Display, Window

__all__ = ["players"]


@pytest.fixture
def windows(tmp_path):
    """`windows("ada", "play", "pong")` opens one. The name picks its home folder."""
    displays, opened = [], []

    def open_window(name, *arguments, size=(1280, 720), prepare=lambda display: None, **how):
        displays.append(Display(size))
        prepare(displays[-1])
        opened.append(Window(displays[-1], tmp_path / name, arguments, **how))
        return opened[-1]

    yield open_window
    try:
        for window in opened:
            window.close()
    finally:
        for display in displays:
            display.close()
    for window in opened:
        assert "Traceback" not in window.errors, window.errors
