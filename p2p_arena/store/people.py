"""Everybody who has played at this computer, and who usually has each of its controllers."""

import re
from collections.abc import Container, Iterator
from itertools import chain
from pathlib import Path
from typing import Annotated, Any

from msgspec import Meta, Struct
from msgspec.structs import replace

from p2p_arena.party.roster.people import default_name, derived_id
from p2p_arena.party.roster.types import People, Person
from p2p_arena.party.text import MAX_NAME, is_blank, plain
from p2p_arena.party.values import PeerId, PersonId, PlayerKey, Slot
from p2p_arena.store.versioned import DamageError, Migration, Versioned, VersionedFile

FORMAT_VERSION = 2
DEFAULT_NAME = "Player"

_SLOTS = range(8)
_SUFFIX = re.compile(r" \d+(?=(?: P\d)?\Z)")
_UNCUT = 16
"""A suffix may have cut a long name, but never before this character."""

_Look = Annotated[int, Meta(ge=0, lt=16)]


class _PlayerV1(Struct, frozen=True):
    slot: Annotated[int, Meta(ge=0, lt=8)]
    name: str = ""
    colour: _Look = 0
    emblem: _Look = 0


class _StoredV1(Versioned, frozen=True):
    """Format 1 has a player for each slot, and no IDs. The first one's name is in the profile."""

    people: tuple[_PlayerV1, ...] = ()


class _Person(Struct, frozen=True, omit_defaults=True):
    id: Annotated[str, Meta(pattern=r"\A[0-9a-f]{16}\Z")]
    name: str = ""
    """It is empty until they type one."""
    colour: _Look = 0
    emblem: _Look = 0
    former_ids: tuple[tuple[str, int], ...] = ()
    """Each with the date until which it was theirs. Since then it has been another computer's."""


class _Stored(Versioned, frozen=True):
    """What the file holds in format 2."""

    people: tuple[_Person, ...]
    usual: Annotated[tuple[str, ...], Meta(min_length=8, max_length=8)]
    """The ID of whoever begins on each slot."""


class PeopleFile(VersionedFile[_Stored]):
    def __init__(self, folder: Path, peer: PeerId, profile_name: str) -> None:
        """The peer's ID and the profile's name give the people of an earlier format their IDs."""
        self._peer, self._profile_name = peer, profile_name
        migrations = {1: Migration(_StoredV1, self._upgraded)}
        empty = self._upgraded(_StoredV1(1))
        super().__init__(folder / "players.json", empty, "list of players", migrations)
        if not self.saved:
            self.update(lambda stored: stored)

    @property
    def first_id(self) -> PersonId:
        """The person whose computer this is."""
        return self.stored.usual[0]

    @property
    def names(self) -> dict[PersonId, str]:
        """Everybody's name. It is empty for somebody who has not typed one."""
        return {each.id: _shown(each.name) for each in self.stored.people}

    @property
    def named(self) -> list[Person]:
        """Those who have typed a name, the latest to come first."""
        return [_person(each, "") for each in reversed(self.stored.people) if _shown(each.name)]

    def usual(self, first_name: str) -> People:
        """The person who begins on each slot. The first has that name for this run."""
        kept = {each.id: each for each in self.stored.people}
        first, *others = (
            replace(_person(kept[person_id], default_name(first_name, slot)), slot=slot)
            for slot, person_id in enumerate(self.stored.usual)
        )
        return replace(first, name=first_name), *others

    def keep(self, person: Person, **changes: Any) -> None:
        """Remember somebody new, or change only those fields, so that another copy's stand."""
        new = _Person(person.id, person.name, person.colour, person.emblem)

        def change(stored: _Stored) -> _Stored:
            people = {each.id: each for each in stored.people}
            people[new.id] = replace(people.get(new.id, new), **changes)
            return replace(stored, people=tuple(people.values()))

        if changes or person.id not in self.names:
            self.update(change)

    def make_usual(self, person: Person, slot: Slot) -> None:
        """They begin on that slot from now on. Their old slot goes to whoever had the new one."""

        def change(stored: _Stored) -> _Stored:
            usual = [stored.usual[slot] if each == person.id else each for each in stored.usual]
            usual[slot] = person.id
            return replace(stored, usual=tuple(usual))

        self.keep(person)
        self.update(change)

    def renew_ids(self, peer: PeerId, date: int) -> None:
        """The folder is a copy of another computer's, and has got that new ID."""
        new = {person_id: derived_id(person_id, peer) for person_id in self.names}

        def change(stored: _Stored) -> _Stored:
            people = tuple(
                replace(each, id=new[each.id], former_ids=(*each.former_ids, (each.id, date)))
                if each.id in new
                else each
                for each in stored.people
            )
            return replace(stored, people=people, usual=tuple(new.get(n, n) for n in stored.usual))

        self.update(change)

    def person_in_seat(
        self, key: PlayerKey, name: str, date: int, known: Container[str]
    ) -> PersonId | None:
        """Who had a seat in a stored match. Before 0.3.0 its key was `PEER/SLOT`, and no person's.

        Such a seat is of the known person who had that computer, slot and name at their upgrade.
        """
        people = self.stored.people
        renewed = {old: p.id for p in people for old, until in p.former_ids if date <= until}
        if "/" not in key:
            return renewed.get(key, key)
        ids = (renewed.get(each, each) for each in _ids_for(key, name))
        return next((each for each in ids if each in known), None)

    def namesake(self, name: str, first_name: str) -> PersonId | None:
        """The person at this computer who had that name at the upgrade, or else has it now."""
        names = self.names | {self.first_id: first_name}
        then = (_id_from(f"{self._peer}/{slot}", name) for slot in _SLOTS)
        now = (each for each, own in names.items() if own.casefold() == name.casefold())
        return next((each for each in chain(then, now) if each in names), None)

    def _upgraded(self, old: _StoredV1) -> _Stored:
        players = {slot: _PlayerV1(slot) for slot in _SLOTS} | {p.slot: p for p in old.people}
        first_name = _shown(self._profile_name)
        people = []
        for slot, player in players.items():
            name = _shown(player.name) if slot else first_name
            played_as = name or default_name(first_name or DEFAULT_NAME, slot)
            person_id = _id_from(f"{self._peer}/{slot}", played_as)
            people.append(_Person(person_id, name, player.colour, player.emblem))
        return _Stored(FORMAT_VERSION, tuple(people), tuple(each.id for each in people))

    def _check(self, stored: _Stored) -> None:
        if len({*stored.usual} & {each.id for each in stored.people}) < len(stored.usual):
            raise DamageError("its slots do not each have a person of their own")


def _person(kept: _Person, default: str) -> Person:
    return Person(kept.id, _shown(kept.name) or default, kept.colour, kept.emblem)


def _shown(name: str) -> str:
    return "" if is_blank(cut := plain(name)[:MAX_NAME].rstrip()) else cut


def _id_from(key: PlayerKey, name: str) -> PersonId:
    """Any computer can work this out from an old replay, so a friend's old matches stay theirs."""
    return derived_id(key, name[:_UNCUT].rstrip().casefold())


def _ids_for(key: PlayerKey, name: str) -> Iterator[PersonId]:
    yield _id_from(key, name)
    yield _id_from(key, _SUFFIX.sub("", name, count=1))
