"""The commands that draw a replay or a desync. Each loads OpenGL only once it runs."""

import io
import secrets
import sys
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Annotated

from rich.console import Console
from rich.progress import track
from typer import Argument, Option

from p2p_arena.cli import options as shared
from p2p_arena.cli.output import CommandError, Exit, Output, usage_error
from p2p_arena.cli.replay import CUT, tick_within
from p2p_arena.desync.case import Case
from p2p_arena.replay.playback import Playback
from p2p_arena.replay.replay import Mismatch, verify
from p2p_arena.sim.core import clock_time
from p2p_arena.store.bundles import load_recorded
from p2p_arena.store.home import explain

_PICTURE_SIZE = (1920, 1080)


def export(
    file: shared.Recorded,
    out: Annotated[Path, Argument(metavar="OUT.gif")],
    first: Annotated[int, Option("--from", metavar="T", help="The first tick.")] = 0,
    last: Annotated[int | None, Option("--to", metavar="T", help="The last tick.")] = None,
    as_json: shared.Json = False,
) -> None:
    """Draw a replay, or a stretch of it, as a GIF. It needs no display."""
    output, recorded = Output(as_json), load_recorded(file)
    replay = recorded.replay if isinstance(recorded, Case) else recorded
    last = tick_within(replay, replay.tape.ticks if last is None else last, "--to")
    if tick_within(replay, first, "--from") > last:
        raise usage_error(f"--from {first} is after --to {last}.")
    _require_suffix(out, ".gif")
    if not isinstance(recorded, Case):
        if isinstance(outcome := verify(replay), Mismatch):
            output.warn(f"From about tick {outcome.tick}, this build plays the match differently.")
        if replay.result is None:
            output.warn(CUT)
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
    size = _write(out, frames)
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
    _write(out, [encoded.getvalue()])


def _require_suffix(out: Path, suffix: str) -> None:
    """It also keeps a slip of the hand from overwriting a replay."""
    if out.suffix.lower() != suffix:
        raise usage_error(f"The file to write must end in {suffix}, and {out} does not.")


def _require_opengl() -> None:
    """Without it, importing what draws would fail with a traceback and not a `DisplayError`."""
    from p2p_arena.ui.drawing.offscreen import render

    render(lambda canvas: None, (16, 9))


def _write(out: Path, pieces: Iterable[bytes]) -> int:
    """A failure or Ctrl+C leaves whatever was there before. Gives the size."""
    draft = out.with_name(f".{secrets.token_hex(4)}{out.suffix}")
    try:
        with draft.open("xb") as file:
            size = sum(map(file.write, pieces))
        draft.replace(out)
    except OSError as error:
        message = f"Cannot write {out}: {explain(error)}."
        raise CommandError(Exit.BAD_INPUT, "cannot_write", message) from None
    finally:
        with suppress(OSError):
            draft.unlink()
    return size
