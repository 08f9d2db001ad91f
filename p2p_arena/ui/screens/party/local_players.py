"""The players at this computer: who is at which slot, and their names and looks."""

import math
from dataclasses import replace

from msgspec.structs import replace as changed

from p2p_arena.party.entries import SetPeople
from p2p_arena.party.model import People, Person, Slot
from p2p_arena.ui.controllers.controller import Controller
from p2p_arena.ui.controllers.slots import ControllerSlots
from p2p_arena.ui.screens.party.client import PartyClient
from p2p_arena.ui.shell import Shell

TRUST_SECONDS = 0.5
"""For this long, a request to the host counts as done, or a quick second press would undo it."""


class LocalPlayers:
    def __init__(self, shell: Shell, client: PartyClient) -> None:
        self._shell, self._client = shell, client
        self._asked: tuple[People, float] = ((), -math.inf)
        self.controllers = ControllerSlots(shell.controllers, lambda: [p.slot for p in self.people])

    @property
    def people(self) -> People:
        asked, at = self._asked
        if self._shell.now - at < TRUST_SECONDS:
            return asked
        return self._client.me.people if self._client.me else ()

    def join(self, controller: Controller | None = None) -> None:
        """With no controller, on the first that is free."""
        slot = self.controllers.join(controller)
        self._ask((*self.people, self._shell.options.profile.people.person(slot)))

    def leave(self, slot: Slot) -> None:
        self.controllers.leave(slot)
        self._ask(tuple(person for person in self.people if person.slot != slot))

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
