"""The players at this computer: joining on a device, leaving, and their names and looks."""

import math
from dataclasses import replace

from msgspec.structs import replace as changed

from p2p_arena.party.entries import SetPeople
from p2p_arena.party.model import People, Person, Slot
from p2p_arena.runtime.launch import MAX_IN_A_WINDOW
from p2p_arena.ui.events import Input, KeyDown, Pointer
from p2p_arena.ui.games.keys import DEVICES, Device
from p2p_arena.ui.screens.party.client import PartyClient
from p2p_arena.ui.shell import Shell

TRUST_SECONDS = 0.5
"""For this long, a request to the host counts as done, or a quick second press would undo it."""

_MENU_KEYS = {"UP", "DOWN", "LEFT", "RIGHT", "TAB"}


class LocalPlayers:
    def __init__(self, shell: Shell, client: PartyClient) -> None:
        self._shell, self._client = shell, client
        self._asked: tuple[People, float] = ((), -math.inf)
        self.arrive()

    def arrive(self) -> None:
        """At the lobby. What a player who is alone came by is theirs, and does not join."""
        self._came_by_pad = self._shell.last_pad
        self._by_keys = not self._shell.clicked_last

    @property
    def people(self) -> People:
        asked, at = self._asked
        if self._shell.now - at < TRUST_SECONDS:
            return asked
        return self._client.me.people if self._client.me else ()

    @property
    def devices(self) -> dict[Slot, Device]:
        """One who is alone has whatever they work the menus with, until another joins."""
        slots = [person.slot for person in self.people]
        if len(slots) != 1:
            every = self._client.devices | self._client.joined_on
            return {slot: every[slot] for slot in slots if slot in every}
        if self._came_by_pad is not None:
            return {slots[0]: Device("pad", self._came_by_pad)}
        enter = self._shell.keys.fired_on(KeyDown("ENTER"))
        mouse = DEVICES[enter == DEVICES[0]]
        return {slots[0]: (self._by_keys and enter) or mouse}

    @property
    def has_room(self) -> bool:
        return len(self.people) < MAX_IN_A_WINDOW

    def observe(self, event: Input) -> None:
        """Enter joins beside a player who uses the mouse, and belongs to one who does not."""
        if isinstance(event, Pointer) and event.change == "press":
            self._by_keys = False
        elif isinstance(event, KeyDown) and event.key in _MENU_KEYS:
            self._by_keys = True

    def slot_on(self, device: Device) -> Slot | None:
        return next((slot for slot, own in self.devices.items() if own == device), None)

    def would_join(self, device: Device) -> bool:
        """The gamepad that led to the lobby goes on working it, whoever has it in a match."""
        leading = device.kind == "pad" and device.number == self._came_by_pad
        return self.has_room and self.slot_on(device) is None and not leading

    def join(self, device: Device | None = None) -> None:
        """With no device, on the first that is free."""
        people, devices = self.people, self.devices
        slot = min({*range(MAX_IN_A_WINDOW)} - {person.slot for person in people})
        # Two who share the keyboard, and have not said how, get its halves in order.
        in_order = not device and len(people) == 1 and self._came_by_pad is None
        self._client.joined_on = {} if in_order else devices | ({slot: device} if device else {})
        self._ask((*people, self._shell.options.profile.people.person(slot)))

    def leave(self, slot: Slot) -> None:
        self._client.joined_on = {n: device for n, device in self.devices.items() if n != slot}
        self._ask(tuple(person for person in self.people if person.slot != slot))
        if len(self.people) == 1 and self._client.joined_on:
            (device,) = self._client.joined_on.values()
            self._came_by_pad = device.number if device.kind == "pad" else None

    def change(self, slot: Slot, **changes: object) -> None:
        """Only what is picked is remembered, and not what the host gave in place of a wish."""
        profile = self._shell.options.profile
        people = tuple(changed(p, **changes) if p.slot == slot else p for p in self.people)
        if slot == 0 and (name := changes.pop("name", "")):
            self._shell.options = replace(self._shell.options, name=str(name))
            profile.remember_name(str(name))
        if changes:
            profile.people.keep(changed(profile.people.person(slot), **changes))
        self._ask(people)

    def person(self, slot: Slot) -> Person | None:
        return next((person for person in self.people if person.slot == slot), None)

    def _ask(self, people: People) -> None:
        self._asked = tuple(sorted(people, key=lambda person: person.slot)), self._shell.now
        # A name that nobody picked follows the first player's.
        kept = self._shell.options.profile.people
        wishes = (
            changed(p, name=kept.person(p.slot).name) if p.slot else p for p in self._asked[0]
        )
        self._client.post(SetPeople(tuple(wishes)))
