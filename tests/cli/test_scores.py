import csv
import locale

from p2p_arena.store.scores import ScoreBook
from tests.rigs.commands import run
from tests.rigs.results import AWKWARD_NAMES, result_with
from tools.harness.processes import events_of


def test_a_headless_match_is_in_the_scores_under_a_name_that_reaches_no_path(home):
    played = run("play", "pong", "--headless", "--ticks", 300, "--name", "../[b]A\x1b[2J/da")
    (score,) = events_of(run("scores", "--json"))
    assert (score["game"], score["name"]) == ("pong", "../[b]A[2J/da")
    assert score["name"] in played.stdout and "\x1b" not in played.stdout
    assert not [path for path in home.parent.rglob("*") if "[" in path.name or path.name == "da"]


def test_names_stay_plain_text_in_the_table_and_in_csv(home):
    names = [*AWKWARD_NAMES, "Zoë\x1b\r\n\u202e!"]
    ScoreBook(home).record(result_with({name: 9 - n for n, name in enumerate(names)}))
    table = run("scores").stdout.splitlines()[1:]
    assert [line.split("  ")[-1] for line in table] == [*AWKWARD_NAMES, "Zoë !"]
    # It is UTF-8 whatever the locale.
    written = run("scores", "--csv").stdout.encode(locale.getpreferredencoding()).decode()
    rows = list(csv.DictReader(written.splitlines()))
    assert [row["name"] for row in rows] == ["'=1+1", "'@SUM(A1)", *AWKWARD_NAMES[2:], "Zoë !"]
    assert rows[0] == {
        "game": "pong",
        "name": "'=1+1",
        "score": "9",
        "date": "2023-11-14T22:13:20Z",
        "mode": "classic",
    }
