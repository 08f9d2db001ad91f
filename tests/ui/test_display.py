from contextlib import closing

import pytest

from tools.harness.processes import run
from tools.harness.windows import Display

pytestmark = pytest.mark.linux


def assert_refused(done, cause):
    assert done.returncode == 2
    message = " ".join(done.stderr.split())
    assert cause in message and "p2p-arena demo --headless" in message


@pytest.mark.parametrize("command", [(), ("play", "pong")])
def test_no_display_is_a_clear_message(command):
    assert_refused(run(*command, DISPLAY=""), "no display")


def test_a_display_that_is_not_one_is_a_clear_message():
    assert_refused(run(DISPLAY="nonsense"), 'DISPLAY is "nonsense"')


def test_a_display_with_no_opengl_is_a_clear_message():
    with closing(Display((640, 480), "-extension", "GLX")) as display:
        assert_refused(run("play", "pong", DISPLAY=display.name), "OpenGL 3.3")


def test_an_old_opengl_is_a_clear_message():
    with closing(Display((640, 480))) as display:
        done = run(DISPLAY=display.name, MESA_GL_VERSION_OVERRIDE="2.1")
    assert_refused(done, "OpenGL 3.3")
