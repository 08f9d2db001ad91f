"""The commands that draw a replay or a desync. Each loads OpenGL only once it runs."""

import io
import sys
from pathlib import Path
from typing import Annotated

from rich.console import Console
from rich.progress import track
from typer import Argument

from p2p_arena.cli import options as shared
from p2p_arena.cli.output import Output, usage_error
from p2p_arena.cli.recorded import open_to_play, stretch_within, write_file
from p2p_arena.desync.case import Case
from p2p_arena.replay.playback import Playback
from p2p_arena.sim.core import clock_time

_PICTURE_SIZE = (1920, 1080)


def export(
    file: shared.Recorded,
    out: Annotated[Path, Argument(metavar="OUT.gif")],
    first: shared.FirstTick = 0,
    last: shared.LastTick = None,
    as_json: shared.Json = False,
) -> None:
    """Draw a replay, or a stretch of it, as a GIF. It needs no display."""
    output = Output(as_json)
    _require_suffix(out, ".gif")
    replay, _ = open_to_play(file, output)
    first, last = stretch_within(replay, first, last)
    _require_opengl()
    from p2p_arena.ui.replays.gif import gif_frames, plan_cut

    cut = plan_cut(first, last)
    frames = track(
        gif_frames(Playback(replay), cut),
        "Drawing",
        total=cut.frames,
        console=Console(stderr=True),
        transient=True,
        disable=not sys.stderr.isatty(),
    )
    size = write_file(out, frames)
    (width, height), rate = cut.size, 1000 / cut.delay_ms
    faster = f" It runs at {cut.speed} times speed: for less, use --from and --to."
    output.event(
        "exported",
        f"Wrote {out}: {clock_time(first)} to {clock_time(last)}, {width}x{height}, "
        f"{rate:g} frames a second, {size / 1e6:.1f} MB." + faster * (cut.speed > 1),
        path=str(out),
        first_tick=first,
        last_tick=last,
        frames=cut.frames,
        width=width,
        height=height,
        frame_rate=rate,
        speed=cut.speed,
        bytes=size,
    )


def draw_desync(case: Case, out: Path) -> None:
    _require_suffix(out, ".png")
    _require_opengl()
    from p2p_arena.ui.drawing.offscreen import render
    from p2p_arena.ui.replays.evidence import Evidence

    encoded = io.BytesIO()
    render(Evidence(case).draw_sheet, _PICTURE_SIZE).save(encoded, "PNG")
    write_file(out, [encoded.getvalue()])


def _require_suffix(out: Path, suffix: str) -> None:
    """It also keeps a slip of the hand from overwriting a replay."""
    if out.suffix.lower() != suffix:
        raise usage_error(f"The file to write must end in {suffix}, and {out} does not.")


def _require_opengl() -> None:
    """Without it, importing what draws would fail with a traceback and not a `DisplayError`."""
    from p2p_arena.ui.drawing.offscreen import render

    render(lambda canvas: None, (16, 9))
