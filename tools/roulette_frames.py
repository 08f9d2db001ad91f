"""Time every frame of whole draws on the roulette's real screen, off screen at 1280×720."""

import argparse
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path
from statistics import quantiles

from msgspec.structs import replace

from p2p_arena.games.lineup import Entrant
from p2p_arena.sim.core import TICK_SECONDS, to_ticks
from p2p_arena.ui.drawing.canvas import Canvas
from p2p_arena.ui.drawing.offscreen import render
from p2p_arena.ui.shell import Shell
from tools.screenshots import PosedMatch, open_shell, posed_party

_CONFETTI_TICKS = to_ticks(4)


def time_frames(shell: Shell, canvas: Canvas, names: int) -> tuple[list[float], list[float]]:
    """CPU seconds of each frame: in all threads until it is drawn, and in Python."""
    from pyglet import gl

    from p2p_arena.ui.drawing.gpu import Surface

    entrants = tuple(Entrant(f"Entrant Number {n + 1}") for n in range(names))
    party = replace(posed_party("roulette", ["Host"], local=True), entrants=entrants)
    match, surface = PosedMatch(shell, party), Surface(1280, 720)
    whole, python, left = [], [], _CONFETTI_TICKS
    while left:
        match.step()
        left -= match.exhibition.world.over
        began, own = time.process_time(), time.thread_time()
        shell.update(shell.now + TICK_SECONDS)
        with canvas.onto(surface.target, shell.theme.ground):
            shell.draw(canvas)
            python.append(time.thread_time() - own)
        gl.glFinish()
        whole.append(time.process_time() - began)
    surface.delete()
    return whole, python


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", type=int, nargs="*", default=[2, 8, 30, 200], help="of each draw")
    counts = parser.parse_args().names

    def measure(canvas: Canvas) -> None:
        for names in counts:
            whole, python = (
                1000 * quantiles(t, n=100)[-1] for t in time_frames(shell, canvas, names)
            )
            print(f"{names:3} names: p99 {whole:4.1f} ms a frame, {python:3.1f} ms in Python")

    with tempfile.TemporaryDirectory() as home, closing(open_shell(Path(home))) as shell:
        render(measure)
        shell.options.profile.close()
    return 0


if __name__ == "__main__":
    sys.exit(main())
