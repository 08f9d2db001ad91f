"""The tour of the roulette: lists, their import, raffles and a receipt."""

from collections.abc import Iterator
from pathlib import Path

from msgspec.structs import replace

from p2p_arena.games.lineup import Entrant
from p2p_arena.party.raffle.seed import hash_of
from p2p_arena.party.raffle.types import Contribution, PastRaffle, Seeding
from p2p_arena.party.state import Party
from p2p_arena.ui.events import Dropped, KeyDown
from p2p_arena.ui.screens.name import GENERALS
from p2p_arena.ui.shell import Shell
from tools.harness.posing import PosedMatch, click, posed_party, posed_with, visit, wait

FIRST = ["Ada", "José", "Priya", "Tom", "Zoë", "Kwame", "Mei", "Olga", "Christopher", "Ida", "Sam"]
LAST = ["Núñez", "Okafor", "Berg", "Lindqvist", "Chen", "Rossi", "Patel", "Dubois", "Kim", "Novak"]

_LISTS = {
    "table": b"Class 7b\n\nStudent first name;Student last name;Parent;Email;Room;Tickets\n"
    b"Points possible;;;;;10\nAda;Lovelace;Anne Byron;anne@example.org;B2;10\n;;Mary Murray;;B2;1\n"
    b"Grace;Hopper;Mary Murray;mary@example.org;B2;1\nAlan;Turing;Ethel Turing;;C1;3\n",
    "doubt": b"Hopper, Grace\nKing, Ada\n",
    "log": b"Name,Email,Join time\nAda King,ada@example.org,9:00\nSam Lee,sl@example.org,9:01\n"
    b"Ada King,ada@example.org,9:20\nSam Lee,lee@example.org,9:21\n",
    "header": b"Ada,absent\nAlan,12\nGrace,15\n",
    "encoding": "Иван Петров\nЮлия\n".encode("cp1251"),
}


def _names(count: int) -> list[str]:
    names = [f"{FIRST[n % 11]} {LAST[n % 10]}" if n >= 3 else FIRST[n] for n in range(count)]
    return [name + f" {n // 110 + 1}" * (n >= 110) for n, name in enumerate(names)]


def _party(game: str, names: list[str], *, peers: int = 1, **settings: int) -> Party:
    party = posed_party(game, list(GENERALS[:peers]), local=peers == 1)
    return posed_with(party, entrants=tuple(map(Entrant, names)), settings={**settings})


def raffles(
    shell: Shell, game: str, counts: tuple[int, ...] = (0, 2, 8, 32, 1000)
) -> Iterator[str]:
    for count in counts:
        party = _party(game, _names(count))
        visit(shell, party)
        yield f"{game}-{count}-rest"
        if count:
            match = PosedMatch(shell, party)
            wait(shell, 1.2, match.step)
            yield f"{game}-{count}-shuffle"
            wait(shell, 4, match.step)
            yield f"{game}-{count}-running"
            match.finish()
            wait(shell, 1)
            yield f"{game}-{count}-winner"
    yield from _raffle(shell, game)
    yield from _imports(shell, game)


def _raffle(shell: Shell, game: str) -> Iterator[str]:
    tickets = [name for n, name in enumerate(_names(6)) for _ in range(1 + n * n % 5)]
    party = _party(game, tickets, peers=3, winners=3, health=1)
    earlier = (
        PastRaffle(1, "finished", 14, (FIRST[0],)),
        PastRaffle(2, "abandoned", 16, missing=(party.roster.members[2].name,)),
        PastRaffle(3, "reset", 16),
    )
    party = posed_with(party, past=earlier)
    runner = visit(shell, party)
    contributions = [
        Contribution(member.id, member.name, hash_of(bytes([n] * 32)), bytes([n] * 32))
        for n, member in enumerate(party.roster.members)
    ]
    seeding = Seeding("0" * 16, 0, party.raffle.entrants or (), "bytes", tuple(contributions))
    pledged = replace(contributions[0], secret=None)
    for name, posed in {
        "seed": replace(seeding, contributions=(pledged, *contributions[1:])),
        "word": replace(seeding, id="1" * 16, stage="word", contributions=(pledged,)),
    }.items():
        runner.pose(party=posed_with(party, seeding=posed))
        wait(shell, 0.1)
        yield f"{game}-{name}"
    runner.pose(party=party)
    wait(shell, 0.1)
    yield f"{game}-tickets"
    match = PosedMatch(shell, posed_with(party, seeding=seeding))
    wait(shell, 26, match.step)
    yield f"{game}-second-bounce"
    match.finish()
    wait(shell, 1)
    yield f"{game}-winners"
    click(shell, "receipt")
    yield f"{game}-receipt"


def _imports(shell: Shell, game: str) -> Iterator[str]:
    visit(shell, _party(game, _names(2)))
    for name, data in _LISTS.items():
        (path := Path(shell.options.profile.folder, f"{name}.csv")).write_bytes(data)
        shell.handle(Dropped((path,)))
        yield f"{game}-import-{name}"
        shell.handle(KeyDown("ESCAPE"))
