"""pyglet picks its audio driver once, and has no way to start again when a device goes away."""

import atexit
import importlib
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

import pyglet
from pyglet.media import Player, drivers


class Voice(Player):
    """Each driver has errors of its own, and none is worth a match."""

    failed = False

    def _create_audio_player(self) -> None:
        """An error in feeding it would end the one thread that feeds every sound."""
        super()._create_audio_player()
        self._audio_player.work = partial(self._guarded, self._audio_player.work)

    def dispatch_event(self, *event: Any) -> None:
        """The end of a sound calls its driver from the window's loop."""
        self._guarded(super().dispatch_event, *event)

    def _guarded(self, call: Callable[..., object], *arguments: Any) -> None:
        try:
            call(*arguments)
        except Exception:
            self.failed = True


def driver_name() -> str:
    """Nothing, where there is only silence."""
    name = type(drivers.get_audio_driver()).__name__
    return "" if name in {"NoneType", "SilentDriver"} else name.removesuffix("Driver")


def reopen() -> None:
    """The module picks a driver as it is run."""
    driver = drivers.get_audio_driver()
    if engine := getattr(driver, "_xa2_driver", None):
        # Or Windows' engine would be built again after it is deleted.
        pyglet.clock.unschedule(engine._check_state)
    with suppress(Exception):
        driver.delete()
    atexit.unregister(drivers._delete_audio_driver)
    importlib.reload(drivers)
