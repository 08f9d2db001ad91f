"""Keeps the display on. A gamepad is no activity to the system, and neither is watching."""

from threading import Event, Thread


class Awake:
    """On a thread of its own, as asking the desktop can take longer than a frame."""

    def __init__(self) -> None:
        self._done: Event | None = None

    def want(self, awake: bool) -> None:
        if awake and not self._done:
            self._done = Event()
            Thread(target=_hold, args=(self._done,), name="awake", daemon=True).start()
        elif self._done and not awake:
            self._done.set()
            self._done = None


def _hold(done: Event) -> None:
    from wakepy import keep

    with keep.presenting(on_fail="pass"):
        done.wait()
