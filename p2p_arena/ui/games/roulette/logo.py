"""The logo: the built-in badge, or somebody's own picture."""

from functools import lru_cache

from PIL import Image, ImageStat

from p2p_arena.games.lineup import Picture, PictureError
from p2p_arena.ui.drawing.canvas import Canvas
from p2p_arena.ui.geometry import Rect
from p2p_arena.ui.theme import BANNER, BLACK, CAPTION, WHITE, Colour

_TOO_DARK = 56


@lru_cache(maxsize=4)
def _image_of(picture: Picture) -> Image.Image | None:
    """A dark logo gets a white plate behind it, or it would vanish on the dark area."""
    try:
        image = Image.frombytes("RGBA", (picture.width, picture.height), picture.pixels())
    except PictureError:
        return None
    ink = ImageStat.Stat(image.convert("L"), image.getchannel("A"))
    if not ink.count[0] or ink.mean[0] < _TOO_DARK:
        return Image.alpha_composite(Image.new("RGBA", image.size, "white"), image)
    return image


def draw_logo(canvas: Canvas, rect: Rect, picture: Picture | None, colour: Colour) -> None:
    if picture and (image := _image_of(picture)):
        canvas.picture(image, Rect.around(*rect.centre, max(2, rect.width), max(2, rect.height)))
        return
    (x, y), unit, ink = rect.centre, rect.width / 80, canvas.theme.on_accent
    top, bottom = colour.mix(WHITE, 0.3), colour.mix(BLACK, 0.08)
    canvas.rect(rect, top, radius=10 * unit, bottom=bottom, border=colour.mix(WHITE, 0.6))
    canvas.text("P2P", x - unit, y - 6 * unit, BANNER, ink, align="centre", zoom=0.45 * unit)
    canvas.text("A R E N A", x, y + 14 * unit, CAPTION, ink, align="centre", zoom=0.72 * unit)
