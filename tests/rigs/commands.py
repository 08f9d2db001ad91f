"""A command in the tests' own process, which saves the half second that starting one takes."""

import io
from contextlib import redirect_stderr, redirect_stdout
from subprocess import CompletedProcess

from p2p_arena.cli import main
from tools.harness import processes


def run(*arguments, **environment):
    """With variables for its environment, it gets a process of its own after all."""
    if environment:
        return processes.run(*arguments, **environment)
    words = [*map(str, arguments)]
    out, errors = (io.TextIOWrapper(io.BytesIO(), "utf-8", "backslashreplace") for _ in range(2))
    with redirect_stdout(out), redirect_stderr(errors):
        status = main.run(words)
    return CompletedProcess(words, int(status), *map(_written, (out, errors)))


def _written(stream):
    stream.flush()
    return stream.buffer.getvalue().decode()
