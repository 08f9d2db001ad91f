import socket
from threading import Event

import pytest

from p2p_arena import faults
from p2p_arena.ui.drawing.canvas import Canvas
from p2p_arena.ui.drawing.offscreen import render
from p2p_arena.ui.events import KeyDown
from p2p_arena.ui.parts.catalogue import playable_games, tagline_of
from p2p_arena.ui.parts.page import BODY
from p2p_arena.ui.screens import picker
from p2p_arena.ui.screens.name import GENERALS
from tools.harness.processes import PATIENCE


def open_lobby(host):
    host.click("host")
    host.reach("Lobby")
    return host.until(lambda: all(last := host.shell.options.profile.last_lobby) and last)


def test_a_name_is_remembered_and_an_empty_one_gets_a_general(players):
    ada = players("ada")
    ada.click("Change name")
    ada.type("Ada <b>")
    ada.press("ENTER")
    assert ada.shell.options.name == ada.shell.options.profile.name == "Ada <b>"
    ada.click("Change name")
    ada.press("BACKSPACE", "ENTER")
    ada.click("Rename Ada <b>")
    assert ada.shell.options.name in GENERALS


@pytest.mark.parametrize("count", [5, 6, 9])
def test_picker_shows_each_tile_whole_however_many_games_there_are(players, monkeypatch, count):
    games = (playable_games() * 2)[:count]
    monkeypatch.setattr(picker, "playable_games", lambda: games)
    written = []
    monkeypatch.setattr(Canvas, "text", lambda _, text, *__, **___: written.append(text) or 0)
    ada = players("ada")
    ada.click("single")
    render(ada.shell.draw, (1280, 720))
    tiles = [control.rect for control in ada.top.controls()[:count]]
    assert all(BODY.y <= tile.y and tile.bottom <= BODY.bottom for tile in tiles)
    for game in games:
        assert tagline_of(game) in " ".join(written)


@pytest.mark.plants_a_fault
def test_a_fault_on_a_background_thread_is_shown_with_its_log(players, home):
    ada = players("ada")
    with faults.watching_threads():
        ada.shell.close_later(lambda: 1 / 0)
        ada.shell.finish_closing()
    ada.press("TAB")
    (log,) = (home / "logs").iterdir()
    assert str(log) in ada.shell.toasts.shown[-1][0]


def test_the_mouse_alone_starts_a_match_with_changed_settings(players):
    ada = players("ada")
    ada.click("single")
    ada.click("pong")
    ada.reach("Lobby")
    for _ in range(3):
        ada.click("setting points", across=0.1)
    ada.click("start")
    ada.reach("Match")
    assert ada.top.stage.scene.sealed.points_to_win == 10


def test_text_that_is_no_lobby_id_says_what_one_looks_like(players):
    sam = players("sam")
    sam.click("join")
    sam.type("hello!")
    sam.press("ENTER")
    assert "K7M-2QX" in sam.top.problem


def test_a_guest_finds_the_lobby_corrects_its_id_rejoins_and_is_kicked(players):
    host, sam = players("The only host"), players("sam")
    lobby_id, address = open_lobby(host)
    host.click("copy")

    sam.click("join")
    sam.until(lambda: address in sam.controls, "the lobby in the list")
    sam.click(address)
    sam.type("000000" if lobby_id != "000-000" else "111111")
    sam.press("ENTER")
    assert "ID" in sam.until(lambda: sam.top.problem)
    sam.shell.clipboard.text = host.shell.clipboard.text
    sam.click("paste")
    sam.click("join")
    sam.reach("Lobby")

    sam.click("back")
    sam.click("Leave")
    kick = f"kick {sam.shell.options.profile.peer}"
    host.until(lambda: kick not in host.controls)
    sam.click("join")
    sam.click("rejoin")
    sam.reach("Lobby")

    host.until(lambda: kick in host.controls)
    host.click(kick)
    host.click("Kick sam")
    sam.reach("Out of the party")


def test_an_open_lobby_is_joined_with_one_click_and_can_be_only_watched(players):
    host, sam = players("ada"), players("sam")
    lobby_id, address = open_lobby(host)
    host.click("open", across=0.95)
    sam.click("join")
    sam.click("local", across=0.1)
    sam.until(lambda: any(lobby.lobby_id == lobby_id for lobby in sam.top.browser.lobbies))
    sam.click(address)
    sam.reach("Lobby")
    assert "ready" not in sam.controls and not sam.controls["open"].enabled


def test_the_join_screen_lives_on_while_a_name_server_is_slow(players, monkeypatch):
    answered = Event()

    def look_up(host):
        assert answered.wait(PATIENCE)
        raise socket.gaierror

    monkeypatch.setattr(socket, "gethostbyname", look_up)
    sam = players("sam")
    sam.click("join")
    sam.type("K7M2QX")
    sam.click("address")
    sam.type("adas-laptop")
    sam.press("ENTER")
    assert sam.controls["join"].label == "Cancel"
    answered.set()
    assert "adas-laptop" in sam.until(lambda: sam.top.problem)


def test_markup_in_a_name_or_a_chat_line_is_drawn_as_it_was_typed(players, monkeypatch):
    ada, drawn, draw_text = players("ada"), [], Canvas.text

    def note(canvas, text, *place, **style):
        drawn.append(text)
        return draw_text(canvas, text, *place, **style)

    def paste(text):
        ada.shell.clipboard.text = text
        ada.send(KeyDown("V", command=True), KeyDown("ENTER"))

    monkeypatch.setattr(Canvas, "text", note)
    ada.click("Change name")
    paste("=<b>\x1b\u202eA/{x}\n")
    ada.click("host")
    ada.reach("Lobby")
    ada.click("chat")
    paste("[red]hi\x07\r\n%s\\n")
    ada.until(lambda: render(ada.shell.draw, (160, 90)) and "[red]hi %s\\n" in drawn)
    assert "=<b>A/{x}" in drawn
