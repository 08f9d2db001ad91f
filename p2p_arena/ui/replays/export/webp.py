"""A clip as an animated WebP.

Pillow writes one in a single call, and only the window's thread can draw. So that call runs on a
thread of its own, and is handed each frame as it asks for it.
"""

from collections.abc import Iterator
from concurrent.futures import CancelledError, ThreadPoolExecutor
from queue import SimpleQueue
from threading import Semaphore
from typing import BinaryIO

from PIL import Image

from p2p_arena.ui.replays.export.authorship import signed_exif
from p2p_arena.ui.replays.export.cut import LAST_FRAME_MS, ClipSource, steady_effects

_FRAMES_AHEAD = 2


class _Frames(Image.Image):
    """An image of many frames, which holds one at a time and can only go forward."""

    def __init__(self, size: tuple[int, int], count: int) -> None:
        super().__init__()
        self._mode, self._size, self.n_frames = "RGB", size, count
        self.im = Image.new("RGB", size).im
        self.waiting: SimpleQueue[Image.Image | None] = SimpleQueue()
        self.room = Semaphore(_FRAMES_AHEAD)
        self._at = -1

    def seek(self, frame: int) -> None:
        if frame > self._at:
            if (picture := self.waiting.get()) is None:
                self._at = self.n_frames
                raise CancelledError
            self.paste(picture)
            self._at = frame
            self.room.release()


def write_webp(source: ClipSource, file: BinaryIO) -> Iterator[None]:
    frames = _Frames(source.cut.size, source.cut.frames)
    durations = [*[source.cut.delay_ms] * (frames.n_frames - 1), LAST_FRAME_MS]

    def save() -> None:
        # Of a single frame, Pillow would write what the image holds before any seek.
        frames.seek(0)
        frames.save(
            file,
            "WEBP",
            save_all=True,
            duration=durations,
            quality=80,
            method=1,
            exif=signed_exif(),
        )

    with ThreadPoolExecutor(1, "webp") as encoder:
        saving = encoder.submit(save)
        saving.add_done_callback(lambda _: frames.room.release(frames.n_frames))
        try:
            for picture in source.pictures(source.player(steady_effects)):
                frames.room.acquire()
                if saving.done():
                    break
                frames.waiting.put(picture)
                yield
        finally:
            frames.waiting.put(None)
        saving.result()
