import io
import struct
import zlib

import pytest
from PIL import Image

from p2p_arena.store.logos import LogoError, load_logo, read_logo

ADAM7 = [
    (0, 0, 8, 8),
    (4, 0, 8, 8),
    (0, 4, 4, 8),
    (2, 0, 4, 4),
    (0, 2, 2, 4),
    (1, 0, 2, 2),
    (0, 1, 1, 2),
]
RED, BLUE = (255, 0, 0, 255), (0, 0, 255, 255)


def chunk(kind, data):
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))


def png(colour_type, depth, left, right, extra=b"", interlaced=False, size=(16, 8)):
    """Written here, as Pillow cannot save most of these. Each half has one pixel's samples."""
    rows = b""
    for x0, y0, dx, dy in ADAM7 if interlaced else [(0, 0, 1, 1)]:
        samples = [sample for x in range(x0, 16, dx) for sample in (left if x < 8 else right)]
        bits = "".join(f"{sample:0{depth}b}" for sample in samples)
        bits += "0" * (-len(bits) % 8)
        rows += (b"\0" + int(bits, 2).to_bytes(len(bits) // 8)) * len(range(y0, 8, dy))
    header = chunk(b"IHDR", struct.pack(">IIBBBBB", *size, depth, colour_type, 0, 0, interlaced))
    pixels = chunk(b"IDAT", zlib.compress(rows))
    return b"\x89PNG\r\n\x1a\n" + header + extra + pixels + chunk(b"IEND", b"")


def saved(image, kind, **how):
    file = io.BytesIO()
    image.save(file, kind, **how)
    return file.getvalue()


def halves(picture):
    image = Image.frombytes("RGBA", (picture.width, picture.height), picture.pixels())
    return [image.getpixel((image.width * n // 4, image.height // 2)) for n in (1, 3)]


def grey(level, alpha=255):
    return (level, level, level, alpha)


def clear(*samples):
    return chunk(b"tRNS", struct.pack(f">{len(samples)}H", *samples))


PALETTE = chunk(b"PLTE", bytes(RED[:3] + BLUE[:3]))
KINDS = {
    "grey 1": ((0, 1, [0], [1]), [grey(0), grey(255)]),
    "grey 2 clear": ((0, 2, [1], [2], clear(2)), [grey(85), grey(170, 0)]),
    "grey 4 clear": ((0, 4, [1], [2], clear(2)), [grey(17), grey(34, 0)]),
    "grey 8": ((0, 8, [10], [200]), [grey(10), grey(200)]),
    "grey 16": ((0, 16, [0x4040], [0xFFFF]), [grey(64), grey(255)]),
    "grey 16 clear": ((0, 16, [0x4040], [0x8080], clear(0x8080)), [grey(64), grey(128, 0)]),
    "grey alpha 8": ((4, 8, [9, 255], [99, 128]), [grey(9), grey(99, 128)]),
    "grey alpha 16": ((4, 16, [0x0909, 0xFFFF], [0x6363, 0x8080]), [grey(9), grey(99, 128)]),
    "palette 1": ((3, 1, [0], [1], PALETTE), [RED, BLUE]),
    "palette clear": (
        (3, 8, [0], [1], PALETTE + chunk(b"tRNS", b"\x80")),
        [(255, 0, 0, 128), BLUE],
    ),
    "colour 8": ((2, 8, RED[:3], BLUE[:3]), [RED, BLUE]),
    "colour 16 clear": (
        (2, 16, [0xFFFF, 0, 0], [0, 0, 0x8001], clear(0, 0, 0x8001)),
        [RED, (0, 0, 128, 0)],
    ),
    "colour alpha 16": ((6, 16, [0xFFFF, 0, 0, 0xFFFF], [0x4040] * 4), [RED, grey(64, 64)]),
}


@pytest.mark.parametrize("interlaced", [False, True])
@pytest.mark.parametrize("kind", KINDS)
def test_every_kind_of_png_keeps_its_colours_and_its_shape(kind, interlaced):
    arguments, colours = KINDS[kind]
    picture = read_logo(png(*arguments, interlaced=interlaced))
    assert (picture.width, picture.height) == (256, 128)
    assert halves(picture) == colours


@pytest.mark.parametrize("kind", ["PNG", "JPEG"])
@pytest.mark.parametrize(
    ("size", "scaled"),
    [
        ((1, 1), (256, 256)),
        ((20000, 3), (256, 1)),
        ((3, 900), (1, 256)),
        ((4000, 3000), (256, 192)),
    ],
)
def test_any_size_is_scaled_to_one_longest_side(size, scaled, kind):
    picture = read_logo(saved(Image.new("RGB", size, RED[:3]), kind))
    assert (picture.width, picture.height) == scaled
    assert halves(picture)[0] == pytest.approx(RED, abs=2)


@pytest.mark.parametrize("mode", ["L", "CMYK", "RGB"])
def test_photo_stands_the_way_that_its_camera_was_held(mode):
    exif = Image.Exif()
    exif[0x0112] = 6
    photo = Image.new("RGB", (400, 200), (90, 90, 90)).convert(mode)
    picture = read_logo(saved(photo, "JPEG", exif=exif, progressive=True))
    assert (picture.width, picture.height) == (128, 256)
    assert halves(picture)[0] == pytest.approx(grey(90), abs=2)


@pytest.mark.parametrize("kind", ["PNG", "JPEG"])
def test_file_that_is_cut_is_refused(kind):
    data = saved(Image.effect_noise((40, 40), 60), kind)
    for length in range(4, len(data) - 12, 13):
        with pytest.raises(LogoError, match="cut short"):
            read_logo(data[:length])


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b"Ada\nGrace\n", "not a PNG or a JPEG"),
        (saved(Image.new("P", (4, 4)), "GIF"), "a GIF, not a PNG"),
        (png(0, 8, [1], [2]).replace(b"IDATx", b"IDATy"), "damaged"),
        (png(0, 8, [1], [2], size=(8000, 7000)), "50 megapixels"),
        (png(0, 8, [1], [2], size=(90000, 90000)), "50 megapixels"),
        (png(0, 8, [1], [2], size=(1, 50_000_000)), "a side has at most"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_file_that_cannot_be_a_logo_is_refused_with_its_cause(data, cause):
    with pytest.raises(LogoError, match=cause):
        read_logo(data)


def test_oversized_or_missing_file_is_refused(tmp_path):
    with pytest.raises(LogoError, match="No such file"):
        load_logo(tmp_path / "logo.png")
    (tmp_path / "logo.png").write_bytes(png(0, 8, [1], [2]) + bytes(25_000_000))
    with pytest.raises(LogoError, match="25 MB"):
        load_logo(tmp_path / "logo.png")
