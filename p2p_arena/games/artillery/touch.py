"""Artillery, Arsenal and target practice on a phone: a dial, drive buttons, a hand and Fire."""

import math

from p2p_arena.games.artillery.orders import Aim, ArtilleryKey, Weapon
from p2p_arena.games.artillery.view import ArtilleryView, TurnStage
from p2p_arena.games.artillery.weapon_words import USES, title_of
from p2p_arena.games.touch import Button, Card, Cards, Dial, Panel, Touch


class ArtilleryTouch:
    """Like the keys, it says nothing in a turn until it is touched, and Fire holds for the turn."""

    def __init__(self, seat: int) -> None:
        self._seat = seat
        self._fired: tuple[int, Aim] | None = None

    def panel(self, view: ArtilleryView) -> Panel:
        tank, rack = view.tanks[self._seat], view.rack(self._seat)
        aiming, awaited = view.can_aim(self._seat), view.awaits(self._seat)
        weapon = Weapon.METEOR if Weapon.METEOR in rack else tank.aim.weapon
        cards = tuple(self._card(view, each) for each in rack)
        driving = awaited and tank.health > 0 and tank.fuel > 0
        fuel = f"Fuel {math.ceil(tank.fuel)}"
        controls = (
            Dial("Drag across to aim, and up for more power", *tank.aim[:2], aiming),
            Cards("Weapons", cards, rack.index(weapon) if weapon in rack else None),
            Button("Drive left", "left", fuel, driving),
            Button("Drive right", "right", fuel, driving),
            Button("Fire", "fire", title_of(weapon), awaited),
        )
        return Panel(controls, self._status(view, weapon), view.turn)

    def _card(self, view: ArtilleryView, weapon: Weapon | None) -> Card:
        if weapon is None:
            return Card("Empty", "", enabled=False)
        stock = view.tanks[self._seat].ammo[weapon]
        note = "" if view.deals else f"×{stock}"
        return Card(title_of(weapon), note, stock > 0 and view.can_aim(self._seat))

    def _status(self, view: ArtilleryView, weapon: Weapon) -> str:
        tank = view.tanks[self._seat]
        if view.awaits(self._seat):
            return USES[weapon]
        if tank.locked and view.stage is TurnStage.AIMING:
            return "Locked in"
        if not tank.health and not view.deals:
            return "Out"
        return "Wait for your turn" if view.playing else ""

    def word(self, view: ArtilleryView, touch: Touch) -> int:
        if self._fired and self._fired[0] == view.turn:
            return view.order(self._fired[1], ArtilleryKey.FIRE)
        touched = touch.dial or touch.card is not None or touch.held
        if not (touched and touch.turn == view.turn and view.can_aim(self._seat)):
            return 0
        aim = self._aim(view, touch)
        if not view.awaits(self._seat):
            return view.order(aim)
        if "fire" in touch.held:
            self._fired = view.turn, aim
            return view.order(aim, ArtilleryKey.FIRE)
        way = ("right" in touch.held) - ("left" in touch.held)
        return view.order(aim, {-1: ArtilleryKey.LEFT, 0: 0, 1: ArtilleryKey.RIGHT}[way])

    def _aim(self, view: ArtilleryView, touch: Touch) -> Aim:
        tank = view.tanks[self._seat]
        picked = dict(enumerate(view.rack(self._seat))).get(
            -1 if touch.card is None else touch.card
        )
        weapon = picked if picked is not None and tank.ammo[picked] else tank.aim.weapon
        return Aim(*(touch.dial or tank.aim[:2]), weapon)
