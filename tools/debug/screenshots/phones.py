"""A tour of the window while phones play at it."""

from collections.abc import Iterator

from p2p_arena.party.lobby.playable import CUP
from p2p_arena.party.lobby.types import Plan
from p2p_arena.party.roster.people import derived_id
from p2p_arena.party.roster.requests import Arrive, SetPhone, SetReady
from p2p_arena.party.roster.types import Person
from p2p_arena.party.state import Party
from p2p_arena.party.values import PHONE_SLOTS
from p2p_arena.ui.events import KeyDown
from p2p_arena.ui.screens.party.phones import ADVISE_AFTER_SECONDS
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


def with_phones(party: Party, names: list[str]) -> Party:
    for slot, name in zip(PHONE_SLOTS, names, strict=False):
        party = posed_after(party, 0, Arrive(Person(derived_id(name, "phone"), name, slot=slot)))
    return party


def phones(shell: Shell, names: list[str]) -> Iterator[str]:
    """It needs twelve names. The first has the keyboard."""
    visit(shell, posed_party(CUP, names[:1])).serve_phones()
    wait(shell, 0.1)
    yield "phones-lobby-empty"
    shell.update(shell.now + ADVISE_AFTER_SECONDS)
    yield "phones-lobby-advice"
    party = with_phones(posed_party(CUP, names[:1]), names[1:])
    first, second, third, *_ = (each.id for each in party.roster.members[0].on_phones)
    for news in (
        SetReady(True, first),
        SetPhone(second, True, False),
        SetPhone(third, False, True),
    ):
        party = posed_after(party, 0, news)
    visit(shell, party).serve_phones()
    wait(shell, 0.1)
    yield "phones-lobby"
    click(shell, "phones")
    yield "phones-code"
    shell.handle(KeyDown("ESCAPE"))
    click(shell, f"phone {third}")
    yield "phones-manage"
    for game in ("tanks-frenzy", "artillery-arsenal", "artillery", "pong-ring"):
        party = with_phones(posed_party(game, names[:1], people=2), names[1:5])
        match = PosedMatch(shell, posed_with(party, plan=Plan(last_tick=900)))
        match.runner.serve_phones()
        wait(shell, 1.4, match.step)
        yield f"phones-{game}-countdown"
        wait(shell, 6, match.step)
        yield f"phones-{game}-match"
    match.finish()
    wait(shell, 2.4)
    yield "phones-result"
