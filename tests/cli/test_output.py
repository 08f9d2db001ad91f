import errno
from unittest.mock import Mock

import pytest

from p2p_arena.cli.output import Output


@pytest.mark.parametrize("as_json", [False, True])
def test_closed_pipe_is_a_broken_pipe_as_windows_reports_it_too(as_json, monkeypatch):
    closed = Mock(write=Mock(side_effect=OSError(errno.EINVAL, "Invalid argument")))
    monkeypatch.setattr("sys.stdout", closed)
    with pytest.raises(BrokenPipeError):
        Output(as_json).event("tick", "A tick")
