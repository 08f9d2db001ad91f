"""A tour of who is playing: Rename, Somebody else, That's me, taking turns and kicks."""

from collections.abc import Iterator

from p2p_arena.party.fold import fold
from p2p_arena.party.lobby.playable import CUP
from p2p_arena.party.lobby.types import Plan
from p2p_arena.party.roster.people import derived_id
from p2p_arena.party.roster.requests import Arrive, Away, KickPerson, Quit
from p2p_arena.party.roster.types import Person
from p2p_arena.party.state import Party
from p2p_arena.ui.events import KeyDown, Typed
from p2p_arena.ui.screens.menu import name_screen
from p2p_arena.ui.shell import Shell
from tools.harness.posing import (
    PosedMatch,
    click,
    posed_after,
    posed_party,
    posed_with,
    visit,
    wait,
)

RIGHT_TO_LEFT = ["שרה לוי", "ليلى حسن", "דוד", "عمر", "נועה", "يوسف", "אבי", "سلمى"]


def _with_waiting(party: Party, names: list[str]) -> Party:
    for name in names:
        party = posed_after(party, 0, Arrive(Person(derived_id(name, "waits"), name)))
    return party


def _enter(shell: Shell, name: str) -> None:
    shell.handle(Typed(name))
    shell.handle(KeyDown("ENTER"))


def people(shell: Shell, label: str, names: list[str]) -> Iterator[str]:
    """It needs eight names. Half of their people have left the party."""
    party, half = posed_party("tanks", names), len(names) // 2
    for number in range(half, len(names)):
        party = posed_after(party, number, Quit())
    party = fold(party, Away(party.roster.members[2].id))
    friend = Person(derived_id(label, "friend"), "Noor")
    shell.options.profile.people.keep(friend)
    visit(shell, party)
    click(shell, "player 0")
    yield f"people-{label}-player"
    click(shell, "rename")
    yield f"people-{label}-rename"
    click(shell, "Somebody else")
    yield f"people-{label}-somebody-else"
    _enter(shell, names[-1].upper())
    yield f"people-{label}-thats-me"
    runner = visit(shell, party)
    click(shell, "turns")
    yield f"people-{label}-take-turns"
    shell.handle(KeyDown("ESCAPE"))
    claimant, absent = (party.roster.members[n].people[0] for n in (1, -1))
    party = posed_after(party, 1, Arrive(absent, replacing=claimant.id))
    runner.pose(
        party=(party := posed_after(party, 1, Arrive(Person(friend.id, friend.name, slot=1))))
    )
    wait(shell, 0.5)
    yield f"people-{label}-claim"
    wait(shell, 8)
    click(shell, f"kick {absent.id}")
    yield f"people-{label}-kick"
    visit(shell, party, 1).pose(party=posed_after(party, 0, KickPerson(friend.id)))
    wait(shell, 0.5)
    yield f"people-{label}-kicked"
    wait(shell, 8)
    visit(shell, posed_after(posed_party("pong", [*names[:2], names[1]]), 1, Quit()), 2)
    yield f"people-{label}-namesake"
    shell.options.profile.remember_name(names[0])
    shell.go(name_screen(shell))
    yield f"people-{label}-name"
    _enter(shell, names[1])
    yield f"people-{label}-whose-name"
    shell.options.profile.remember_name("")


def turns(shell: Shell, label: str, names: list[str], controllers: int) -> Iterator[str]:
    """Everybody is at one computer."""
    for game in ("tanks-frenzy", CUP):
        party = posed_party(game, names[:1], local=game != CUP, people=controllers)
        party = _with_waiting(party, names[controllers:])
        queue = tuple(person.id for person in party.roster.members[0].people[::-1])
        party = posed_with(party, plan=Plan(last_tick=600), queue=queue)
        visit(shell, party)
        yield f"turns-{label}-{game}-lobby"
        match = PosedMatch(shell, party)
        wait(shell, 1.4, match.step)
        yield f"turns-{label}-{game}-countdown"
        match.finish()
        wait(shell, 2.4)
        yield f"turns-{label}-{game}-result"
