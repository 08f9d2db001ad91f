"""A party mode of Tanked! on a phone. It drives as the classic game does, and has more weapons."""

from p2p_arena.games.brawl.view import BrawlView
from p2p_arena.games.tanks.touch import STICK, fire_button, keys_for
from p2p_arena.games.touch import Button, Panel, Touch


class BrawlTouch:
    def __init__(self, seat: int) -> None:
        self._seat = seat

    def panel(self, view: BrawlView) -> Panel:
        tank, crew = view.tanks[self._seat], view.crews[self._seat]
        if view.is_ghost(tank):
            return Panel((STICK, Button("Fire", "fire", "Drop a shell")), "You are a ghost")
        weapon = view.party.arms[tank.power].weapon.name.capitalize()
        button = fire_button(weapon, crew.charges if tank.power else tank.ammo)
        return Panel((STICK, button), f"Armour: {crew.armour}" if tank.on_field else "Destroyed")

    def word(self, view: BrawlView, touch: Touch) -> int:
        return keys_for(view.tanks[self._seat], touch)
