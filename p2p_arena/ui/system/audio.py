"""pyglet picks its audio driver once, and has no way to start again when a device goes away."""

import atexit
import importlib
from contextlib import suppress
from typing import Any

from pyglet.media import Player, drivers
from pyglet.media.player_worker_thread import PlayerWorkerThread

# Each driver has errors of its own, and none is worth a match.
_feed = PlayerWorkerThread.run


def _feed_until_it_fails(worker: Any) -> None:
    with suppress(Exception):
        _feed(worker)


PlayerWorkerThread.run = _feed_until_it_fails


class Voice(Player):
    def dispatch_event(self, *event: Any) -> None:
        """The end of a sound calls its driver from the window's loop."""
        with suppress(Exception):
            super().dispatch_event(*event)


def driver_name() -> str:
    """Nothing, where there is only silence."""
    name = type(drivers.get_audio_driver()).__name__
    return "" if name in {"NoneType", "SilentDriver"} else name.removesuffix("Driver")


def is_being_fed() -> bool:
    worker = drivers.get_audio_driver().worker
    return bool(worker and worker.is_alive())


def reopen() -> None:
    """The module picks a driver as it is run."""
    with suppress(Exception):
        drivers.get_audio_driver().delete()
    atexit.unregister(drivers._delete_audio_driver)
    importlib.reload(drivers)
