from p2p_arena.ui.screens.name import GENERALS


def test_a_name_is_remembered_and_an_empty_one_draws_a_general(players):
    ada = players("ada")
    ada.click("Change name")
    ada.type("Ada <b>")
    ada.press("ENTER")
    assert ada.shell.options.name == ada.shell.options.profile.name == "Ada <b>"
    ada.click("Change name")
    ada.press("BACKSPACE", "ENTER")
    assert ada.shell.options.name in GENERALS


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
    host.click("host")
    host.click("pong")
    host.reach("Lobby")
    host.click("copy")
    lobby_id, address = host.until(
        lambda: all(last := host.shell.options.profile.last_lobby) and last
    )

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
    host.click("Kick")
    sam.reach("Out of the party")
