import pytest
from PIL import Image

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


def test_with_no_list_a_headless_draw_says_that_it_uses_a_sample():
    done = run(*PLAY)
    assert "--names FILE" in done.stderr and events_of(done)[-1]["winners"]


def test_bad_logo_is_a_bad_file(table):
    done = run(*PLAY, "--logo", table)
    assert done.returncode == 2 and "not a PNG or a JPEG" in events_of(done)[0]["message"]


@pytest.mark.parametrize(
    "arguments",
    [["pong", "--names=list.txt"], ["roulette", "--bots=2"], ["roulette", "--column=1"]],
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
