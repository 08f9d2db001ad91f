"""Every way of being told to stop becomes a `KeyboardInterrupt`, which leaves the party cleanly."""

import os
import signal
import sys
import time
from functools import partial

from p2p_arena.runtime.signals import STOP_SIGNALS

_HANG_UP = getattr(signal, "SIGHUP", None)
_CONSOLE_CLOSED = 2
"""Logging out and shutting down are the higher ones."""
_SECONDS_THAT_WINDOWS_WAITS = 5

_console_handlers: list[object] = []
"""Windows calls them for as long as the process lives."""


def stop_when_told() -> None:
    terminals = [descriptor for descriptor in (1, 2) if os.isatty(descriptor)]
    for number in STOP_SIGNALS:
        # `nohup` asks for a hang-up to be ignored.
        if number != _HANG_UP or signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, partial(_interrupt, terminals))
    if sys.platform == "win32":
        import ctypes

        handler = ctypes.WINFUNCTYPE(ctypes.c_int, ctypes.c_uint)(on_console_event)
        _console_handlers.append(handler)
        ctypes.windll.kernel32.SetConsoleCtrlHandler(handler, True)


def on_console_event(event: int) -> bool:
    """Windows calls it on a new thread, and ends the process as soon as it returns."""
    if event < _CONSOLE_CLOSED:
        return False
    signal.raise_signal(signal.SIGINT)
    time.sleep(_SECONDS_THAT_WINDOWS_WAITS)
    return True


def _interrupt(terminals: list[int], received: int, _: object) -> None:
    """Leaving the party and completing the replay is bounded, and must not be cut short."""
    for number in STOP_SIGNALS:
        signal.signal(number, signal.SIG_IGN)
    if received == _HANG_UP:
        # Writing to a closed terminal fails.
        for descriptor in terminals:
            os.dup2(os.open(os.devnull, os.O_WRONLY), descriptor)
    raise KeyboardInterrupt
