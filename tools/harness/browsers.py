"""Real browsers as phones: Chromium and Firefox with touch, and WebKitGTK with a mouse.

Start one only inside a network namespace, as each calls home when it can.
"""

import base64
import io
import json
import os
import shutil
import subprocess
import tempfile
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from contextlib import ExitStack
from pathlib import Path
from typing import Any, Self

import websocket
from PIL import Image
from selenium import webdriver

from tools.harness.processes import PATIENCE, wait_for

Point = tuple[float, float]
UPRIGHT = (390, 750)
ENTER = "\ue007"

_CHROMIUM_FLAGS = [
    *("--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"),
    *("--disable-background-networking", "--disable-component-update", "--no-proxy-server"),
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE 198.51.100.*",
]
_SHOWN = "[...document.querySelectorAll({})].filter(e => e.getClientRects().length)"


def chromium(*flags: str, downloads: Path | None = None) -> webdriver.Chrome:
    """It can reach nothing but loopback and the tests' own machines."""
    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium") or "chromium"
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0
    for flag in [*_CHROMIUM_FLAGS, *flags, *["--no-sandbox"] * is_root]:
        options.add_argument(flag)
    if downloads:
        options.add_experimental_option("prefs", {"download.default_directory": str(downloads)})
    return webdriver.Chrome(options, webdriver.ChromeService(shutil.which("chromedriver")))


class Browser(ABC):
    """One tab, as a person's thumbs and eyes meet it."""

    def __init__(self) -> None:
        self._cleanup = ExitStack()
        self._fingers: dict[int, Point] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._cleanup.close()

    @abstractmethod
    def open(self, url: str) -> None: ...
    @abstractmethod
    def evaluate(self, expression: str) -> Any: ...
    @abstractmethod
    def screenshot(self) -> Image.Image: ...
    @abstractmethod
    def _perform(self, source: dict[str, Any]) -> None:
        """One source of WebDriver's actions."""

    def _finger(self, number: int) -> dict[str, Any]:
        return {"type": "pointer", "id": f"finger {number}", "parameters": {"pointerType": "touch"}}

    def touch(self, fingers: Mapping[int, Point]) -> None:
        """These fingers are down from now on, at those places, and no others."""
        before, self._fingers = self._fingers, dict(fingers)
        for number in before.keys() | fingers.keys():
            steps: list[dict[str, Any]] = [{"type": "pointerUp", "button": 0}]
            if number in fingers:
                x, y = map(round, fingers[number])
                steps = [{"type": "pointerMove", "x": x, "y": y, "duration": 0}]
                steps += [{"type": "pointerDown", "button": 0}] * (number not in before)
            self._perform(self._finger(number) | {"actions": steps})

    def keys(self, text: str, kinds: tuple[str, ...] = ("keyDown", "keyUp")) -> None:
        steps = [{"type": kind, "value": letter} for letter in text for kind in kinds]
        self._perform({"type": "key", "id": "keyboard", "actions": steps})

    def texts(self, selector: str) -> list[str]:
        """Of the matching elements that are on show."""
        found = self.evaluate(f"{_SHOWN.format(json.dumps(selector))}.map(e => e.innerText)")
        return [text.replace("\u2068", "").replace("\u2069", "") for text in found]

    def sees(self, selector: str, words: str = "") -> bool:
        return any(words.casefold() in text.casefold() for text in self.texts(selector))

    def wait(self, selector: str, words: str = "", timeout: float = PATIENCE) -> None:
        try:
            wait_for(lambda: self.sees(selector, words), f"{selector} {words}", timeout)
        except AssertionError as error:
            raise AssertionError(f"{error}; the page says {self.texts('body')}") from None

    def place(self, selector: str, across: float = 0.5, down: float = 0.5) -> Point:
        x, y, width, height = self._box(selector)
        return x + across * width, y + down * height

    def _box(self, selector: str) -> list[float]:
        element = f"{_SHOWN.format(json.dumps(selector))}[0]"
        self.evaluate(f"{element}.scrollIntoView({{block: 'nearest'}}) || null")
        box = self.evaluate(f"{element}.getBoundingClientRect().toJSON()")
        return [box[name] for name in ("x", "y", "width", "height")]

    def tap(self, selector: str) -> None:
        self.wait(selector)
        self.touch({0: self.place(selector)})
        self.touch({})

    def tap_if_shown(self, selector: str) -> None:
        """For what may vanish at any moment, as a vote does."""
        scrolled = "e => (e.scrollIntoView({block: 'nearest'}), e.getBoundingClientRect().toJSON())"
        if boxes := self.evaluate(
            f"{_SHOWN.format(json.dumps(selector))}.slice(0, 1).map({scrolled})"
        ):
            x, y, width, height = (boxes[0][name] for name in ("x", "y", "width", "height"))
            for fingers in ({}, {0: (x + width / 2, y + height / 2)}, {}):
                self.touch(fingers)

    def tap_until(self, selector: str, done: Callable[[], object]) -> None:
        """The page ignores taps just after a match, and a screen may be sliding in."""

        def tapped() -> object:
            if not done():
                self.tap_if_shown(selector)
            return done()

        wait_for(tapped, f"the effect of {selector}")

    def enter(self, selector: str, text: str) -> None:
        """It types in place of the field's text, and presses Enter."""
        self.wait(selector)
        self.evaluate(f"(e => (e.focus(), e.value = ''))(document.querySelector('{selector}'))")
        self.keys(text + ENTER)

    def join(self, url: str, name: str) -> None:
        self.open(url)
        self.wait("#invitation", "party")
        self.enter("input", name)
        self.wait("#my-name")


class _Selenium(Browser):
    driver: Any

    def open(self, url: str) -> None:
        self.driver.get(url)

    def evaluate(self, expression: str) -> Any:
        return self.driver.execute_script(f"return {expression}")

    def screenshot(self) -> Image.Image:
        return Image.open(io.BytesIO(self.driver.get_screenshot_as_png()))

    def _perform(self, source: dict[str, Any]) -> None:
        self.driver.execute("actions", {"actions": [source]})


class Chromium(_Selenium):
    def __init__(self, downloads: Path | None = None) -> None:
        super().__init__()
        self.driver = self._cleanup.enter_context(chromium(downloads=downloads))
        self.resize(*UPRIGHT)

    def command(self, name: str, **arguments: object) -> Any:
        """Of the DevTools protocol."""
        return self.driver.execute_cdp_cmd(name, arguments)

    def resize(self, width: int, height: int) -> None:
        screen = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": True}
        self.command("Emulation.setDeviceMetricsOverride", **screen)
        self.command("Emulation.setTouchEmulationEnabled", enabled=True, maxTouchPoints=5)

    def touch(self, fingers: Mapping[int, Point]) -> None:
        before, self._fingers = self._fingers, dict(fingers)
        lifted = {number: at for number, at in before.items() if number not in fingers}
        kind = "touchStart" if fingers.keys() - before.keys() else "touchMove"
        for each, points in (("touchEnd", lifted), (kind, fingers)):
            if listed := [{"id": number, "x": x, "y": y} for number, (x, y) in points.items()]:
                self.command("Input.dispatchTouchEvent", type=each, touchPoints=listed)

    def cancel_touches(self) -> None:
        """As a call or a swipe from the edge does."""
        self._fingers = {}
        self.command("Input.dispatchTouchEvent", type="touchCancel", touchPoints=[])


class WebKit(_Selenium):
    """Its driver's touches arrive as a mouse's, so it has one finger."""

    def __init__(self, display: str) -> None:
        super().__init__()
        options = webdriver.WebKitGTKOptions()
        options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")))
        options.add_argument("--automation")
        own = {"DISPLAY": display, "WEBKIT_DISABLE_COMPOSITING_MODE": "1", "NO_AT_BRIDGE": "1"}
        driver = shutil.which("WebKitWebDriver") or "WebKitWebDriver"
        service = webdriver.WebKitGTKService(driver, env=os.environ | own)
        self.driver = self._cleanup.enter_context(webdriver.WebKitGTK(options, service))

    def _finger(self, number: int) -> dict[str, Any]:
        return {"type": "pointer", "id": "mouse", "parameters": {"pointerType": "mouse"}}


class Firefox(Browser):
    """Debian has no geckodriver, so this speaks WebDriver BiDi to the browser itself."""

    def __init__(self) -> None:
        super().__init__()
        profile = Path(self._cleanup.enter_context(tempfile.TemporaryDirectory()))
        (profile / "user.js").write_text('user_pref("dom.w3c_touch_events.enabled", 1);')
        program = shutil.which("firefox-esr") or "firefox"
        command = [program, "--headless", "--remote-debugging-port=0", "--profile", str(profile)]
        quiet, home = subprocess.DEVNULL, os.environ | {"HOME": str(profile)}
        process = subprocess.Popen(command, env=home, stdout=quiet, stderr=quiet)
        self._cleanup.enter_context(process)
        self._cleanup.callback(process.terminate)
        announcement = profile / "WebDriverBiDiServer.json"
        written = wait_for(
            lambda: announcement.read_text() if announcement.exists() else "", "Firefox"
        )
        url = f"ws://127.0.0.1:{json.loads(written)['ws_port']}/session"
        self._socket = websocket.create_connection(url, PATIENCE, suppress_origin=True)
        self._cleanup.callback(self._socket.close)
        self._call("session.new", capabilities={})
        self._tab = self._call("browsingContext.create", type="tab")["context"]
        size = dict(zip(("width", "height"), UPRIGHT, strict=True))
        self._call("browsingContext.setViewport", context=self._tab, viewport=size)

    def _call(self, method: str, **parameters: object) -> Any:
        self._socket.send(json.dumps({"id": 1, "method": method, "params": parameters}))
        answer = json.loads(self._socket.recv())
        assert answer["type"] == "success", answer
        return answer["result"]

    def open(self, url: str) -> None:
        self._call("browsingContext.navigate", context=self._tab, url=url, wait="complete")

    def evaluate(self, expression: str) -> Any:
        script, target = f"JSON.stringify({expression})", {"context": self._tab}
        done = self._call("script.evaluate", expression=script, target=target, awaitPromise=False)
        assert done["type"] == "success", done
        return json.loads(done["result"].get("value", "null"))

    def screenshot(self) -> Image.Image:
        data = self._call("browsingContext.captureScreenshot", context=self._tab)["data"]
        return Image.open(io.BytesIO(base64.b64decode(data)))

    def _perform(self, source: dict[str, Any]) -> None:
        self._call("input.performActions", context=self._tab, actions=[source])
