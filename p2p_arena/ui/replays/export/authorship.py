"""Telling a picture or a clip that this game drew from somebody's logo or holiday film.

Each has a signature in its metadata. Those of releases 0.1.0 and 0.2.0 have none, and are known by
their size and their look, so the numbers here never follow a change in what is drawn.
"""

import warnings
from functools import partial
from pathlib import Path

from PIL import ExifTags, Image

from p2p_arena.store.overwriting import OutputKind, start_of

SIGNATURE = "Drawn by P2P Arena"

_METADATA_BYTES = 16_384
_UNSIGNED_SIZES = {
    "PNG": [(1920, 1080)],
    "GIF": [(960, 540), (640, 360)],
    "WEBP": [(960, 540), (640, 360)],
}
_UNSIGNED_TOP_CORNERS = (20, 34, 92, 10, 13, 32)
_CORNER_TOLERANCE = 6
_UNSIGNED_LAST_FRAME_MS = 1500
_UNSIGNED_MP4_TRAITS = (b"x264 - core", b" subme=2 ", b" crf=21.0 ")


def signed_exif() -> bytes:
    exif = Image.Exif()
    exif[ExifTags.Base.Software] = SIGNATURE
    return exif.tobytes()


def _is_signed(path: Path) -> bool:
    """Each format has its metadata at one end of the file or the other."""
    with path.open("rb") as file:
        start = file.read(_METADATA_BYTES)
        file.seek(max(0, path.stat().st_size - _METADATA_BYTES))
        return SIGNATURE.encode() in start + file.read()


def _is_own_image(image_format: str, path: Path) -> bool:
    signed = _is_signed(path)
    try:
        with (
            warnings.catch_warnings(action="ignore"),
            Image.open(path, formats=[image_format]) as image,
        ):
            return signed or (image.size in _UNSIGNED_SIZES[image_format] and _looks_own(image))
    except Exception:
        # Pillow's decoders fail in many ways on a damaged file.
        return False


def _looks_own(image: Image.Image) -> bool:
    """An animation rests on its last frame, and a still has the night sky in its top corners."""
    if (frames := getattr(image, "n_frames", 1)) > 1 or image.format == "GIF":
        image.seek(frames - 1)
        image.load()
        # WebP's encoder joins frames that are alike, and adds up their times.
        rest_ms = int(image.info.get("duration", 0)) - _UNSIGNED_LAST_FRAME_MS
        rests = rest_ms >= 0 if image.format == "WEBP" else rest_ms == 0
        return rests and image.info.get("loop") == 0
    row = image.convert("RGB").crop((0, 0, image.width, 1)).tobytes()
    corners = zip(row[:3] + row[-3:], _UNSIGNED_TOP_CORNERS, strict=True)
    return all(abs(seen - wanted) <= _CORNER_TOLERANCE for seen, wanted in corners)


def _is_own_mp4(path: Path) -> bool:
    # Only the command that has checked for this optional package comes here.
    import av

    start = start_of(path, _METADATA_BYTES)
    if start[4:8] != b"ftyp":
        return False
    if _is_signed(path):
        return True
    try:
        with av.open(str(path), format="mp4") as movie:
            sizes = [(each.width, each.height) for each in movie.streams.video]
            sounds = [(each.rate, each.layout.name) for each in movie.streams.audio]
    except av.FFmpegError:
        return False
    encoded_alike = all(trait in start for trait in _UNSIGNED_MP4_TRAITS)
    return encoded_alike and (sizes, sounds) == ([(1280, 720)], [(44100, "mono")])


DRAWN_KINDS = {
    ".png": OutputKind("a picture of a desync", partial(_is_own_image, "PNG")),
    ".gif": OutputKind("a GIF that P2P Arena drew", partial(_is_own_image, "GIF")),
    ".webp": OutputKind("a WebP that P2P Arena drew", partial(_is_own_image, "WEBP")),
    ".mp4": OutputKind("an MP4 that P2P Arena drew", _is_own_mp4),
}
