"""A link as a QR code."""

from functools import lru_cache

from PIL import Image

from p2p_arena.ui.drawing.canvas import Canvas
from p2p_arena.ui.geometry import Rect
from p2p_arena.ui.theme import WIDTH

_QUIET_MODULES = 3


def draw_code(canvas: Canvas, link: str, area: Rect) -> None:
    """In the middle of the area. Each module is a whole number of pixels, so that it is sharp."""
    scale = canvas.size[0] / WIDTH
    picture = _picture(link, int(min(area.width, area.height) * scale))
    left, top = (round(middle * scale - picture.width / 2) for middle in area.centre)
    canvas.picture(picture, Rect(*(each / scale for each in (left, top, *picture.size))))


@lru_cache(maxsize=4)
def _picture(link: str, most_pixels: int) -> Image.Image:
    """It is black on white in every scheme, as some cameras read nothing else."""
    import segno

    rows = [[*row] for row in segno.make_qr(link, error="L").matrix_iter(border=_QUIET_MODULES)]
    shades = bytes(0 if dark else 255 for row in rows for dark in row)
    side = len(rows) * max(1, most_pixels // len(rows))
    modules = Image.frombytes("L", (len(rows), len(rows)), shades)
    return modules.resize((side, side), Image.Resampling.NEAREST).convert("RGBA")
