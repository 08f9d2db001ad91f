import json

import openpyxl
import pytest
from PIL import Image

from p2p_arena.cli.main import run as run_here
from p2p_arena.store.logos import load_logo
from p2p_arena.store.replays import load_replay
from tests.rigs.commands import run
from tests.rigs.name_lists import ADA, BO, LISTS, as_csv, typed
from tests.rigs.workbooks import Hidden, xlsx
from tools.harness.processes import agreed_ending, events_of

PLAY = ["play", "roulette", "--headless", "--json"]


@pytest.fixture
def table(tmp_path):
    (tmp_path / "names.csv").write_text("Player;Guest\nZoë;Alan\nAda;Grace\nZoë;José\n", "utf-16")
    return tmp_path / "names.csv"


def test_ambiguous_file_lists_its_columns_and_one_can_be_picked(table):
    refused = run(*PLAY, "--names", table)
    assert refused.returncode == 2 and "--column 2      Guest: “Alan”" in refused.stderr
    refused = run(*PLAY, "--names", table, "--column", "player")
    assert refused.returncode == 2 and "--repeats once   One entry in all" in refused.stderr
    done = run(*PLAY, "--names", table, "--column", "player", "--repeats", "each")
    started, *_, ended = events_of(done)
    assert started["names"] == ["Zoë", "Ada", "Zoë"] and len(ended["winners"]) == 1
    assert "more than once, with a chance each: Zoë" in done.stderr


def test_tickets_count_unless_turned_off_and_several_different_people_win(tmp_path):
    (path := tmp_path / "raffle.csv").write_text("Name,Tickets\nAda,10\nGrace,1\nAlan,3\n")
    plain = run(*PLAY, "--names", path, "--ticks=1", "--tickets=none")
    assert events_of(plain)[0]["names"] == ["Ada", "Grace", "Alan"]
    done = run(*PLAY, "--names", path, "--set=winners=3")
    started, *_, ended = events_of(done)
    assert started["names"] == [*["Ada"] * 10, "Grace", *["Alan"] * 3]
    assert (
        sorted(ended["winners"]) == ["Ada", "Alan", "Grace"] and "more than once" not in done.stderr
    )


@pytest.mark.parametrize(
    ("data", "options", "status", "says"),
    [
        (
            "Иван\nЮлия".encode("cp1251"),
            [],
            0,
            "read as Windows-1251: check the letters. --encoding",
        ),
        ("Иван\nЮлия".encode("cp1251"), ["--encoding=CP1251"], 0, "started: Иван, Юлия"),
        ("田中、鈴木".encode("cp932"), ["--encoding=utf-8"], 2, "--encoding names another"),
        (b"Ada,absent\nAlan,12\nKim,9", [], 2, "--header no     It is an entry"),
        (b"Ada,absent\nAlan,12\nKim,9", ["--header=No"], 0, "started: Ada, Alan, Kim"),
        (b"Ada\nAlan\nKim\n\nGood luck!", [], 2, "--odd-rows drop   Leave out"),
        (b"Ada\nAlan\nKim\n\nGood luck!", ["--odd-rows=drop"], 0, "no person: “Good luck!”"),
        (b"Ada\nAlan\nKim\n\nGood luck!", ["--odd-rows=keep"], 0, "Kim, Good luck!"),
        (b"Ada\nAlan", ["--header=maybe"], 2, "maybe"),
        (b"Name,Tickets\nAda,\nAlan,2", [], 2, "or 0. --tickets none gives one entry each"),
        (b"Ada\nAlan", ["--encoding=rot13"], 2, "no encoding 'rot13'"),
        (b"Name,Lose\nAda,1\nAlan,2", ["--tickets=Tickets"], 2, "--tickets 2      Lose"),
        (b"Name,Lose\nAda,1\nAlan,2", ["--tickets=Name"], 2, "a column of their own"),
        (b"Ada\nAlan", ["--sheet=1"], 2, "no workbook"),
        (b"Ada\nAlan\nada", ["--set=winners=3"], 2, "from 2 different people"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_list_is_read_as_its_options_say(data, options, status, says, tmp_path, capsys):
    (path := tmp_path / "list").write_bytes(data)
    assert (
        run_here(["play", "roulette", "--headless", "--ticks=1", f"--names={path}", *options])
        == status
    )
    assert says in "".join(capsys.readouterr())


def test_workbook_with_two_classes_names_them_and_one_can_be_picked(tmp_path, capsys):
    book = openpyxl.Workbook()
    for sheet, names in ((book.active, "AB"), (book.create_sheet("7 b"), "CD")):
        for name in ("Name", *names):
            sheet.append([name])
    book.save(path := tmp_path / "classes.xlsx")
    command = ["play", "roulette", "--headless", "--ticks=1", f"--names={path}"]
    assert run_here(command) == 2 and '--sheet "7 b"' in capsys.readouterr().err
    assert run_here([*command, "--sheet=7 B"]) == 0 and "started: C, D" in capsys.readouterr().out


@pytest.mark.parametrize("kind", ["joins and leaves", "numbers of tickets", "namesakes with IDs"])
def test_command_takes_a_list_as_its_shape_says(kind, tmp_path, capsys):
    names, text = LISTS[kind]
    (path := tmp_path / "list.csv").write_bytes(as_csv(text))
    assert run_here([*PLAY, "--ticks=1", f"--names={path}"]) == 0
    assert json.loads(capsys.readouterr().out.splitlines()[0])["names"] == names


@pytest.mark.slow
def test_raffle_from_a_workbook_runs_to_one_receipt_in_two_processes(party, tmp_path):
    rows = [*typed(LISTS["namesakes with tickets"][1]), Hidden(["M1", "Unpaid", 5])]
    (path := tmp_path / "sales.xlsx").write_bytes(
        xlsx({"About": [["Kept by the office"]], "Sales": rows})
    )
    host = party.host(
        "roulette", "--players=2", "--set=health=1", "--set=winners=3", "--names", path
    )
    winners = agreed_ending([host, party.join("Grace")])["winners"]
    assert sorted(winners) == [f"{ADA} (M7)", f"{ADA} (M9)", BO]
    own, other = tmp_path.glob("*/receipts/*.txt")
    receipt = own.read_text("utf-8")
    assert own.read_bytes() == other.read_bytes() and receipt.count("| peer ") == 2
    assert f'| entries 2 for "{ADA} (M7)"' in receipt and "Unpaid" not in receipt
    assert run("replay", "verify", own).returncode == 0


def test_with_no_list_a_headless_raffle_says_that_it_uses_a_sample():
    done = run(*PLAY)
    assert "--names FILE" in done.stderr and events_of(done)[-1]["winners"]


def test_bad_logo_is_a_bad_file(table):
    done = run(*PLAY, "--logo", table)
    assert done.returncode == 2 and "not a PNG or a JPEG" in events_of(done)[0]["message"]


@pytest.mark.parametrize(
    "arguments",
    [
        ["pong", "--names=list.txt"],
        ["roulette", "--bots=2"],
        ["roulette", "--column=1"],
        ["roulette", "--tickets=2"],
        ["roulette", "--repeats=once"],
        ["roulette", "--set=winners=6"],
    ],
)
def test_option_that_would_do_nothing_is_refused(arguments):
    done = run("play", *arguments, "--headless", "--json")
    assert (done.returncode, events_of(done)[0]["code"]) == (2, "usage")


@pytest.mark.slow
def test_three_processes_show_one_winner_and_each_replay_holds_the_raffle_and_its_logo(
    party, tmp_path
):
    logo = tmp_path / "logo.png"
    Image.merge("RGB", [Image.effect_noise((300, 200), 80) for _ in "rgb"]).save(logo)
    peers = [party.host("roulette", "--players=3", "--set=health=1", "--logo", logo)]
    peers += [party.join("Grace"), party.join("Alan")]
    (winner,) = agreed_ending(peers)["winners"]
    for peer in peers:
        assert sorted(peer.wait("started")["names"]) == ["Alan", "Grace", "Host"]
        assert peer.wait("ended")["winners"] == [winner]
        replay = load_replay(tmp_path / peer.wait("ended")["replay"])
        world = replay.opening.copy()
        world.play(replay.tape, replay.tape.ticks)
        assert replay.match.names[replay.game.view(world).winner] == winner
        assert replay.match.lineup.picture == load_logo(logo)
    receipts = [path.read_text() for path in tmp_path.glob("*/receipts/*.txt")]
    assert receipts == receipts[:1] * 3 and receipts[0].count("| peer ") == 3
