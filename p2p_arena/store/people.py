"""The name, colour and emblem that each player at this computer has picked."""

from pathlib import Path
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import asdict, replace

from p2p_arena.party.decoding import convert
from p2p_arena.party.model import People, Person, Slot
from p2p_arena.party.text import MAX_NAME, is_blank, plain
from p2p_arena.store.versioned import Versioned, VersionedFile

FORMAT_VERSION = 1


class _Person(Struct, frozen=True):
    slot: Annotated[int, Meta(ge=0, lt=8)]
    name: str = ""
    colour: Annotated[int, Meta(ge=0, lt=16)] = 0
    emblem: Annotated[int, Meta(ge=0, lt=16)] = 0


class _Stored(Versioned, frozen=True):
    """What the file holds in format 1. It never changes."""

    people: tuple[_Person, ...] = ()


class PeopleFile(VersionedFile[_Stored]):
    def __init__(self, folder: Path) -> None:
        super().__init__(folder / "players.json", _Stored(FORMAT_VERSION), "list of players")

    def person(self, slot: Slot) -> Person:
        """The first player's name is in the profile, and not here."""
        kept = next((each for each in self.stored.people if each.slot == slot), _Person(slot))
        name = plain(kept.name)[:MAX_NAME]
        return Person(slot, name if slot and not is_blank(name) else "", kept.colour, kept.emblem)

    def first(self, count: int) -> People:
        return tuple(map(self.person, range(count)))

    def keep(self, person: Person) -> None:
        """Only what differs is saved, so another copy's choice of the rest stands."""
        before = asdict(convert(self.person(person.slot), _Person))
        changes = dict(asdict(convert(person, _Person)).items() - before.items())

        def change(stored: _Stored) -> _Stored:
            people = {each.slot: each for each in stored.people}
            people[person.slot] = replace(people.get(person.slot, _Person(person.slot)), **changes)
            return replace(stored, people=tuple(people.values()))

        self.update(change)
