import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from p2p_arena.store.scores import ScoreBook, ScoreError
from tests.rigs.results import result_with
from tools.harness.processes import PATIENCE

WRITER = """
import sys
from p2p_arena.store.home import home
from p2p_arena.store.scores import ScoreBook
from tests.rigs.results import result_with

print(flush=True)
input()
for number in range(int(sys.argv[1]), 60, 3):
    ScoreBook(home()).record(result_with({"Ada": number}, number))
"""


@pytest.fixture
def book(home):
    book = ScoreBook(home)
    book.record(result_with({"Ada": 13, "Sam": 7}))
    return book


def listed(book, game="pong"):
    return [(score.name, score.score) for score in book.by_game()[game]]


def alter(book, statement):
    with closing(sqlite3.connect(book.path)) as database, database:
        database.execute(statement)


def test_scores_are_by_game_with_the_best_and_then_the_newest_first_and_no_bots(book):
    book.record(result_with({"Kim": 7, "Bot Bolt": 13}, 1))
    book.record(result_with({"Kim": 2}, 2, "tanks"))
    assert listed(book) == [("Ada", 13), ("Kim", 7), ("Sam", 7)]
    assert listed(book, "tanks") == [("Kim", 2)]


def test_a_result_that_comes_again_replaces_the_first_even_if_it_is_void(book):
    book.record(result_with({"Ada": 12}))
    assert listed(book) == [("Ada", 12)]
    book.record(result_with({}))
    assert listed(book) == []


@pytest.mark.parametrize(
    "damage",
    [
        lambda book: book.path.write_bytes(b"x"),
        lambda book: book.path.write_bytes(b"not a database" * 100),
        lambda book: book.path.write_bytes(book.path.read_bytes()[:5000]),
        lambda book: book.path.write_bytes(book.path.read_bytes()[:4096] + b"\xff" * 8192),
        lambda book: alter(book, "ALTER TABLE scores RENAME TO other"),
        lambda book: alter(book, "PRAGMA user_version = 0"),
    ],
)
def test_a_damaged_database_is_set_aside_whole_and_the_new_score_is_kept(book, home, damage):
    damage(book)
    damaged = book.path.read_bytes()
    book.record(result_with({"Kim": 3}, 1))
    assert (home / "scores.sqlite.damaged-1").read_bytes() == damaged
    assert "damaged-1" in book.warnings[0]
    assert listed(book) == [("Kim", 3)]


def test_a_database_from_a_newer_version_is_left_alone(book):
    alter(book, "PRAGMA user_version = 3")
    newer = book.path.read_bytes()
    with pytest.raises(ScoreError, match="newer version"):
        book.record(result_with({"Kim": 3}, 1))
    assert book.path.read_bytes() == newer


def test_copies_that_write_at_once_lose_no_score_even_from_a_damaged_start(book, home, request):
    book.path.write_bytes(b"not a database" * 100)
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "cwd": request.config.rootpath}
    writers = [subprocess.Popen([sys.executable, "-c", WRITER, str(n)], **pipes) for n in range(3)]
    for writer in writers:
        writer.stdout.readline()
    for writer in writers:
        writer.stdin.write(b"\n")
        writer.stdin.flush()
    for writer in writers:
        writer.communicate(timeout=PATIENCE)
    assert [score for _, score in listed(book)] == list(reversed(range(60)))
    assert len(list(home.glob("*.damaged-*"))) == 1


def test_scores_are_read_where_no_lock_can_be_made(book, home):
    """As in a read-only folder, which would not stop root."""
    shutil.rmtree(home / "locks")
    (home / "locks").touch()
    assert listed(book) == [("Ada", 13), ("Sam", 7)]
    with pytest.raises(ScoreError):
        book.record(result_with({"Sam": 1}, 1))


def test_what_a_stand_in_scored_is_not_the_players(book):
    result = result_with({"Kim": 9}, 1, "tanks")
    book.record(result, {result.finishers[0].key: 6})
    assert listed(book, "tanks") == [("Kim", 3)]
