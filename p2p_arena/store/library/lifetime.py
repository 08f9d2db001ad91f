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


def figures_by_name(listings: Iterable[Listing], own_name: str) -> dict[str, Figures]:
    """That player first, and then whoever has played most.

    A person is a name, whatever its letter case: a laptop's ID passes to whoever borrows it.
    """
    matches = {listing.match_id: listing for listing in listings if listing.people}.values()
    spelling = {own_name.lower(): own_name}

    def name_of(person: Placed) -> str:
        return spelling.setdefault(person.name.lower(), person.name)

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
