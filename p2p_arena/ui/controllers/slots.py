"""Which controller each slot has in one party, and so whose action an event is."""

from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple

from p2p_arena.party.values import Slot
from p2p_arena.runtime.launch import MAX_IN_A_WINDOW
from p2p_arena.store.preferences import Aiming
from p2p_arena.ui.controllers.connected import Controllers
from p2p_arena.ui.controllers.controller import Action, Controller, Press
from p2p_arena.ui.controllers.gamepad import Gamepad
from p2p_arena.ui.controllers.schemes import GameSchemes, Scheme
from p2p_arena.ui.events import Input, KeyDown, is_click

_MENU_KEYS = {"UP", "DOWN", "LEFT", "RIGHT", "TAB"}


class SlotAction(NamedTuple):
    """What a controller has asked for."""

    action: Action | None
    """None is an event that does nothing, and must not work the menus either."""
    slot: Slot | None
    """None is a controller that nobody has joined on."""
    controller: Controller


class SlotControls(NamedTuple):
    """All that one slot plays a match with. This is as much as a game knows of controllers."""

    controllers: tuple[Controller, ...]
    alone: bool
    """No other slot has a seat, so this one has both halves of the keyboard."""

    @property
    def aiming(self) -> tuple[int, Aiming] | None:
        return self.controllers[0].aiming

    def schemes(self, game: GameSchemes) -> tuple[Scheme, ...]:
        """Controllers of one kind share a scheme. Alone, the keyboard's two come first."""
        own = [*dict.fromkeys(filter(None, (each.scheme(game) for each in self.controllers)))]
        return (*own[:2], *game.others, *own[2:]) if self.alone else tuple(own)

    def press(self, event: Input) -> Press | None:
        """With the button named as in its schemes. Other slots' events give None."""
        for controller in self.controllers:
            if press := controller.press(event):
                return press._replace(button=controller.key_for(press.button))
        return None


class ControllerSlots:
    """It knows slots only by their numbers, and nothing of who sits at them."""

    def __init__(self, controllers: Controllers, slots: Callable[[], Sequence[Slot]]) -> None:
        """`slots` gives those that are in use, in order."""
        self._controllers, self._slots = controllers, slots
        self._joined_on: dict[Slot, Controller] = {}
        self._last_seen: dict[Slot, Controller] = {}
        self.enter_lobby()

    def enter_lobby(self) -> None:
        """What a player who is alone came by is theirs, and does not join."""
        last, halves = self._controllers.last_used, self._controllers.halves
        self._came_by = None if last in halves else last
        self._by_keys = not self._controllers.clicked_last

    def _assigned(self, slots: Collection[Slot]) -> dict[Slot, Controller]:
        """Those who have not joined on one get the keyboard's halves, and then gamepads."""
        own = {slot: each for slot, each in self._joined_on.items() if slot in slots}
        every = (*self._controllers.halves, *map(Gamepad, range(len(slots))))
        free = (each for each in every if each not in own.values())
        return {slot: own.get(slot) or next(free) for slot in sorted(slots)}

    @property
    def by_slot(self) -> dict[Slot, Controller]:
        """One who is alone has whatever they work the menus with, until another joins."""
        assigned, halves = self._assigned(self._slots()), self._controllers.halves
        if len(assigned) != 1 or not all(each.works_menus for each in assigned.values()):
            return assigned
        enter = self._controllers.asking_for(KeyDown("ENTER"), Action.JOIN)
        beside_mouse = halves[enter is halves[0]]
        return dict.fromkeys(assigned, self._came_by or (self._by_keys and enter) or beside_mouse)

    @property
    def has_room(self) -> bool:
        return len(self._slots()) < MAX_IN_A_WINDOW

    def join(self, controller: Controller | None = None) -> Slot:
        """It gives the new slot. With no controller, that gets the first that is free."""
        taken = self.by_slot
        slot = min(set(range(MAX_IN_A_WINDOW)) - set(taken))
        # Two who share the keyboard, and have not said how, get its halves in order.
        if not controller and len(taken) == 1 and {*taken.values()} < {*self._controllers.halves}:
            taken = {}
        self._joined_on = taken | ({slot: controller} if controller else {})
        return slot

    def leave(self, slot: Slot) -> None:
        self._joined_on = {n: each for n, each in self.by_slot.items() if n != slot}
        if len(self._joined_on) == 1:
            (last,) = self._joined_on.values()
            self._came_by = None if last in self._controllers.halves else last

    def follow(self) -> None:
        """Once a frame. When the host takes a slot away, the others keep their controllers."""
        if self._last_seen.keys() - set(self._slots()):
            self._joined_on = self._last_seen | self._joined_on
        self._last_seen = self.by_slot

    @property
    def how_to_join(self) -> str:
        taken = self.by_slot.values()
        free = [half.prompt(Action.JOIN) for half in self._controllers.halves if half not in taken]
        return f"{free[0]}, or a pad’s A" if free else "Press A on a pad"

    def in_lobby(self, event: Input, *, typing: bool) -> SlotAction | None:
        """None leaves the event to the menus, which the first player works.

        Joining again is reported with its slot: that press is also the menus' Enter.
        """
        halves = self._controllers.halves
        # Enter joins beside a player who uses the mouse, and belongs to one who does not.
        if is_click(event) or (isinstance(event, KeyDown) and event.key in _MENU_KEYS):
            self._by_keys = not is_click(event)
        joiner = self._controllers.asking_for(event, Action.JOIN)
        sender = joiner or self._controllers.sender_of(event)
        slots = {each: slot for slot, each in self.by_slot.items()}
        if not sender or (typing and sender in halves) or (not slots and sender.works_menus):
            return None
        slot = slots.get(sender)
        # The gamepad that led to the lobby goes on working it, whoever has it in a match.
        leading = sender.works_menus and sender == self._came_by
        if slot is None:
            joins = joiner and self.has_room and not leading
            return SlotAction(Action.JOIN, None, sender) if joins else None
        if leading or sender in halves or (sender.works_menus and slot == min(slots.values())):
            return SlotAction(Action.JOIN, slot, sender) if joiner else None
        asked = (each for each in (Action.CONFIRM, Action.LEAVE) if sender.asks_for(event, each))
        return SlotAction(next(asked, None), slot, sender)

    def in_vote(self, event: Input) -> SlotAction | None:
        """Left, right or confirm. None leaves the event to the menus, as for a lone voter."""
        every = self._with_spares(self._slots())
        for action in (Action.LEFT, Action.RIGHT, Action.CONFIRM):
            sender = self._controllers.asking_for(event, action)
            if sender and (len(every) > 1 or not sender.works_menus):
                slot = next((slot for slot, own in every.items() if sender in own), None)
                return SlotAction(action, slot, sender)
        return None

    def in_match(self, seated: Collection[Slot]) -> dict[Slot, SlotControls]:
        """For each slot with a seat. One that is alone also has the keyboard and any gamepad."""
        every = self._with_spares({*self._slots(), *seated})
        if len(seated) != 1:
            return {slot: SlotControls(every[slot], alone=False) for slot in seated}
        (slot,), shared = seated, (*self._controllers.halves, *self._controllers.gamepads)
        own = (
            each for each in self._controllers.connected if each in shared or each in every[slot]
        )
        return {slot: SlotControls(tuple(own), alone=True)}

    def _with_spares(self, slots: Collection[Slot]) -> dict[Slot, tuple[Controller, ...]]:
        """Each slot's own controller, and for one on keys a gamepad that nobody has joined on."""
        assigned, halves = self._assigned(slots), self._controllers.halves
        spare = (pad for pad in self._controllers.gamepads if pad not in assigned.values())
        return {
            slot: (own, pad) if own in halves and (pad := next(spare, None)) else (own,)
            for slot, own in assigned.items()
        }
