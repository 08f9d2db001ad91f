"""`p2p-arena` with two fake gamepads. Each line of `pads.txt` in its home folder is one press."""

import sys

import pyglet

from p2p_arena.cli.main import main
from p2p_arena.store.home import home
from p2p_arena.ui.gamepads import Gamepads
from tests.rigs.pads import PluggedPad
from tools.harness.processes import wait_for

COMMAND = (sys.executable, "-m", __name__)


class RemotePad:
    def __init__(self, window, number):
        self._path, self._number = window.home / "pads.txt", number

    def press(self, *buttons):
        """It returns once the window has taken them all."""
        draft = self._path.with_suffix(".new")
        draft.write_text("".join(f"{self._number} {button}\n" for button in buttons))
        draft.replace(self._path)
        wait_for(lambda: not self._path.exists(), "the gamepad's presses")


def plug_in(gamepads):
    pads, path = [PluggedPad(gamepads) for _ in range(2)], home() / "pads.txt"

    def poll(_):
        if path.exists():
            for number, button in map(str.split, path.read_text().splitlines()):
                pads[int(number)].press(button)
            path.unlink()

    pyglet.clock.schedule_interval(poll, 0.05)


if __name__ == "__main__":
    Gamepads.watch = plug_in
    main()
