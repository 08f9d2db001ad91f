"""Real `p2p-arena` windows, each on an Xvfb of its own, driven with xdotool.

A window's caption names its screen, which is how tests follow it.
"""

import json
import os
import select
import signal
import subprocess
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from PIL import Image, ImageGrab

from p2p_arena.ui.geometry import fitted
from tools.harness.processes import COMMAND, PATIENCE, wait_for


class Display:
    """An Xvfb server, which gives a window a screen, a keyboard and a mouse."""

    def __init__(self, size: tuple[int, int] = (1280, 720), *flags: str) -> None:
        self.size = size
        screen = ["-screen", "0", f"{size[0]}x{size[1]}x24"]
        self._server = subprocess.Popen(
            ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", *screen, *flags],
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            text=True,
        )
        assert self._server.stdout
        ready = select.select([self._server.stdout], [], [], PATIENCE)[0]
        number = self._server.stdout.readline().strip() if ready else ""
        if not number:
            self.close()
            raise RuntimeError("Xvfb did not start")
        self.name = f":{number}"

    def xdotool(self, *arguments: object) -> str:
        command = ["xdotool", *map(str, arguments)]
        environment = os.environ | {"DISPLAY": self.name}
        done = subprocess.run(
            command, env=environment, capture_output=True, text=True, timeout=PATIENCE
        )
        return done.stdout.strip()

    def run(self, *command: str, given: str = "") -> None:
        """Such as `setxkbmap`, `xrdb` or `xclip`, which stays behind until the display closes."""
        quiet = subprocess.DEVNULL
        environment = os.environ | {"DISPLAY": self.name}
        subprocess.run(
            command, input=given.encode(), env=environment, stdout=quiet, stderr=quiet, check=True
        )

    @contextmanager
    def frozen(self) -> Iterator[None]:
        self._server.send_signal(signal.SIGSTOP)
        try:
            yield
        finally:
            self._server.send_signal(signal.SIGCONT)

    def close(self) -> None:
        self._server.terminate()
        self._server.communicate(timeout=PATIENCE)


class Window:
    """A `p2p-arena` process with its window on a `Display`."""

    def __init__(
        self,
        display: Display,
        home: Path,
        arguments: Iterable[object],
        prefix: Sequence[str] = (),
        environment: dict[str, str] | None = None,
        command: Sequence[str] = COMMAND,
    ) -> None:
        self.display, self.home = display, home
        home.mkdir(parents=True, exist_ok=True)
        self._errors = home / "stderr.txt"
        own = {"DISPLAY": display.name, "P2P_ARENA_HOME": str(home), "P2P_ARENA_MUTE": "1"}
        with self._errors.open("w") as errors:
            self.process = subprocess.Popen(
                [*prefix, *command, *map(str, arguments)],
                env=os.environ | own | (environment or {}),
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=errors,
            )
        self._id: str | None = None

    @property
    def errors(self) -> str:
        return self._errors.read_text()

    @property
    def screen(self) -> str | None:
        """The title of the screen or dialog that takes the input."""
        assert self.process.poll() is None, f"the window has closed: {self.errors}"
        if not self._id:
            self._id = self.display.xdotool("search", "--onlyvisible", "--name", "^P2P Arena - ")
            if not self._id:
                return None
            # With no window manager, nothing else places it or gives it the focus.
            self.display.xdotool("windowmove", self._id, 0, 0, "windowfocus", self._id)
        return self.display.xdotool("getwindowname", self._id).removeprefix("P2P Arena - ")

    def find_again(self) -> None:
        """Full screen makes a new window."""
        self._id = None
        wait_for(lambda: self.screen, "the new window")

    def reach(self, *screens: str) -> None:
        """Any one of them."""
        wait_for(lambda: self.screen in screens, f"the screen {screens[0]!r}")

    def take_name(self, name: str) -> None:
        self.reach("Name")
        self.type(name)
        self.press("Return")
        self.reach("Main menu")

    def press(self, *keys: str) -> None:
        """By X11 name or key code: `Return`, `ctrl+v`, `25`."""
        self.display.xdotool("key", *keys)

    def type(self, text: str) -> None:
        self.display.xdotool("type", "--", text)

    def hold(self, *keys: str) -> None:
        self.display.xdotool("keydown", *keys)

    def release(self, *keys: str) -> None:
        self.display.xdotool("keyup", *keys)

    def point(self, x: float, y: float) -> None:
        """In canvas units, for a window that fills its display."""
        area = fitted(*self.display.size)
        scale = area.width / 1280
        self.display.xdotool("mousemove", round(area.x + x * scale), round(area.y + y * scale))

    def click(self, x: float, y: float) -> None:
        self.point(x, y)
        self.display.xdotool("click", 1)

    @property
    def size(self) -> tuple[int, int]:
        lines = self.display.xdotool("getwindowgeometry", "--shell", self._id).splitlines()
        figures = dict(line.split("=") for line in lines)
        return int(figures["WIDTH"]), int(figures["HEIGHT"])

    def fill_display(self) -> None:
        self.display.xdotool("windowsize", self._id, *self.display.size)

    @contextmanager
    def unfocused(self) -> Iterator[None]:
        """It needs a display wider than the window, as X11 gives keys to what the mouse is over."""
        root = self.display.xdotool("search", "--maxdepth", 0, "--name", "")
        self.display.xdotool("mousemove", self.display.size[0] - 1, 0, "windowfocus", root)
        yield
        self.display.xdotool("windowfocus", self._id)

    def screenshot(self) -> Image.Image:
        return ImageGrab.grab(xdisplay=self.display.name)

    def lobby_id(self) -> str:
        """As the profile remembers it."""
        profile = self.home / "profile.json"
        wait_for(profile.exists, "the profile")
        return str(wait_for(lambda: json.loads(profile.read_text())["last_lobby"], "a lobby ID"))

    def stored_name(self) -> str:
        """That of the computer's first person."""
        players = json.loads((self.home / "players.json").read_text("utf-8"))
        return str(next(p["name"] for p in players["people"] if p["id"] == players["usual"][0]))

    def exit_status(self) -> int:
        return self.process.wait(PATIENCE)

    def close(self) -> None:
        self.process.send_signal(signal.SIGCONT)
        self.process.terminate()
        try:
            self.process.wait(PATIENCE)
        finally:
            self.process.kill()
