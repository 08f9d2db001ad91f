"""A stretch of a replay as a GIF, written a frame at a time so that its length costs no memory."""

import math
from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple, TypeAlias

from PIL import GifImagePlugin, Image, ImageChops

from p2p_arena.replay.playback import Playback
from p2p_arena.sim.core import TICK_SECONDS, Seconds, Tick, to_ticks
from p2p_arena.ui.drawing.canvas import Paint
from p2p_arena.ui.drawing.offscreen import render
from p2p_arena.ui.effects import Effects
from p2p_arena.ui.replays.player import ReplayPlayer, pace_at
from p2p_arena.ui.theme import NIGHT, Theme

MOST_FRAMES = 1800

_DELAYS_MS = (40, 50, 80, 100)
"""A GIF counts in hundredths of a second."""
_LARGE_UP_TO_SECONDS = 30
_LAST_FRAME_MS = 1500
_SETTLING_SECONDS = 0.6
"""A winner is announced by an animation that only begins on the last tick."""
_GRAIN = (bytes((0, 4)), bytes((6, 2)))
_GRAIN_MEAN = 3
_PALETTE_SAMPLES = 12
_SAMPLE_AFTER_SECONDS = 0.15
_UNCHANGED = 255
"""The transparent index, through which the frame before shows."""
_KEEP_FRAME = 1
_TRAILER = b";"

Render: TypeAlias = Callable[[Paint, tuple[int, int], Theme], Image.Image]


class Cut(NamedTuple):
    first: Tick
    last: Tick
    size: tuple[int, int]
    delay_ms: int
    speed: int
    moment: Tick | None = None
    """It is shown close up, and in slow motion."""

    @property
    def frame_seconds(self) -> Seconds:
        """How much of the match passes between two frames."""
        return self.delay_ms * self.speed / 1000

    @property
    def steps(self) -> list[Seconds]:
        """How much of the match passes after each frame but the last."""
        steps, at = [], float(self.first)
        while round(left := (self.last - at) * TICK_SECONDS, 6) > 0:
            steps.append(min(left, self.frame_seconds * pace_at(at, self.moment)))
            at += steps[-1] / TICK_SECONDS
        return steps

    @property
    def frames(self) -> int:
        return len(self.steps) + 1


def plan_cut(first: Tick, last: Tick) -> Cut:
    """A longer stretch gets a smaller picture, then fewer frames a second, then a higher speed."""
    seconds = (last - first) * TICK_SECONDS
    size = (960, 540) if seconds <= _LARGE_UP_TO_SECONDS else (640, 360)
    needed_ms = 1000 * seconds / (MOST_FRAMES - 1)
    speed = max(1, math.ceil(needed_ms / _DELAYS_MS[-1]))
    delay = next((ms for ms in _DELAYS_MS if ms * speed >= needed_ms), _DELAYS_MS[-1])
    return Cut(first, last, size, delay, speed)


def gif_frames(
    playback: Playback, cut: Cut, draw: Render = render, theme: Theme = NIGHT
) -> Iterator[bytes]:
    """The bytes of the file, in one piece for each frame. It may raise `DisplayError`."""
    player = ReplayPlayer(playback, _steady_effects, theme)
    if cut.moment is not None:
        player.close_in_on(cut.moment)
    picture = partial(draw, player.draw, cut.size, theme)
    palette, grain, steps = _palette(player, cut, picture), _grain(cut.size), cut.steps
    player.seek(cut.first)
    before = None
    for step in (*steps, None):
        if (final := step is None) and player.at_end:
            player.play(_SETTLING_SECONDS)
        grainy = ImageChops.add(picture(), grain, offset=-_GRAIN_MEAN)
        frame = grainy.quantize(palette=palette, dither=Image.Dither.NONE)
        pieces = [] if before else GifImagePlugin.getheader(frame.copy(), info={"loop": 0})[0]
        patch, corner = _changes(before, frame) if before else (frame, (0, 0))
        pieces += GifImagePlugin.getdata(
            patch,
            corner,
            duration=_LAST_FRAME_MS if final else cut.delay_ms,
            transparency=_UNCHANGED,
            disposal=_KEEP_FRAME,
        )
        yield b"".join(pieces) + _TRAILER * final
        before = frame
        player.play(step or 0)


def _steady_effects() -> Effects:
    """A shaking screen changes every pixel, and a GIF pays for each."""
    effects = Effects()
    effects.shakes = False
    return effects


def _grain(size: tuple[int, int]) -> Image.Image:
    """It softens the bands in a gradient. Unlike diffused error, it is the same in every frame."""
    rows = b"".join(row * (size[0] // 2) for row in _GRAIN)
    return Image.frombytes("L", size, rows * (size[1] // 2)).convert("RGB")


def _palette(player: ReplayPlayer, cut: Cut, picture: Callable[[], Image.Image]) -> Image.Image:
    """One for the whole GIF, so that what stands still never flickers."""
    width, height = (side // 2 for side in cut.size)
    sheet = Image.new("RGB", (width, height * _PALETTE_SAMPLES))
    for index in range(_PALETTE_SAMPLES):
        tick = cut.first + (cut.last - cut.first) * index // (_PALETTE_SAMPLES - 1)
        # Points and kills bring colours that nothing else has.
        if index % 2 and (marker := player.playback.marker_after(tick)) and marker.tick <= cut.last:
            tick = marker.tick
        player.seek(tick - to_ticks(_SAMPLE_AFTER_SECONDS))
        for _ in range(2):
            player.play(_SAMPLE_AFTER_SECONDS)
        sample = picture().resize((width, height), Image.Resampling.NEAREST)
        sheet.paste(sample, (0, index * height))
    # Median cut serves large soft areas, and alone would starve the small vivid ones.
    soft = sheet.quantize(127, Image.Quantize.MEDIANCUT).getpalette() or []
    vivid = sheet.quantize(128, Image.Quantize.MAXCOVERAGE).getpalette() or []
    colours = soft[: 3 * 127] + vivid[: 3 * 128]
    palette = Image.new("P", (1, 1))
    palette.putpalette((colours + colours[:3] * _UNCHANGED)[: 3 * _UNCHANGED])
    return palette


def _changes(before: Image.Image, frame: Image.Image) -> tuple[Image.Image, tuple[int, int]]:
    old, new = (Image.frombytes("L", frame.size, image.tobytes()) for image in (before, frame))
    difference = ImageChops.difference(old, new)
    box = difference.getbbox() or (0, 0, 1, 1)
    patch = frame.crop(box)
    patch.paste(_UNCHANGED, mask=difference.crop(box).point([255] + [0] * 255))
    return patch, box[:2]
