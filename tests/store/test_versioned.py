import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from msgspec.structs import replace

from p2p_arena.store import home as home_module
from p2p_arena.store.home import lock_for
from p2p_arena.store.versioned import Migration, Versioned, VersionedFile


class First(Versioned, frozen=True):
    word: str


class Second(Versioned, frozen=True):
    words: str


class Today(Versioned, frozen=True):
    words: tuple[str, ...] = ()


MIGRATIONS = {
    1: Migration(First, lambda old: Second(2, old.word)),
    2: Migration(Second, lambda old: Today(3, tuple(old.words.split()))),
}


@pytest.fixture
def path(tmp_path):
    return tmp_path / "words.json"


def opened(path):
    return VersionedFile(path, Today(3), "list of words", MIGRATIONS)


def add(file, word):
    file.update(lambda stored: replace(stored, words=(*stored.words, word)))


def test_copies_that_save_at_once_lose_no_change(path, monkeypatch):
    monkeypatch.setattr(home_module, "_LOCK_SECONDS", 60)

    def save(copy):
        file = opened(path)
        for number in range(10):
            add(file, f"{copy}{number}")

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(save, "abcd"))
    assert sorted(opened(path).stored.words) == [f"{c}{n}" for c in "abcd" for n in range(10)]


def test_change_that_could_not_be_saved_goes_with_the_next(path, monkeypatch):
    monkeypatch.setattr(home_module, "_LOCK_SECONDS", 0)
    one, other = opened(path), opened(path)
    with lock_for(path):
        add(one, "first")
        add(one, "second")
    (warning,) = one.warnings
    assert "will not be remembered" in warning and one.stored.words == ("first", "second")
    add(other, "theirs")
    add(one, "third")
    assert opened(path).stored.words == ("theirs", "first", "second", "third")


@pytest.mark.parametrize(
    "text", ['{"version": 1, "word": "a b"}', '{"version": 2, "words": "a b"}']
)
def test_earlier_version_is_read_by_its_own_type_and_upgraded_at_the_next_save(path, text):
    path.write_text(text)
    file = opened(path)
    assert (file.stored, file.saved, path.read_text()) == (Today(3, ("a", "b")), False, text)
    add(file, "c")
    assert json.loads(path.read_text()) == {"version": 3, "words": ["a", "b", "c"]}
    assert file.saved and not file.warnings


@pytest.mark.parametrize("text", ['{"version": 0}', '{"version": 1, "words": []}', "{"])
def test_file_that_is_damaged_while_the_game_runs_is_set_aside(path, text):
    file = opened(path)
    add(file, "a")
    path.write_text(text)
    add(file, "b")
    assert path.with_name("words.json.damaged-1").read_text() == text
    assert opened(path).stored.words == ("a", "b") and "damaged" in file.warnings[0]


def test_file_that_a_newer_version_saves_while_the_game_runs_is_left_alone(path):
    file = opened(path)
    path.write_text('{"version": 4}')
    add(file, "a")
    assert path.read_text() == '{"version": 4}' and "newer version" in file.warnings[0]


def test_file_is_read_where_no_lock_can_be_made(path):
    path.write_text('{"version": 3, "words": ["a"]}')
    path.with_name("locks").touch()
    file = opened(path)
    assert (file.stored.words, file.warnings) == (("a",), [])
