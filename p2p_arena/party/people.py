"""Each person's name, colour and emblem, made unique in the party."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from p2p_arena.party.model import COLOURS, EMBLEMS, Member, Party, People, Person, Player
from p2p_arena.party.text import TextError, clean_name, distinct, with_suffix


def default_people(count: int) -> People:
    return tuple(map(Person, range(count)))


def names_of(members: Sequence[Member]) -> set[str]:
    people = {person.name for member in members for person in member.people}
    return people | {member.name for member in members}


def with_people(party: Party, member: Member, wishes: People) -> Member:
    """The member with those people, and named as the first. It raises `TextError` for a name."""
    if len({wish.slot for wish in wishes}) < len(wishes):
        raise TextError("two players at one computer cannot have the same number")
    others = [other for other in party.members if other.id != member.id]
    names = names_of(others)
    wished = next((wish.name for wish in wishes if wish.slot == 0), "")
    name = distinct(clean_name(wished or member.name), names)
    names.add(name)
    staying = [person for other in others if other.presence != "left" for person in other.people]
    known = [person for other in others for person in other.people]
    people: list[Person] = []
    # Whoever changes nothing goes first, so that another's wish cannot take their colour.
    for wish in sorted(wishes, key=lambda wish: (wish not in member.people, wish.slot)):
        own = wish.name or with_suffix(name, f"P{wish.slot + 1}")
        own = distinct(clean_name(own), names) if wish.slot else name
        names.add(own)
        colour, emblem = free_look(wish, [*staying, *people], known)
        people.append(Person(wish.slot, own, colour, emblem))
    return replace(member, name=name, people=tuple(sorted(people, key=lambda each: each.slot)))


def free_look(
    wish: Person, taken: Sequence[Person | Player], avoided: Iterable[Person] = ()
) -> tuple[int, int]:
    """The wished colour and emblem, or free ones. Past 16 players, only the pair is unique."""
    known = [*taken, *avoided]
    colours, emblems = [each.colour for each in taken], [each.emblem for each in taken]
    colour = min(
        range(COLOURS),
        key=lambda n: (colours.count(n), n != wish.colour, any(e.colour == n for e in known)),
    )
    paired = {each.emblem for each in taken if each.colour == colour}
    emblem = min(
        range(EMBLEMS),
        key=lambda n: (
            n in paired,
            emblems.count(n),
            n != wish.emblem,
            any(each.emblem == n for each in known),
        ),
    )
    return colour, emblem
