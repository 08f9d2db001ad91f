"""The phones' page in Chromium, at a real host in another namespace, and eight phones' cost."""

import json
import math
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, suppress
from statistics import median
from threading import Thread
from unittest.mock import patch
from urllib.request import urlopen

from websocket import WebSocketException

from p2p_arena.games.touch import Touch
from p2p_arena.party.match.requests import Start
from p2p_arena.peer.api.commands import CreateParty, Steer
from p2p_arena.runtime.launch import Options, host_party
from p2p_arena.runtime.runner import Runner
from p2p_arena.store.home import home
from p2p_arena.store.profile import Profile
from p2p_arena.ui.phone_page.files import page_files
from tools.benchmark.timing import percentile
from tools.benchmark.windows import probe
from tools.harness.browsers import Chromium
from tools.harness.figures import Row
from tools.harness.namespaces import Switch
from tools.harness.phones import SocketPhone
from tools.harness.processes import wait_for

VISITS, TOUCHES, WAKINGS, ROUNDS = 5, 300, 5, 3
SECONDS_STEERING = 60

_NOW = "(performance.timeOrigin + {}) / 1000"
_STOPWATCH = f"""
addEventListener("keydown", e => window.entered = {_NOW.format("e.timeStamp")}, true);
window.touched = [];
addEventListener("pointerdown", e => touched.push(
  [{_NOW.format("e.timeStamp")}, {_NOW.format("performance.now()")}]
), true);
new MutationObserver(() => {{
  const now = {_NOW.format("performance.now()")};
  if (document.querySelector("#invitation")?.textContent.trim()) window.invited ??= now;
  if (document.querySelector("#between:not([hidden])")) window.inside ??= now;
}}).observe(document, {{subtree: true, attributes: true, childList: true}});
"""
_LOADED = """["navigation", "resource"].flatMap(kind => performance.getEntriesByType(kind))
  .filter(e => !e.name.endsWith(".ttf")).reduce((sum, e) => sum + e.transferSize, 0)"""


def _visit(phone: Chromium, url: str, name: str) -> tuple[float, float, int]:
    """As a phone that has never been there. The name field counts once the host has answered."""
    phone.open("about:blank")
    phone.command("Network.clearBrowserCache")
    phone.command("Storage.clearDataForOrigin", origin=url.partition("/#")[0], storageTypes="all")
    phone.command("Emulation.setCPUThrottlingRate", rate=4)
    began = time.time()
    phone.open(url)
    opening = wait_for(lambda: phone.evaluate("window.invited")) - began
    phone.enter("#name", name)
    joining = wait_for(lambda: phone.evaluate("window.inside - window.entered || 0"))
    phone.command("Emulation.setCPUThrottlingRate", rate=1)
    return opening, joining, phone.evaluate(_LOADED)


def _touch_delays(phone: Chromium) -> list[list[float]]:
    """In ms until a press is where the next tick takes it from: since the touch, and its event."""
    latched: list[float] = []

    def timed(slot: int, touch: Touch) -> Steer:
        if touch.held:
            latched.append(time.time())
        return Steer(slot, touch)

    fire = phone.place(".fire")
    with patch("p2p_arena.phones.hub.Steer", timed):
        for fingers in [{0: fire}, {}] * TOUCHES:
            phone.touch(fingers)
            time.sleep(0.02)
    touched = phone.evaluate("touched")[-TOUCHES:]
    pairs = [*zip(touched, latched, strict=True)]
    return [[1000 * (late - early[part]) for early, late in pairs] for part in (0, 1)]


def _waking(phone: Chromium, runner: Runner) -> float:
    def has_its_seat() -> bool:
        party = runner.snapshot.party
        assert party and party.live_match
        seat = party.live_match.names.index(f"Phone {VISITS - 1}")
        return seat not in party.live_match.stand_ins

    own = phone.driver.current_window_handle
    phone.driver.switch_to.new_window("tab")
    wait_for(lambda: not has_its_seat(), "the bot")
    began = time.monotonic()
    phone.driver.close()
    phone.driver.switch_to.window(own)
    wait_for(has_its_seat, "the seat")
    return time.monotonic() - began


def _page_rows() -> Iterator[Row]:
    with Switch(2) as switch, closing(Profile(home())) as profile, ExitStack() as stack:
        with switch.inside(0):
            options = Options(profile, "Host", interface=switch.address(0))
            runner = stack.enter_context(
                closing(host_party(CreateParty("tanks", {"lives": 99}), options))
            )
            runner.serve_phones(page_files())
        assert runner.website
        url = runner.website.phone_urls(runner.snapshot.lobby_id)[0]
        stack.enter_context(switch.inside(1))
        phone = stack.enter_context(Chromium())
        phone.command("Page.addScriptToEvaluateOnNewDocument", source=_STOPWATCH)
        visits = [_visit(phone, url, f"Phone {number}") for number in range(VISITS)]
        opening, joining, size = map(max, zip(*visits, strict=True))
        yield Row("the page, but for its typeface", f"{size / 1000:.0f} kB", "100 kB", size < 1e5)
        for figure, seconds in [
            ("from opening the link to the name field", opening),
            ("from Enter to the lobby", joining),
        ]:
            measured = f"{seconds:.2f} s, the slowest of {VISITS}"
            yield Row(f"{figure}, with the CPU slowed four times", measured, "1 s", seconds <= 1)
        runner.post(Start(force=True))
        phone.wait(".fire")
        for since, delays in zip(
            ("a touch", "the page's event"), _touch_delays(phone), strict=True
        ):
            worst = percentile(delays, 0.99)
            measured = f"p99 {worst:.1f} ms, median {median(delays):.1f} ms"
            yield Row(f"from {since} to the computer's latch", measured, "p99 10 ms", worst < 10)
        slowest = max(_waking(phone, runner) for _ in range(WAKINGS))
        measured = f"{slowest:.2f} s, the slowest of {WAKINGS}"
        yield Row("from waking the page to having the seat", measured, "2 s", slowest <= 2)


def _steer(count: int, lobby_id: Callable[[], str]) -> None:
    """Each stick turns without a rest, at the page's fastest rate."""
    with suppress(OSError, WebSocketException), ExitStack() as stack:
        url = f"http://127.0.0.1:28800/#{lobby_id()}"
        phones = [stack.enter_context(closing(SocketPhone(url))) for _ in range(count)]
        for number, phone in enumerate(phones):
            phone.join(f"Phone {number}")
            phone.say("ready", ready=True)
        for step in range(60 * SECONDS_STEERING):
            for number, phone in enumerate(phones):
                angle = step / 40 + number
                held = ["fire"] * ((step + 7 * number) % 60 < 10)
                phone.hold(stick=[math.cos(angle), math.sin(angle)], held=held)
            time.sleep(1 / 60)


def _frames(count: int, *, phones: bool) -> tuple[float, float]:
    """The p99 of a frame in ms, and the ticks that the match lost."""
    profile = home() / "profile.json"
    profile.unlink(missing_ok=True)

    def lobby_id() -> str:
        wait_for(_page_is_up, "the phones' page")
        return str(json.loads(profile.read_text())["last_lobby"])

    if phones:
        Thread(target=_steer, args=[count, lobby_id], daemon=True).start()
    players = [f"--players={count}"] if phones else ["--players=1", f"--bots={count}"]
    measured = probe(
        "frames", "host", "tanks", "--set=mode=frenzy", "--local=0", "--seed=1", *players
    )
    return 1000 * percentile([whole for whole, _ in measured["frames"]], 0.99), measured["lost"]


def _page_is_up() -> bool:
    with suppress(OSError), urlopen("http://127.0.0.1:28800/", timeout=1):
        return True
    return False


def measure() -> Iterator[Row]:
    yield from _page_rows()
    for count in (8, 16):
        yield from steering_rows(count)


def steering_rows(count: int) -> Iterator[Row]:
    rounds = [(_frames(count, phones=True), _frames(count, phones=False)) for _ in range(ROUNDS)]
    steering, quiet = (median(turn[side][0] for turn in rounds) for side in (0, 1))
    measured = f"p99 {steering:.1f} ms, against {quiet:.1f} ms: {steering / quiet:.2f} times"
    figure = f"the window's frames with {count} phones steering, against {count} bots"
    yield Row(figure, measured, "1.2 times", steering <= 1.2 * quiet)
    lost = max(turn[0][1] for turn in rounds)
    yield Row("ticks that those matches lost", f"at most {lost:.1f}", "none", lost < 1)
