"""Each player's own weapons, for those who share a computer. The console has room for only one."""

from collections.abc import Mapping

from p2p_arena.games.artillery.orders import Aim, Weapon
from p2p_arena.games.artillery.view import ArtilleryView
from p2p_arena.games.artillery.weapon_words import title_of
from p2p_arena.ui.drawing.canvas import Canvas
from p2p_arena.ui.games.artillery.allegiance import colour_of
from p2p_arena.ui.games.scene import Scene
from p2p_arena.ui.geometry import Rect
from p2p_arena.ui.theme import CAPTION, NOTE, STEP, WIDTH, Colour

_WIDTH, _HEIGHT, _TOP = 424, 28, 52
_NAME_WIDTH = 24


def draw_hands(canvas: Canvas, scene: Scene[ArtilleryView], aims: Mapping[int, Aim]) -> None:
    """In the top corners, where each stays all match."""
    view = scene.current
    for index, (seat, aim) in enumerate(aims.items()):
        x = WIDTH - STEP - _WIDTH if index % 2 else STEP
        place = Rect(x, _TOP + index // 2 * (_HEIGHT + 4), _WIDTH, _HEIGHT)
        rack = view.rack(seat)
        chosen = Weapon.METEOR if Weapon.METEOR in rack else aim.weapon
        cards = tuple(
            _name_in_hand(view, seat, weapon) if weapon is not None else "" for weapon in rack
        )
        name = f"P{scene.player_in(seat).slot + 1}"
        picked = rack.index(chosen) if chosen in rack else None
        canvas.sketch(_draw_hand, place, name, colour_of(scene, seat), cards, picked)


def _name_in_hand(view: ArtilleryView, seat: int, weapon: Weapon) -> str:
    stock = view.tanks[seat].ammo[weapon]
    return title_of(weapon) if view.deals else f"{title_of(weapon)} ×{stock}" * (stock > 0)


def _draw_hand(
    canvas: Canvas, place: Rect, name: str, ink: Colour, cards: tuple[str, ...], picked: int | None
) -> None:
    theme = canvas.theme
    canvas.rect(place, theme.panel.fade(0.85), radius=_HEIGHT / 2, border=ink)
    label, rest = place.inset(2).cut_left(_NAME_WIDTH + 2 * STEP)
    canvas.label(name, label, CAPTION, ink, "centre")
    for index, (card, rect) in enumerate(zip(cards, rest.columns(len(cards)), strict=True)):
        if index == picked:
            canvas.rect(rect, theme.accent, radius=rect.height / 2)
            canvas.label(card, rect, CAPTION, theme.on_accent, "centre")
        else:
            canvas.label(card, rect, NOTE, align="centre")
