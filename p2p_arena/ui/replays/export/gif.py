"""A clip as a GIF. Each frame is written as it is drawn, so its length costs no memory."""

from collections.abc import Iterator
from typing import BinaryIO

from PIL import GifImagePlugin, Image, ImageChops

from p2p_arena.sim.core import to_ticks
from p2p_arena.ui.replays.export.authorship import SIGNATURE
from p2p_arena.ui.replays.export.cut import LAST_FRAME_MS, ClipSource, steady_effects
from p2p_arena.ui.replays.player import ReplayPlayer

_GRAIN = (bytes((0, 4)), bytes((6, 2)))
_GRAIN_MEAN = 3
_PALETTE_SAMPLES = 12
_SAMPLE_AFTER_SECONDS = 0.15
_UNCHANGED = 255
"""The transparent index, through which the frame before shows."""
_KEEP_FRAME = 1
_HEADER = {"loop": 0, "comment": SIGNATURE}
_TRAILER = b";"


def write_gif(source: ClipSource, file: BinaryIO) -> Iterator[None]:
    player, cut = source.player(steady_effects), source.cut
    palette, grain, frames = _palette(player, source), _grain(cut.size), cut.frames
    before = None
    for number, picture in enumerate(source.pictures(player), 1):
        grainy = ImageChops.add(picture, grain, offset=-_GRAIN_MEAN)
        frame = grainy.quantize(palette=palette, dither=Image.Dither.NONE)
        pieces = [] if before else GifImagePlugin.getheader(frame.copy(), info=dict(_HEADER))[0]
        patch, corner = _changes(before, frame) if before else (frame, (0, 0))
        pieces += GifImagePlugin.getdata(
            patch,
            corner,
            duration=LAST_FRAME_MS if number == frames else cut.delay_ms,
            transparency=_UNCHANGED,
            disposal=_KEEP_FRAME,
        )
        file.writelines(pieces)
        before = frame
        yield
    file.write(_TRAILER)


def _grain(size: tuple[int, int]) -> Image.Image:
    """It softens the bands in a gradient. Unlike diffused error, it is the same in every frame."""
    rows = b"".join(row * (size[0] // 2) for row in _GRAIN)
    return Image.frombytes("L", size, rows * (size[1] // 2)).convert("RGB")


def _palette(player: ReplayPlayer, source: ClipSource) -> Image.Image:
    """One for the whole GIF, so that what stands still never flickers."""
    cut = source.cut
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
        sample = source.picture(player).resize((width, height), Image.Resampling.NEAREST)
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
