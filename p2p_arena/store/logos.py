"""A PNG or JPEG file, turned into the small picture that peers and replays carry."""

import io
import struct
import warnings
from pathlib import Path

from PIL import Image, ImageMath, ImageOps, UnidentifiedImageError

from p2p_arena.games.lineup import MAX_PICTURE_SIDE, Picture
from p2p_arena.store.home import explain

MAX_LOGO_BYTES = 25_000_000
MAX_LOGO_PIXELS = 50_000_000
MAX_LOGO_SIDE = 65_535
"""Each row costs Pillow far more than a pixel does."""

_SIGNATURES = {b"\x89PNG": "PNG", b"\xff\xd8\xff": "JPEG"}
_OTHER_KINDS = {
    b"GIF8": "a GIF",
    b"WEBP": "a WebP picture",
    b"ftyp": "a HEIC picture or a video",
    b"%PDF": "a PDF",
    b"<svg": "an SVG drawing",
    b"<?xml": "an SVG drawing or other XML",
}
_TOO_MANY_PIXELS = "it is over the limit of 50 megapixels"
_PIXEL_ART_SIDE = 48
# Pillow scales these samples to 8 bits, and leaves the transparent colour as the file has it.
_TO_8_BITS = {"L;2": 85, "L;4": 17}


class LogoError(ValueError):
    """A file that cannot be a logo. The text says why."""


def load_logo(path: Path) -> Picture:
    try:
        with path.open("rb") as file:
            return read_logo(file.read(MAX_LOGO_BYTES + 1))
    except OSError as error:
        raise LogoError(explain(error)) from None


def looks_like_picture(path: Path) -> bool:
    """By its name, to tell a dropped logo from a dropped list."""
    return path.suffix.lower() in Image.registered_extensions().keys() | {".svg", ".heic"}


def read_logo(data: bytes) -> Picture:
    if len(data) > MAX_LOGO_BYTES:
        raise LogoError("it is over the limit of 25 MB")
    kind = next((kind for start, kind in _SIGNATURES.items() if data.startswith(start)), None)
    if kind is None:
        other = next((kind for mark, kind in _OTHER_KINDS.items() if mark in data[:16]), None)
        what = f"{other}, not" if other else "not"
        raise LogoError(f"it is {what} a PNG or a JPEG" if data else "it is empty")
    try:
        with warnings.catch_warnings(action="ignore"):
            image = _scaled(_decoded(data, kind))
    except Image.DecompressionBombError:
        raise LogoError(_TOO_MANY_PIXELS) from None
    except LogoError:
        raise
    except (OSError, SyntaxError, ValueError, IndexError, struct.error, UnidentifiedImageError):
        raise LogoError(f"it is a {kind} that is cut short or damaged") from None
    return Picture.of(*image.size, image.tobytes())


def _decoded(data: bytes, kind: str) -> Image.Image:
    # Loading alone skips a PNG's checksums, and would let damaged pixels through.
    Image.open(io.BytesIO(data), formats=[kind]).verify()
    opened = Image.open(io.BytesIO(data), formats=[kind])
    if opened.width * opened.height > MAX_LOGO_PIXELS:
        raise LogoError(f"{_TOO_MANY_PIXELS}, at {opened.width}×{opened.height}")
    if max(opened.size) > MAX_LOGO_SIDE:
        raise LogoError(
            f"it is {opened.width}×{opened.height}, and a side has at most 65,535 pixels"
        )
    samples = str(opened.tile[0][3])
    opened.draft(None, (2 * MAX_PICTURE_SIDE, 2 * MAX_PICTURE_SIDE))
    ImageOps.exif_transpose(opened, in_place=True)
    return _rgba(opened, samples)


def _rgba(image: Image.Image, samples: str) -> Image.Image:
    clear = image.info.get("transparency")
    if image.mode.startswith("I"):
        # `convert` would clip 16-bit grey to white, not scale it.
        wide = image.convert("I")
        grey = wide.point(lambda level: level / 257 + 0.5).convert("L")
        grey.info.clear()
        if clear is not None:
            solid = ImageMath.lambda_eval(lambda of: (of["wide"] != clear) * 255, wide=wide)
            grey.putalpha(solid.convert("L"))
        return grey.convert("RGBA")
    if clear is not None and samples in _TO_8_BITS:
        image.info["transparency"] = clear * _TO_8_BITS[samples]
    elif clear is not None and samples == "RGB;16B":
        image.info["transparency"] = tuple(level >> 8 for level in clear)
    return image.convert("RGBA")


def _scaled(image: Image.Image) -> Image.Image:
    scale = MAX_PICTURE_SIDE / max(image.size)
    size = max(1, round(image.width * scale)), max(1, round(image.height * scale))
    if max(image.size) <= _PIXEL_ART_SIDE:
        return image.resize(size, Image.Resampling.NEAREST)
    # Premultiplied, or the colour of clear pixels would bleed into the edges.
    smooth = image.convert("RGBa").resize(size, Image.Resampling.LANCZOS, reducing_gap=3)
    return smooth.convert("RGBA")
