"""The roulette's screen, with a real peer behind it."""

import pytest
from PIL import Image

from p2p_arena.games.lineup import Entrant
from p2p_arena.ui.drawing.canvas import Canvas
from p2p_arena.ui.drawing.offscreen import render
from p2p_arena.ui.events import Dropped, KeyDown
from p2p_arena.ui.screens.party.screen import PartyScreen
from tests.rigs.name_lists import DOUBTS, LISTS, as_csv
from tests.rigs.roulette import entrants


def party_of(player):
    assert isinstance(player.shell.screen, PartyScreen)
    return player.shell.screen._client.party


def listed(player, names):
    player.until(lambda: [e.name for e in party_of(player).raffle.entrants or ()] == names, names)


def open_roulette(player):
    player.click("single")
    player.click("roulette")
    player.reach("Roulette")
    return player


def paste(player, text):
    player.shell.clipboard.text = text
    player.send(KeyDown("V", command=True))


def drop(player, path, data):
    path.write_bytes(data)
    player.send(Dropped((path,)))


@pytest.fixture
def ada(players):
    return open_roulette(players("ada"))


def test_starting_needs_two_names(ada):
    paste(ada, "Grace")
    ada.press("ENTER")
    assert not ada.controls["go"].enabled and "two names" in ada.controls["go"].hint
    ada.type("Alan")
    ada.click("add")
    assert ada.controls["go"].enabled
    listed(ada, ["Grace", "Alan"])


def test_pasted_list_is_added_with_its_duplicates_which_are_pointed_out(ada):
    def beside_the_count():
        return render(ada.shell.draw).crop((1000, 152, 1250, 176)).getcolors()

    paste(ada, "1. Grace\r\n2. Alan\r\n")
    assert len(beside_the_count()) == 1
    paste(ada, "Ada, grace")
    listed(ada, ["Grace", "Alan", "Ada", "grace"])
    assert len(beside_the_count()) > 1


def test_clearing_the_list_asks_first(ada):
    paste(ada, "Grace, Alan")
    ada.click("Clear")
    listed(ada, ["Grace", "Alan"])
    ada.click("Clear")
    listed(ada, [])


def test_ambiguous_file_gets_a_dialog_in_which_a_click_picks_and_joins_columns(ada, tmp_path):
    paste(ada, "Old, Older")
    drop(ada, tmp_path / "list.csv", b"Player,Guest\nAda,Alan\nGrace,Edsger\n")
    assert "“Player”, “Guest”" in ada.top.selection.reading.doubt.why
    ada.click("column 2")
    ada.click("join 1")
    ada.click("Replace the list")
    listed(ada, ["Alan Ada", "Edsger Grace"])


def test_import_shows_what_is_left_out_and_counts_a_column_headed_tickets(ada, monkeypatch):
    drawn, draw = [], Canvas.text
    monkeypatch.setattr(
        Canvas, "text", lambda c, text, *a, **k: drawn.append(text) or draw(c, text, *a, **k)
    )
    paste(ada, "Raffle\nName\tTickets\nAda\t2\nGrace\t0\nAlan\t1\nTotal\t3")
    assert "join 2" not in ada.controls
    render(ada.shell.draw, (320, 180))
    reasons = [text.removeprefix("Left out: ") for text in drawn if text.startswith("Left out: ")]
    assert reasons == ["a title", "the header", "without a ticket", "no person"]
    ada.click("Add them")
    listed(ada, ["Ada", "Ada", "Alan"])
    ada.click("tickets 0", across=0.9)
    listed(ada, ["Ada", "Ada", "Ada", "Alan"])
    ada.click("remove 0")
    listed(ada, ["Alan"])


def test_tickets_are_not_counted_if_the_player_says_so(ada):
    paste(ada, "Name\tTickets\nAda\t2\nGrace\t0\nada\t1")
    assert len(ada.top.selection.reading.entrants) == 3
    ada.click("tickets", across=0.1)
    ada.click("repeats")
    ada.click("Add them")
    listed(ada, ["Ada", "Grace", "ada"])
    paste(ada, "Name\tTickets\nAlan\t1.5\nKim\t2")
    assert not ada.controls["Replace the list"].enabled
    ada.click("tickets")
    ada.click("Replace the list")
    listed(ada, ["Alan", "Kim"])


def step_to(player, option, value):
    for _ in player.controls[option].choices:
        if player.controls[option].value != value:
            render(player.shell.draw, (160, 90))
            player.click(option, across=0.9)
    assert player.controls[option].value == value


def test_import_changes_the_encoding(ada, tmp_path):
    drop(ada, tmp_path / "list.txt", "Jānis Bērziņš\nLīga".encode("cp1257"))
    step_to(ada, "encoding", "cp1257")
    ada.click("Add them")
    listed(ada, ["Jānis Bērziņš", "Līga"])


def test_columns_are_chosen_again_once_their_headings_can_be_read(ada, tmp_path):
    text = "\n".join(["Родитель;Ученик;Балл", "Яна;Иван;1", "Лев;Юлия;2"])
    drop(ada, tmp_path / "list.csv", text.encode("cp1251"))
    ada.top.selection.set("encoding", "cp1252")
    ada.click("column 1")
    ada.top.selection.set("encoding", "cp1251")
    ada.click("Add them")
    listed(ada, ["Иван", "Юлия"])


def test_every_kind_of_list_gives_the_window_what_it_gives_the_command_line(ada, tmp_path):
    paste(ada, "Old\nOlder")
    for names, text in LISTS.values():
        drop(ada, tmp_path / "list.csv", as_csv(text))
        ada.click("Replace the list")
        listed(ada, names)


def test_doubt_holds_the_list_back_until_its_option_is_chosen(ada, tmp_path):
    paste(ada, "Old\nOlder")
    for option, answer, names, text in DOUBTS.values():
        drop(ada, tmp_path / "list.csv", as_csv(text))
        assert not ada.controls["Replace the list"].enabled
        if option == "column":
            ada.click(f"column {answer}")
        else:
            step_to(ada, option, answer)
        ada.click("Replace the list")
        listed(ada, names)


def start(player):
    player.click("go")
    player.until(lambda: "word" in player.controls)
    player.press("ENTER")
    player.reach("Raffle")


def test_raffle_waits_for_the_rooms_word_once_asked_and_else_goes_on_by_itself(ada):
    def time_passes():
        ada.shell.update(ada.shell.now + 60)

    paste(ada, "Grace, Alan")
    ada.click("go")
    ada.until(lambda: "word" in ada.controls)
    ada.click("wait")
    time_passes()
    ada.type("plum")
    ada.press("ENTER")
    ada.reach("Raffle")
    assert party_of(ada).match.proof.word == "plum"
    ada.click("reset")
    ada.until(lambda: ada.top.title == "Roulette" and ada.controls["go"].enabled)
    ada.click("go")
    ada.until(lambda: "word" in ada.controls)
    time_passes()
    ada.reach("Raffle")
    assert (party_of(ada).match.proof.number, party_of(ada).match.proof.word) == (2, "")


def test_more_winners_than_names_cannot_start(ada):
    paste(ada, "Grace, Alan, grace")
    ada.click("Settings")
    for enabled in (True, False):
        ada.click("winners", across=0.9)
        assert ada.controls["go"].enabled == enabled


def test_chooser_walks_folders_and_says_when_a_path_is_wrong(ada, tmp_path):
    (tmp_path / "lists").mkdir()
    (tmp_path / "lists" / "class.txt").write_text("Name\nAda\nGrace\n")
    ada.click("Load file")
    for path in (tmp_path / "nowhere", tmp_path):
        ada.send(KeyDown("A", command=True))
        ada.type(str(path))
        ada.press("ENTER")
        assert ("no file" in ada.top.problem) == (path != tmp_path)
    ada.click("entry lists")
    ada.click("entry class.txt")
    assert "Left out as the header: “Name”." in ada.top.selection.reading.notes
    ada.click("Add them")
    listed(ada, ["Ada", "Grace"])


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("cut.png", b"\x89PNG\r\n\x1a\n\0\0", "cut short"),
        ("text.png", b"Ada\nGrace", "not a PNG"),
        ("book.xlsx", b"PK\x03\x04", "workbook"),
        ("long.txt", b"Ada\n" * 10_001, "limit is 10,000"),
    ],
    ids=["cut", "mislabelled", "workbook", "long"],
)
def test_bad_file_is_explained_and_the_logo_and_names_stay(ada, tmp_path, name, data, cause):
    Image.new("RGB", (8, 4), "red").save(tmp_path / "good.png")
    ada.send(Dropped((tmp_path / "good.png",)))
    paste(ada, "Grace\nAlan")
    listed(ada, ["Grace", "Alan"])
    before = party_of(ada)
    drop(ada, tmp_path / name, data)
    assert cause in ada.top.message
    ada.click("OK")
    start(ada)
    lineup = party_of(ada).match.lineup
    assert before.raffle.picture and (lineup.picture, lineup.entrants) == (
        before.raffle.picture,
        before.raffle.entrants,
    )


def test_full_list_and_overlong_name_are_refused_and_stay_in_the_field(ada):
    ada.type("x" * 81)
    ada.press("ENTER")
    assert (
        "at most 80" in ada.shell.toasts.shown[-1][0] and len(ada.controls["name"].draft.text) == 81
    )
    paste(ada, "\n".join(entrant.name for entrant in entrants(10_000)))
    paste(ada, "One\nMore")
    assert "10,002 entries" in ada.top.message


def test_list_with_its_own_health_survives_reset_and_a_restart(ada):
    paste(ada, "Grace\nAlan")
    ada.click("health 1", across=0.9)
    start(ada)
    assert party_of(ada).match.config["health"] == [3, 4]
    ada.click("Settings")
    assert not any(ada.controls[name].enabled for name in ("logo", "health", "variance"))
    ada.click("reset")
    ada.reach("Roulette")
    ada.shell.go_home()
    open_roulette(ada)
    ada.until(lambda: party_of(ada).raffle.entrants == (Entrant("Grace"), Entrant("Alan", 4)))


@pytest.mark.slow
def test_ended_raffle_has_a_receipt_and_a_replay_and_going_again_removes_only_the_winner(ada):
    paste(ada, "Ada\nAlan\nada\nGrace\nAlan\nGrace")
    ada.click("Settings")
    for _ in range(2):
        ada.click("health", across=0.1)
    start(ada)
    ada.reach("Winner")
    first = party_of(ada)
    ada.click("receipt")
    assert ("Won by", *first.result.winners) in ada.top.facts and not ada.top.flaw
    ada.click("close")
    ada.click("watch")
    ada.reach("Replay")
    assert "receipt" in ada.controls
    ada.press("ESCAPE")
    ada.click("again")
    ada.reach("Raffle")
    before, after = first.match.lineup, party_of(ada).match.lineup
    (winner,) = first.result.winners
    kept = zip(before.names, before.colours, strict=True)
    kept = [(name, colour) for name, colour in kept if name.lower() != winner.lower()]
    assert list(zip(after.names, after.colours, strict=True)) == kept and len(kept) == 4


def test_guest_sees_the_hosts_raffle_of_the_roster_and_has_no_controls(players):
    host, guest = players("Ada"), players("Grace")
    host.click("host")
    host.reach("Lobby")
    host.click("game roulette")
    guest.click("join")
    guest.type(host.shell.screen._client.snapshot.lobby_id)
    guest.press("ENTER")
    guest.reach("Lobby")
    host.click("start")
    host.until(lambda: "go" in host.controls and host.controls["go"].enabled)
    host.click("go")
    guest.reach("Raffle")
    assert party_of(guest).match.names == ["Ada", "Grace"]
    assert not {"go", "reset"} & guest.controls.keys()
    host.reach("Raffle")
    host.click("reset")
    guest.reach("Roulette")
    assert not guest.controls["name"].enabled
    guest.until(lambda: not party_of(guest).live_match)
    guest.press("ESCAPE")
    guest.reach("Lobby")
