"""One person's figures over all the replays on this machine."""

from collections import Counter, defaultdict
from collections.abc import Callable, Container, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cache, partial

from p2p_arena.party.text import distinct
from p2p_arena.sim.core import Tick
from p2p_arena.store.library.listing import Listing, Placed
from p2p_arena.store.people import PeopleFile


@dataclass
class Record:
    """Against one opponent: how often this person finished ahead, level and behind."""

    ahead: int = 0
    level: int = 0
    behind: int = 0

    @property
    def matches(self) -> int:
        return self.ahead + self.level + self.behind


@dataclass
class Figures:
    ticks: Tick = 0
    played: Counter[str] = field(default_factory=Counter)
    """By game and mode."""
    won: Counter[str] = field(default_factory=Counter)
    against: dict[str, Record] = field(default_factory=lambda: defaultdict(Record))

    @property
    def favourite(self) -> str | None:
        return next((game for game, _ in self.played.most_common(1)), None)

    def add(self, listing: Listing, own: Placed, opponents: Mapping[str, Placed]) -> None:
        self.ticks += listing.ticks
        self.played[listing.game] += 1
        self.won[listing.game] += own.won
        for name, other in opponents.items():
            record = self.against[name]
            record.ahead += own.place < other.place
            record.level += own.place == other.place
            record.behind += own.place > other.place


def figures_by_person(
    listings: Iterable[Listing], people: PeopleFile, own_name: str
) -> dict[str, Figures]:
    """By each person's present name, with a suffix where two have the same.

    This computer's first person comes first, and then whoever has played most.
    """
    matches = {listing.match_id: listing for listing in listings if listing.people}.values()
    oldest_first = sorted(matches, key=lambda listing: listing.date)
    known = {*people.names, *(placed.key for listing in matches for placed in listing.people)}
    namesake = cache(partial(people.namesake, first_name=own_name))
    seatings = [
        (listing, _who_played(listing, people, known, namesake)) for listing in oldest_first
    ]
    names = {who: placed.name for _, seats in seatings for who, placed in seats.items()}
    names |= {who: name for who, name in people.names.items() if name and who in names}
    played = Counter(who for _, seats in seatings for who in seats)
    labels = {people.first_id: own_name}
    taken = {own_name.casefold()}
    for who, _ in played.most_common():
        if who not in labels:
            labels[who] = (
                distinct(names[who], taken) if names[who].casefold() in taken else names[who]
            )
            taken.add(labels[who].casefold())
    figures = {label: Figures() for label in labels.values()}
    for listing, seats in seatings:
        for who, placed in seats.items():
            opponents = {labels[key]: p for key, p in seats.items() if p.side != placed.side}
            figures[labels[who]].add(listing, placed, opponents)
    return figures


def _who_played(
    listing: Listing,
    people: PeopleFile,
    known: Container[str],
    namesake: Callable[[str], str | None],
) -> dict[str, Placed]:
    """By each person's ID. A seat from before 0.3.0 that is no known person's counts by name."""
    ids = [
        people.person_in_seat(placed.key, placed.name, listing.date, known)
        for placed in listing.people
    ]
    seats: dict[str, Placed] = {}
    for who, placed in zip(ids, listing.people, strict=True):
        if who is None and (who := namesake(placed.name)) in ids:
            who = None
        seats.setdefault(who or f"name/{placed.name.casefold()}", placed)
    return seats
