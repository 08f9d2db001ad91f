import openpyxl
import pytest
from PIL import Image

from p2p_arena.cli.main import run as run_here
from p2p_arena.store.logos import load_logo
from p2p_arena.store.replays import load_replay
from tools.harness.processes import agreed_ending, events_of, run

PLAY = ["play", "roulette", "--headless", "--json"]


@pytest.fixture
def table(tmp_path):
    (tmp_path / "names.csv").write_text("Player;Guest\nZoë;Alan\nAda;Grace\nZoë;José\n", "utf-16")
    return tmp_path / "names.csv"


def test_ambiguous_file_lists_its_columns_and_one_can_be_picked(table):
    refused = run(*PLAY, "--names", table)
    assert refused.returncode == 2 and "--column 2      Guest: “Alan”" in refused.stderr
    done = run(*PLAY, "--names", table, "--column", "player")
    started, *_, ended = events_of(done)
    assert started["names"] == ["Zoë", "Ada", "Zoë"] and len(ended["winners"]) == 1
    assert "more than once, with a chance each: Zoë" in done.stderr


def test_tickets_count_only_when_asked_for_and_several_different_people_win(tmp_path):
    (path := tmp_path / "raffle.csv").write_text("Name,Tickets\nAda,10\nGrace,1\nAlan,3\n")
    plain = run(*PLAY, "--names", path, "--ticks=1")
    assert events_of(plain)[0]["names"] == ["Ada", "Grace", "Alan"]
    assert "“Tickets” was not counted" in plain.stderr and "--tickets 2" in plain.stderr
    done = run(*PLAY, "--names", path, "--tickets=tickets", "--set=winners=3")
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
            "read as Windows-1252: check the letters. --encoding",
        ),
        ("Иван\nЮлия".encode("cp1251"), ["--encoding=CP1251"], 0, "started: Иван, Юлия"),
        ("田中、鈴木".encode("cp932"), [], 2, "--encoding names another"),
        (b"Ada\nAlan", ["--encoding=rot13"], 2, "no encoding 'rot13'"),
        (b"Name,Lose\nAda,1\nAlan,2", ["--tickets=Tickets"], 2, "--tickets 2    Lose"),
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


def test_with_no_list_a_headless_draw_says_that_it_uses_a_sample():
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
        ["roulette", "--set=winners=6"],
    ],
)
def test_option_that_would_do_nothing_is_refused(arguments):
    done = run("play", *arguments, "--headless", "--json")
    assert (done.returncode, events_of(done)[0]["code"]) == (2, "usage")


@pytest.mark.slow
def test_three_processes_show_one_winner_and_each_replay_holds_the_draw_and_its_logo(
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
