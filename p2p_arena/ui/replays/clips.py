"""Saving a highlight as a GIF, between the window's own frames."""

from collections.abc import Iterator
from functools import cache, partial

from p2p_arena.party.model import Highlight
from p2p_arena.replay.playback import Playback
from p2p_arena.store.home import explain, write_whole
from p2p_arena.store.replays import replay_path
from p2p_arena.ui.drawing.canvas import Canvas
from p2p_arena.ui.drawing.offscreen import render_on
from p2p_arena.ui.replays.gif import Cut, gif_frames
from p2p_arena.ui.shell import Shell

_SIZE = (640, 360)
_DELAY_MS = 50


@cache
def _canvas() -> Canvas:
    """Not the window's, whose layers hold the same match at another tick."""
    return Canvas()


def save_clip(shell: Shell, playback: Playback, highlight: Highlight) -> Iterator[None]:
    """A chore for the shell."""
    profile = shell.options.profile
    name = replay_path(playback.replay.match, profile.peer).with_suffix(".gif").name
    path = profile.folder / "clips" / name
    cut = Cut(highlight.first, highlight.last, _SIZE, _DELAY_MS, 1, highlight.moment)
    pieces = []
    for piece in gif_frames(playback, cut, partial(render_on, _canvas()), shell.theme):
        pieces.append(piece)
        yield
    try:
        write_whole(path, b"".join(pieces))
    except OSError as error:
        shell.toast(f"Cannot write the clip {path}: {explain(error)}.")
    else:
        shell.toast(f"The clip is saved as {path}")
