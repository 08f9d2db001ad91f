"""The window while phones play at it."""

from contextlib import closing

import pytest

from p2p_arena.games.arsenal.weapons import DEALT
from p2p_arena.games.artillery.orders import Weapon
from p2p_arena.games.tanks.view import TanksKey
from p2p_arena.party.lobby.seating import player_for
from p2p_arena.party.match.requests import React, SeatTaken
from p2p_arena.party.roster.requests import (
    Arrive,
    Depart,
    KickPerson,
    SetLocked,
    SetPhone,
    UndoClaim,
)
from p2p_arena.party.roster.types import Person
from p2p_arena.peer.api.commands import Hold
from p2p_arena.ui.drawing.canvas import Canvas
from p2p_arena.ui.drawing.offscreen import render
from p2p_arena.ui.events import KeyDown
from p2p_arena.ui.games.ring.camera import camera_for
from p2p_arena.ui.screens.party.phones import ADVISE_AFTER_SECONDS
from tools.debug.screenshots.phones import with_phones
from tools.harness.lobby import LobbyRig
from tools.harness.phones import SocketPhone, link_in
from tools.harness.posing import PosedMatch, posed_after, posed_party, posed_with, visit, wait

LINK = "http://127.0.0.1:28800/#K7M-2QX"


@pytest.fixture
def ada(players):
    return players("Ada")


def scanned(player, size=(1280, 720)):
    return link_in(render(player.shell.draw, size, player.shell.theme))


def written(player, monkeypatch):
    texts = []
    with monkeypatch.context() as patch:
        patch.setattr(Canvas, "text", lambda _, text, *__, **___: texts.append(text) or 0)
        patch.setattr(Canvas, "sketch", lambda canvas, draw, *a, **k: draw(canvas, *a, **k))
        render(player.shell.draw, (320, 180))
    return texts


def test_hosts_lobby_shows_a_code_that_works_and_a_guests_does_after_one_press(ada, players):
    ada.click("host")
    ada.reach("Lobby")
    link = ada.until(lambda: scanned(ada))
    bob = players("Bob")
    bob.click("join")
    bob.type(link.partition("#")[2])
    bob.press("ENTER")
    bob.reach("Lobby")
    assert scanned(bob) is None
    bob.click("phones")
    other = bob.until(lambda: scanned(bob))
    with closing(SocketPhone(link)) as zoe, closing(SocketPhone(other)) as sam:
        zoe.join("Zoë")
        sam.join("Sam")
        tiles = [f"phone {each.screen['me']['id']}" for each in (zoe, sam)]
        ada.until(lambda: ada.controls.keys() >= {*tiles})
        ada.click(tiles[1])
        ada.click("Kick Sam")
        ada.until(lambda: sam.screen.get("step") == "kicked")


@pytest.mark.parametrize("size", [(640, 360), (1366, 768), (1920, 1080)])
def test_code_can_be_read_at_any_size_and_in_the_light_scheme(ada, size):
    ada.shell.prefer(colours="light")
    visit(ada.shell, posed_party("pong", ["Ada"])).serve_phones()
    wait(ada.shell, 0.1)
    assert scanned(ada, size) == LINK


def test_locked_lobby_shows_the_code_only_when_it_is_asked_for(ada):
    visit(ada.shell, posed_after(posed_party("pong", ["Ada"]), 0, SetLocked(True))).serve_phones()
    wait(ada.shell, 0.1)
    assert scanned(ada) is None
    ada.click("phones")
    assert scanned(ada) == LINK


@pytest.mark.parametrize("phones", [[], ["Zoë"]])
def test_lobby_says_to_turn_mobile_data_off_if_no_phone_has_come(ada, monkeypatch, phones):
    visit(ada.shell, with_phones(posed_party("pong", ["Ada"]), phones)).serve_phones()
    wait(ada.shell, 0.1)
    assert not any("mobile data" in text for text in written(ada, monkeypatch))
    ada.shell.update(ada.shell.now + ADVISE_AFTER_SECONDS)
    assert any("mobile data" in text for text in written(ada, monkeypatch)) == (not phones)


def test_phones_tile_removes_or_kicks_that_person(ada):
    party = with_phones(posed_party("pong", ["Ada"]), ["Zoë"])
    runner, zoe = visit(ada.shell, party), party.roster.members[0].on_phones[0].id
    wait(ada.shell, 0.1)
    for answer in ("Remove", "Kick Zoë"):
        ada.click(f"phone {zoe}")
        ada.click(answer)
    assert runner.commands == [Depart(zoe), KickPerson(zoe)]


def test_keys_play_only_their_own_seat_and_the_ring_is_not_turned_for_a_room(ada, monkeypatch):
    party = with_phones(posed_party("pong-ring", ["Bob", "Ada"]), ["Zoë", "Sam"])
    match = PosedMatch(ada.shell, party)
    wait(ada.shell, 1, match.step)
    ada.press("A", "RIGHT")
    assert {each.slot for each in match.runner.commands if isinstance(each, Hold)} == {0}
    assert camera_for(ada.top.stage.scene).turn == 0
    assert "YOU" not in written(ada, monkeypatch)


def test_phone_that_sits_down_leaves_held_keys_held_and_a_watcher_at_the_keys_can_react(ada):
    match = PosedMatch(ada.shell, posed_party("tanks", ["Ada"]))
    wait(ada.shell, 0.1, match.step)
    ada.send(KeyDown("W"))
    party = with_phones(match.party, ["Zoë"])
    zoe = player_for(party.roster.members[0].on_phones[0], party.term.host)
    match.party = posed_after(party, 0, SeatTaken(1, zoe))
    wait(ada.shell, 0.1, match.step)
    assert (
        match.runner.commands[-1] == Hold(0, TanksKey.FORWARD) and ada.top.stage.scene.for_the_room
    )

    party = with_phones(posed_party("pong", ["Ada"]), ["Zoë", "Sam"])
    queue = tuple(each.id for each in party.roster.members[0].on_phones)
    match = PosedMatch(ada.shell, posed_with(party, queue=queue))
    wait(ada.shell, 0.1, match.step)
    ada.press("2")
    assert match.runner.commands == [React(1)]


def test_somebody_whose_battery_died_takes_the_keys_by_thats_me_and_it_can_be_undone(ada):
    rig = LobbyRig("Ada")
    rig.ask("Ada", Arrive(zoe := Person("a" * 16, "Zoë", slot=16)))
    rig.ask("Ada", SetPhone(zoe.id, asleep=True, second=False))
    before, runner = rig.party.roster.members[0].people, visit(ada.shell, rig.party)
    runner.pose(me=rig.party.term.host)
    wait(ada.shell, 0.1)
    ada.click("player 0")
    ada.click("other")
    ada.type("zoë")
    ada.press("ENTER", "ENTER")
    rig.ask("Ada", *runner.commands)
    assert [(each.id, each.slot) for each in rig.party.roster.members[0].people] == [(zoe.id, 0)]
    rig.ask("Ada", UndoClaim(zoe.id))
    assert rig.party.roster.members[0].people == before


def test_host_who_plays_by_phone_takes_the_keyboards_player_out(ada):
    party = with_phones(posed_party("pong", ["Ada"]), ["Zoë"])
    runner = visit(ada.shell, party)
    wait(ada.shell, 0.1)
    ada.click("phones")
    ada.click("Nobody plays at this keyboard")
    assert runner.commands == [Depart(party.roster.members[0].at_keys[0].id)]


def test_second_player_at_a_keyboard_sees_their_own_hand(ada, monkeypatch):
    match = PosedMatch(ada.shell, posed_party("artillery-arsenal", ["Ada"], local=True, people=2))
    wait(ada.shell, 3.2, match.step)
    match.exhibition.world.state.tanks[1].hand[3] = 1 + DEALT.index(Weapon.TELEPORT)
    wait(ada.shell, 0.1, match.step)
    texts = written(ada, monkeypatch)
    assert texts.count("Teleport") == 1 and texts.index("Teleport") > texts.index("P2")
