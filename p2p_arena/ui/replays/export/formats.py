"""The kinds of clip, by the ending of their files' names."""

from collections.abc import Callable, Generator, Iterator
from importlib.util import find_spec
from pathlib import Path
from typing import BinaryIO, NamedTuple

from p2p_arena.replay.playback import Playback
from p2p_arena.sim.core import Tick
from p2p_arena.store.downloads import own_manifest
from p2p_arena.store.home import atomic_writer
from p2p_arena.ui.replays.export.cut import ClipSource, Cut, picture_cut, video_cut
from p2p_arena.ui.replays.export.gif import write_gif
from p2p_arena.ui.replays.export.webp import write_webp


class Format(NamedTuple):
    title: str
    cut: Callable[[Playback, Tick, Tick], Cut]
    write: Callable[[ClipSource, BinaryIO], Iterator[None]]
    """It yields after each frame."""
    needs: str = ""
    """The package of the `video` extra."""

    @property
    def obstacle(self) -> str:
        if not self.needs or find_spec(self.needs):
            return ""
        if own_manifest():
            return "This download cannot make an MP4"
        return f"MP4 needs the video extra: pip install {self.needs}"


def _write_mp4(source: ClipSource, file: BinaryIO) -> Iterator[None]:
    from p2p_arena.ui.replays.export.mp4 import write_mp4

    return write_mp4(source, file)


FORMATS = {
    ".gif": Format("GIF", picture_cut, write_gif),
    ".webp": Format("WebP", picture_cut, write_webp),
    ".mp4": Format("MP4, with sound", video_cut, _write_mp4, "av"),
}


def write_clip(source: ClipSource, path: Path) -> Generator[None, None, None]:
    """Closed early or after an `OSError`, it leaves whatever was at that path before."""
    with atomic_writer(path) as file:
        yield from FORMATS[path.suffix.lower()].write(source, file)
