"""The game with a stopwatch or a gauge inside. It writes what it measured to a JSON file."""

import json
import os
import signal
import sys
import time
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path
from threading import Thread
from typing import Any

from p2p_arena.cli.main import run
from p2p_arena.games import game as games
from p2p_arena.games.lineup import SAMPLE_LINEUP
from p2p_arena.games.registry import GAMES
from p2p_arena.party.entries import Configure, Start
from p2p_arena.party.model import Plan
from p2p_arena.peer.api.commands import CreateParty
from p2p_arena.runtime.launch import Options, host_party
from p2p_arena.runtime.runner import Runner
from p2p_arena.store.home import home
from p2p_arena.store.profile import Profile

WARM_UP_SECONDS = 5
"""Loading and the countdown."""
TIMED_SECONDS = 25
MATCHES = 100
_RASTERISING = ("glDrawArrays", "glBlitFramebuffer", "glClear")


def megabytes(figure: str) -> float:
    status = dict(line.split(":") for line in Path("/proc/self/status").read_text().splitlines())
    return int(status[figure].split()[0]) * 1024 / 1e6


def time_frames(arguments: list[str]) -> dict[str, Any]:
    """Each frame's time until it is all drawn, and its CPU time outside the rasteriser."""
    from p2p_arena.ui.display import require_display

    require_display()
    from p2p_arena.ui.drawing.gpu import gl
    from p2p_arena.ui.window import ShellWindow

    frames: list[tuple[float, float]] = []
    rasterising = [0.0]
    began, draw = time.perf_counter() + WARM_UP_SECONDS, ShellWindow.on_draw

    def set_apart(call: Callable[..., None]) -> Callable[..., None]:
        def timed(*values: object) -> None:
            rasterising[0] -= time.thread_time()
            call(*values)
            rasterising[0] += time.thread_time()

        return timed

    def timed_draw(window: ShellWindow) -> None:
        wall, cpu, rasterising[0] = time.perf_counter(), time.thread_time(), 0.0
        draw(window)
        python = time.thread_time() - cpu - rasterising[0]
        gl.glFinish()
        if wall > began + TIMED_SECONDS:
            raise KeyboardInterrupt
        if wall > began:
            frames.append((time.perf_counter() - wall, python))

    for name in _RASTERISING:
        setattr(gl, name, set_apart(getattr(gl, name)))
    ShellWindow.on_draw = timed_draw  # type: ignore[assignment]
    run(arguments)
    return {"frames": frames, "peak": megabytes("VmHWM")}


def weigh_matches(*, window: bool) -> dict[str, Any]:
    """Memory after each of 100 one-second matches in one lobby, going round the games."""
    games.COUNTDOWN_SECONDS = 0
    found = CreateParty("pong", plan=Plan(last_tick=60), entrants=SAMPLE_LINEUP.entrants)
    weights: list[float] = []
    with closing(Profile(home())) as profile:
        options = Options(profile, "Host")
        runner = host_party(found, options)
        driver = Thread(target=_play_matches, args=(runner, weights), daemon=True)
        with closing(runner), suppress(KeyboardInterrupt):
            driver.start()
            if window:
                from p2p_arena.ui.app import run_window

                run_window(options, runner)
            driver.join()
    return {"weights": weights, "peak": megabytes("VmHWM")}


def _play_matches(runner: Runner, weights: list[float]) -> None:
    deadline = time.monotonic() + 5 * MATCHES
    for number in range(1, MATCHES + 1):
        game = list(GAMES.values())[number % len(GAMES)]
        runner.post(Configure(game.name, {}, max(0, game.max_seats - 1)))
        runner.post(Start(force=True))
        while time.monotonic() < deadline:
            time.sleep(0.2)
            match = runner.snapshot.party and runner.snapshot.party.match
            if match and match.number == number and match.ended:
                weights.append(megabytes("VmRSS"))
                break
    os.kill(os.getpid(), signal.SIGINT)


if __name__ == "__main__":
    output, mode, *rest = sys.argv[1:]
    measured = time_frames(rest) if mode == "frames" else weigh_matches(window=mode == "window")
    Path(output).write_text(json.dumps(measured))
