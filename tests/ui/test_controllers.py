"""A kind of controller that the game has never heard of works with every party screen."""

import pytest

from p2p_arena.games.tanks.view import TanksKey
from p2p_arena.party.cup.requests import CastVote
from p2p_arena.party.lobby.types import Plan
from p2p_arena.party.match.requests import React, SetPaused
from p2p_arena.party.roster.requests import Arrive, Depart
from p2p_arena.peer.api.commands import Hold
from p2p_arena.ui.controllers.controller import Action, Controller
from p2p_arena.ui.events import ControllerButton, KeyDown
from tools.harness.posing import PosedMatch, posed_party, posed_with, wait

AS_ON_A_PAD = {"LEFT": "heel", "RIGHT": "toe", "A": "stamp"}


class Pedals(Controller):
    id = name = "Pedals"
    works_menus = False

    @property
    def buttons(self):
        return {
            Action.JOIN: ("stamp",),
            Action.CONFIRM: ("stamp",),
            Action.LEFT: ("heel",),
            Action.RIGHT: ("toe",),
            Action.REACT_2: ("toe",),
            Action.LEAVE: ("kick",),
            Action.PAUSE: ("kick",),
        }

    def key_for(self, button):
        return super().key_for(AS_ON_A_PAD.get(button, button))


@pytest.fixture
def ada(players):
    ada = players("Ada")
    ada.shell.controllers.plug_in(Pedals())
    return ada


def tap(ada, *buttons):
    ada.send(*(ControllerButton("Pedals", b, down) for b in buttons for down in (True, False)))


def person_at(match, slot):
    return match.party.roster.members[0].people[slot].id


def sent(match, kind):
    return [command for command in match.runner.commands if isinstance(command, kind)]


def joined(ada, game):
    """The pedals join beside the keyboard's player, and the host agrees."""
    match = PosedMatch(ada.shell, posed_party(game, ["Ada"]))
    match.runner.pose(party=posed_party(game, ["Ada"]), frame=None)
    wait(ada.shell, 0.1)
    tap(ada, "stamp")
    (asked,) = sent(match, Arrive)
    assert asked.person.slot == 1
    match.party = posed_with(posed_party(game, ["Ada"], people=2), plan=Plan(last_tick=60))
    match.runner.pose(party=match.party)
    wait(ada.shell, 1.1)
    return match


def test_it_joins_drives_its_own_tank_and_pauses(ada):
    match = joined(ada, "tanks")
    match.begin()
    wait(ada.shell, 0.1)
    ada.send(ControllerButton("Pedals", "stamp"), ControllerButton("Pedals", "heel"), KeyDown("UP"))
    words = {hold.slot: hold.word for hold in sent(match, Hold)}
    assert words == {0: TanksKey.FORWARD, 1: TanksKey.FIRE | TanksKey.LEFT}
    tap(ada, "kick")
    assert sent(match, SetPaused) == [SetPaused(True)]


def test_it_votes_for_its_own_slot(ada):
    match = joined(ada, "cup")
    match.begin()
    wait(ada.shell, 0.1)
    match.finish()
    wait(ada.shell, 1.3)
    tap(ada, "toe", "toe", "heel", "stamp")
    assert sent(match, CastVote) == [CastVote(person_at(match, 1), match.party.cup.offer[1])]


def test_it_leaves_and_never_works_the_menus(ada):
    match = joined(ada, "tanks")
    tap(ada, "kick")
    assert sent(match, Depart) == [Depart(person_at(match, 1))]
    ada.shell.go_home()
    tap(ada, "A")
    assert ada.top.title == "Main menu"


def test_it_reacts_to_a_match_that_it_only_watches(ada):
    match = PosedMatch(ada.shell, posed_party("pong", ["Sam", "Kim", "Ada"]), me=2)
    wait(ada.shell, 0.1)
    tap(ada, "toe")
    assert sent(match, React) == [React(1)]
