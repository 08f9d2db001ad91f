"""A clip as an MP4, with the game's sounds. It needs `av`, which is optional."""

from array import array
from collections.abc import Iterator
from fractions import Fraction
from functools import cache
from operator import add
from typing import BinaryIO

import av

from p2p_arena.ui.effects import Effects
from p2p_arena.ui.replays.export.authorship import SIGNATURE
from p2p_arena.ui.replays.export.cut import VIDEO_FRAME_RATE, ClipSource
from p2p_arena.ui.sound import SAMPLE_RATE, Sound, synthesise

_FRAME_SAMPLES = SAMPLE_RATE // VIDEO_FRAME_RATE
_VOLUME = 0.7
_LOUDEST = 32767
_BT_709 = 1
"""The colours that players assume for a picture of this size."""


class SoundTrack:
    """Takes a speaker's place. A sound begins with the next stretch that is taken."""

    def __init__(self) -> None:
        self._starting: set[Sound] = set()
        self._ahead: list[int] = []
        self._samples_of = cache(synthesise)

    def play(self, sound: Sound) -> None:
        self._starting.add(sound)

    def silence(self) -> None:
        self._starting.clear()

    def take(self, count: int) -> "array[int]":
        ahead = self._ahead
        for samples in map(self._samples_of, self._starting):
            ahead += [0] * (len(samples) - len(ahead))
            ahead[: len(samples)] = map(add, ahead, samples)
        self.silence()
        ahead += [0] * (count - len(ahead))
        taken, self._ahead = ahead[:count], ahead[count:]
        return array("h", (max(-_LOUDEST, min(_LOUDEST, int(_VOLUME * each))) for each in taken))


def write_mp4(source: ClipSource, file: BinaryIO) -> Iterator[None]:
    try:
        yield from _encode(source, file)
    except av.FFmpegError as error:
        # After a failed write, closing the movie fails too, and says less.
        cause = error.__context__
        raise (cause if isinstance(cause, OSError) else OSError(str(error))) from None


def _encode(source: ClipSource, file: BinaryIO) -> Iterator[None]:
    track = SoundTrack()
    player = source.player(lambda: Effects(track))
    # A new player stands at tick 0, and has begun the countdown's sound.
    track.silence()
    with av.open(file, "w", format="mp4") as movie:
        movie.metadata["comment"] = SIGNATURE
        video = movie.add_stream("h264", VIDEO_FRAME_RATE, {"preset": "veryfast", "crf": "21"})
        (video.width, video.height), video.pix_fmt = source.cut.size, "yuv420p"
        video.codec_context.colorspace = video.codec_context.color_primaries = _BT_709
        audio = movie.add_stream("aac", 2 * SAMPLE_RATE, layout="mono")
        for number, picture in enumerate(source.pictures(player)):
            frame = av.VideoFrame.from_image(picture.convert("RGB"))  # type: ignore[no-untyped-call,unused-ignore]
            frame = frame.reformat(format="yuv420p", dst_colorspace="itu709")
            frame.pts, frame.time_base = number, Fraction(1, VIDEO_FRAME_RATE)
            sound = av.AudioFrame("s16", "mono", _FRAME_SAMPLES)
            sound.planes[0].update(track.take(_FRAME_SAMPLES).tobytes())
            sound.sample_rate, sound.time_base = SAMPLE_RATE, Fraction(1, SAMPLE_RATE)
            sound.pts = number * _FRAME_SAMPLES
            movie.mux([*video.encode(frame), *audio.encode(sound)])
            yield
        movie.mux([*video.encode(None), *audio.encode(None)])
