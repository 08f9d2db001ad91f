"""The game's icon: a tank on a night-blue tile. It needs no OpenGL."""

from PIL import Image, ImageDraw

from p2p_arena.ui.theme import BLACK, NIGHT, WHITE, Colour

_UNITS = 64
_OVERSAMPLING = 4


def draw_icon(pixels: int) -> Image.Image:
    side = pixels * _OVERSAMPLING
    tile, tank = (Image.new("RGBA", (side, side)) for _ in range(2))

    def box(on: Image.Image, corners: tuple[float, ...], radius: float, colour: Colour) -> None:
        scaled = [corner * side / _UNITS for corner in corners]
        ImageDraw.Draw(on).rounded_rectangle(scaled, radius * side / _UNITS, colour.hex)

    box(tile, (2, 2, 62, 62), 14, NIGHT.haze[0])
    box(tile, (3.5, 3.5, 60.5, 60.5), 12.5, NIGHT.panel)
    for left in (16, 39):
        box(tank, (left, 21, left + 9, 55), 3, NIGHT.fire.mix(BLACK, 0.25))
        for top in range(24, 53, 5):
            box(tank, (left + 1, top, left + 8, top + 1.5), 0.5, NIGHT.fire.mix(BLACK, 0.55))
    box(tank, (22, 24, 42, 52), 4, NIGHT.accent)
    box(tank, (24.5, 31, 39.5, 46), 7.5, NIGHT.fire)
    box(tank, (29.5, 12, 34.5, 38), 1.5, NIGHT.text)
    box(tank, (26.5, 33, 37.5, 44), 5.5, NIGHT.accent.mix(WHITE, 0.6))
    box(tank, (28.5, 2, 35.5, 9), 3.5, NIGHT.players[0])
    tile.alpha_composite(tank.rotate(-45, Image.Resampling.BILINEAR))
    return tile.reduce(_OVERSAMPLING)
