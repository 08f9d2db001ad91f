"""The lobby's players: joining at one computer, and picking a name, a colour and an emblem."""

from dataclasses import astuple

import pytest
from msgspec.structs import replace

from p2p_arena.games.tanks.view import TanksKey
from p2p_arena.party.lobby.requests import Configure
from p2p_arena.party.lobby.seating import players_of
from p2p_arena.party.roster.requests import SetReady
from p2p_arena.party.roster.types import Build
from p2p_arena.ui.drawing.canvas import Canvas
from p2p_arena.ui.drawing.offscreen import render
from p2p_arena.ui.events import KeyDown, Pointer
from tests.rigs.pads import PluggedPad, spelling
from tools.harness.posing import posed_party, posed_with, visit


@pytest.fixture
def ada(players):
    return players("Ada")


def party_of(player):
    return player.shell.screen._client.party


def people(player):
    return [(p.name, p.colour, p.emblem) for p in players_of(party_of(player)) if p.owner]


def local_lobby(player, game="tanks"):
    player.click("single")
    player.click(game)
    player.reach("Lobby")


def test_a_cup_is_hosted_and_started_in_three_presses_from_the_main_menu(ada):
    ada.press("DOWN", "ENTER")
    ada.reach("Lobby")
    ada.press("ENTER")
    ada.reach("Match")
    assert party_of(ada).cup.length == 5


def test_enter_stays_with_a_player_who_only_nudged_the_mouse_on_the_way_in(ada):
    ada.send(Pointer("move", 5, 5))
    runner = visit(ada.shell, posed_party("pong", ["Sam", "Ada"]), 1)
    ada.reach("Lobby")
    ada.press("ENTER")
    assert isinstance(runner.commands[-1], SetReady)


def test_local_game_never_says_that_it_looks_for_a_lobby(ada):
    titles = set()
    ada.click("single")
    ada.click("pong")
    titles.add(ada.shell.screen.title)
    ada.until(lambda: titles.add(ada.shell.screen.title) or "start" in ada.controls)
    assert titles <= {"Starting", "Lobby"}


def test_four_join_on_fire_buttons_and_each_drives_with_the_device_that_they_joined_on(
    ada, monkeypatch
):
    pads = [PluggedPad(ada.shell.gamepads) for _ in range(3)]
    local_lobby(ada)
    pads[1].press("a")
    ada.press("ENTER")
    pads[0].press("a", "a")
    ada.until(lambda: len(people(ada)) == 4)
    assert ada.top.title == "Lobby" and "add" not in ada.controls
    assert len({name for name, *_ in people(ada)}) == len({c for _, c, _ in people(ada)}) == 4
    ada.click("start")
    ada.reach("Match")
    words = {}
    monkeypatch.setattr(
        ada.shell.screen._client, "post", lambda hold: words.update([astuple(hold)])
    )
    ada.send(KeyDown("W"), KeyDown("LEFT"))
    pads[1].hold("a")
    pads[0].hold("dpdown")
    pads[2].hold("dpright")
    assert words == {
        0: TanksKey.FORWARD | TanksKey.RIGHT,
        1: TanksKey.FIRE,
        2: TanksKey.LEFT,
        3: TanksKey.BACK,
    }
    monkeypatch.undo()


def test_player_who_came_by_gamepad_keeps_it_and_another_leaves_with_b(ada):
    own, other = (PluggedPad(ada.shell.gamepads) for _ in range(2))
    own.press("a", "a")
    ada.reach("Lobby")
    other.press("a")
    ada.until(lambda: len(people(ada)) == 2)
    other.press("b")
    ada.until(lambda: len(people(ada)) == 1)
    joined_at = ada.shell.now
    ada.until(lambda: ada.shell.now > joined_at + 1)
    own.press("a")
    ada.reach("Match")


def test_name_colour_and_emblem_are_picked_remembered_and_worn_in_the_match(ada, players):
    local_lobby(ada)
    ada.click("add")
    ada.until(lambda: "player 1" in ada.controls)
    ada.click("player 1")
    assert not ada.controls["colour 0"].enabled and ada.controls["colour 2"].enabled
    ada.click("rename")
    ada.type("Zoë")
    for name in ("accept", "colour 12", "emblem 7", "done"):
        ada.click(name)
    ada.until(lambda: people(ada) == [("Ada", 0, 0), ("Zoë", 12, 7)])
    ada.click("start")
    ada.reach("Match")
    assert ada.top.stage.colour_of(1) == ada.shell.theme.player(12)
    ada.shell.close()
    ada.shell.options.profile.close()
    again = players("Ada")
    again.click("shared")
    again.click("pong")
    again.until(lambda: "start" in again.controls)
    assert people(again) == [("Ada", 0, 0), ("Zoë", 12, 7)]


def test_gamepad_types_a_name_and_a_lobby_id(ada):
    pad = PluggedPad(ada.shell.gamepads)
    ada.click("Change name")
    pad.press("a", *spelling("bob"), "x", "y", "a", "start")
    assert (ada.shell.options.name, ada.shell.onscreen) == ("Bo B", None)
    ada.click("join")
    pad.press("a", *spelling("k7m-2qx"), "b")
    assert ada.controls["id"].draft.text == "K7M-2QX" and ada.top.title == "Join"


def test_game_comes_back_with_its_settings(ada):
    party = posed_with(posed_party("tanks", ["Ada"]), other_settings={"pong": {"points": 3}})
    runner = visit(ada.shell, party)
    ada.click("game pong")
    assert runner.commands == [Configure("pong", {"points": 3}, 0)]


def test_playlist_is_ticked_on_the_tiles_and_rare_settings_are_folded(ada):
    runner = visit(ada.shell, posed_party("cup", ["Ada", "Sam"]))
    ada.click("playlist tanks-hill")
    ada.click("playlist pong")
    assert runner.commands[-1] == Configure("cup", {"tanks_hill": False, "pong": True}, 0)
    assert "setting on_lag" not in ada.controls
    ada.click("more")
    assert {"setting on_lag", "setting matches"} <= ada.controls.keys()


@pytest.mark.parametrize("way_in", [["a", "a"], ["dpright", "a", "a"]])
def test_gamepad_that_led_to_the_lobby_still_starts_the_match_with_more_players(ada, way_in):
    pad = PluggedPad(ada.shell.gamepads)
    pad.press(*way_in)
    ada.reach("Lobby")
    ada.top.form.focus = "add"
    pad.press("a")
    ada.until(lambda: len(people(ada)) == len(way_in))
    ada.top.form.focus = "start"
    pad.press("a")
    ada.reach("Match")
    assert len(ada.top.stage.own_seats) == len(way_in)


def test_lobby_shows_a_build_that_differs_and_one_that_fails_its_self_test(ada, monkeypatch):
    party, written = posed_party("pong", ["Ada", "Sam", "Kim"]), []
    builds = Build(), Build(sources="other"), Build(passes_selftest=False)
    members = (
        replace(m, build=build) for m, build in zip(party.roster.members, builds, strict=True)
    )
    visit(ada.shell, posed_with(party, members=tuple(members)))
    monkeypatch.setattr(Canvas, "label", lambda _, text, *__, **___: written.append(text) or 0)
    render(ada.shell.draw, (160, 90))
    assert {"Other build", "Queue 1 · Broken build", "The game fails its self-test for Kim"} <= {
        *written
    }
