"""A tour of a cup: picking a look, watching, the vote, the last result and the podium."""

from collections.abc import Iterator

from p2p_arena.party.cup.requests import CastVote
from p2p_arena.party.entries import Acted, Outcome
from p2p_arena.party.fold import fold
from p2p_arena.party.lobby.playable import CUP
from p2p_arena.party.lobby.types import Plan
from p2p_arena.party.match.requests import React
from p2p_arena.sim.core import to_ticks
from p2p_arena.ui.events import KeyDown
from p2p_arena.ui.shell import Shell
from tools.harness.posing import PosedMatch, posed_party, posed_with, visit, wait


def cups(shell: Shell, label: str, names: list[str]) -> Iterator[str]:
    party = posed_party(CUP, names)
    party = posed_with(party, settings={"matches": 2}, plan=Plan(last_tick=to_ticks(30)))
    visit(shell, party)
    yield f"cup-{label}-lobby"
    shell.screen.top.form.focus = "player 0"
    shell.handle(KeyDown("ENTER"))
    yield f"cup-{label}-player"
    match = PosedMatch(shell, party)

    def act(number: int, outcome: Outcome) -> None:
        match.party = fold(match.party, Acted(party.roster.members[number].id, 0, outcome))
        match.pose()

    assert match.party.match
    watchers = [m.id for m in party.roster.members if not match.party.match.seats_of(m.id)]
    match.runner.pose(me=watchers[0] if watchers else party.roster.members[0].id)
    wait(shell, 1.4, match.step)
    yield f"cup-{label}-countdown"
    wait(shell, 9, match.step)
    for kind in range(2):
        act(-1 - kind, React(kind))
    wait(shell, 0.5, match.step)
    yield f"cup-{label}-match"
    match.finish()
    wait(shell, 2.4)
    yield f"cup-{label}-result"
    assert match.party.cup
    for number in range(len(names) - 1):
        voter = match.party.roster.members[number].people[0].id
        act(number, CastVote(voter, match.party.cup.offer[number % 2]))
    wait(shell, 3.5)
    yield f"cup-{label}-vote"
    for _ in range(2):
        if match.party.live_cup:
            match.begin()
            wait(shell, 0.1, match.step)
            match.finish()
            wait(shell, 5)
    yield f"cup-{label}-last-result"
    wait(shell, 8)
    yield f"cup-{label}-podium"
