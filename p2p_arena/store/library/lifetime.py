"""One person's figures over all the replays on this machine."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

from p2p_arena.sim.core import Tick
from p2p_arena.store.library.listing import Listing, Placed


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


def figures_by_name(listings: Iterable[Listing], own_key: str, own_name: str) -> dict[str, Figures]:
    """This machine's player first, and then whoever has played most.

    A person is a name. A computer's first player goes by their latest, as they may have changed it.
    """
    once = {listing.match_id: listing for listing in listings if listing.people}
    matches = sorted(once.values(), key=lambda listing: listing.date)
    latest = {
        one.key: one.name for each in matches for one in each.people if one.key.endswith("/0")
    }
    latest[own_key] = own_name
    spelling = {own_name.casefold(): own_name}

    def name_of(person: Placed) -> str:
        name = latest.get(person.key, person.name)
        return spelling.setdefault(name.casefold(), name)

    figures: dict[str, Figures] = defaultdict(Figures, {own_name: Figures()})
    for listing in matches:
        people = {name_of(person): person for person in reversed(listing.people)}
        for name, person in people.items():
            own = figures[name]
            own.ticks += listing.ticks
            own.played[listing.game] += 1
            own.won[listing.game] += person.won
            for other_name, other in people.items():
                if other.side != person.side:
                    record = own.against[other_name]
                    record.ahead += person.place < other.place
                    record.level += person.place == other.place
                    record.behind += person.place > other.place
    order = sorted(figures, key=lambda name: (name != own_name, -figures[name].played.total()))
    return {name: figures[name] for name in order}
