import os
from datetime import date, datetime, timedelta

import pytest
from msgspec.structs import replace

from p2p_arena.store.library import index, trash
from p2p_arena.store.library.index import Index
from p2p_arena.store.library.lifetime import Record, figures_by_person
from p2p_arena.store.library.listing import Placed, listing_of
from p2p_arena.store.library.marks import Mark, Marks
from p2p_arena.store.library.search import Query
from p2p_arena.store.people import PeopleFile
from tools.harness.recordings import crowded, crowded_replay

TODAY = date(2026, 12, 26)


def listing(**changes):
    return replace(listing_of(crowded_replay("pong")), **changes)


def finds(words):
    played = int(datetime(2026, 12, 25, 20, 3).timestamp())
    match = listing(game="tanks-hill", names=["Zoë Müller", "田中", "Bot 2"], date=played, cup="c")
    return Query(words, TODAY).matches(match, Mark("Grand final", starred=True))


@pytest.mark.parametrize(
    "words",
    [
        *["", "zoe", "MÜLLER, zoë", "田", "bot 2", "tanks", "Tanked!", "hill", "cup", "final"],
        *["2026-12-25", "25.12.2026", "25.12.", "12/25/26", "25/12", "2026-12", "12/2026"],
        *[
            "25 dec",
            "December 25th, 2026",
            "friday",
            "yest",
            "2026-1",
            "yesterday",
            "zoe hill 25 Dec starred",
        ],
    ],
)
def test_search_finds_by_player_game_mode_date_and_name(words):
    assert finds(words)


@pytest.mark.parametrize(
    "words",
    ["ada", "pong", "rounds", "26 dec", "2026-12-24", "2025", "20", "today", "zoe ada", "(["],
)
def test_search_needs_every_word(words):
    assert not finds(words)


NAMES = [
    "Łukasz",
    "Søren",
    "Đorđe",
    "Iş\u0131k",
    "O\u2019Neil",
    "שרה",
    "Иван",
    "田中",
    "天",
    "민준",
]


@pytest.mark.parametrize(
    ("words", "name"),
    [
        *zip(["lukasz", "soren", "dorde", "ISIK", "o'neil"], NAMES, strict=False),
        *((name, name) for name in NAMES),
        ("иВ", "Иван"),
        ("田", "田中"),
    ],
)
def test_search_finds_that_name_and_no_other(words, name):
    query = Query(words, TODAY)
    assert [each for each in NAMES if query.matches(listing(names=[each]), Mark())] == [name]


@pytest.fixture
def replay(home):
    home.mkdir()
    (home / "a.replay").write_bytes(crowded("pong"))
    return home / "a.replay"


def test_index_spares_reading_a_file_until_it_changes(replay, monkeypatch):
    first = Index()
    seen = first.listing(str(replay))
    first.save()
    with monkeypatch.context() as patched:
        patched.setattr(index, "read_listing", None)
        assert Index().listing(str(replay)) == seen
    replay.write_bytes(crowded("tanks"))
    assert Index().listing(str(replay)).game == "tanks"


@pytest.mark.parametrize("data", [b"", b"junk", b"\x81\xa7version\x63"])
def test_index_that_cannot_be_read_is_made_again(replay, home, data):
    (home / "cache").mkdir()
    (home / "cache" / "replays.index").write_bytes(data)
    fresh = Index()
    assert fresh.listing(str(replay)).game == "pong"
    fresh.save()
    assert Index().known(str(replay))


@pytest.mark.linux
def test_file_whose_name_is_not_text_is_listed_and_marked(replay):
    path, seen, marks = (
        str(replay.rename(replay.with_name(os.fsdecode(b"\xff.replay")))),
        Index(),
        Marks(),
    )
    seen.listing(path)
    seen.save()
    marks.change(path, starred=True)
    assert Index().known(path) and Marks().of(path).starred


def test_two_copies_of_the_game_keep_each_others_marks():
    one, other = Marks(), Marks()
    one.change("a.replay", starred=True)
    other.change("a.replay", title="Mine")
    assert Marks().of("a.replay") == Mark("Mine", starred=True)


@pytest.mark.parametrize(("text", "says"), [('{"version": 2}', "newer"), ("{", "damaged")])
def test_marks_that_cannot_be_read_are_not_overwritten(replay, home, text, says):
    (home / "library.json").write_text(text)
    marks = Marks()
    marks.change("a.replay", starred=True)
    assert says in marks.warnings[0] and marks.of("a.replay").starred
    assert text in [path.read_text() for path in home.glob("library.json*")]


def test_deleted_file_waits_a_month_and_never_takes_anothers_place(replay):
    thrown = trash.throw_away(replay, TODAY)
    replay.write_bytes(b"new")
    with pytest.raises(FileExistsError):
        trash.put_back(thrown, replay)
    assert trash.throw_away(replay, TODAY) != thrown
    trash.empty_old(TODAY + timedelta(30))
    assert thrown.read_bytes() == crowded("pong")
    trash.empty_old(TODAY + timedelta(31))
    assert not thrown.parent.exists()


def placed_in(number, game, *people):
    placed = [Placed(key, name, side, place, place == 0) for key, name, side, place in people]
    return listing(match_id=str(number), date=number, game=game, ticks=100, people=placed)


def test_lifetime_follows_people_through_a_rename_and_keeps_two_sams_apart(home):
    people = PeopleFile(home, "0" * 12, "Ada")
    ada, sam, other_sam = people.first_id, "a" * 16, "b" * 16
    matches = [
        placed_in(1, "pong", (ada, "Ada", 0, 0), (sam, "Samuel", 1, 1)),
        placed_in(2, "tanks", (ada, "Lady L", 0, 1), (sam, "Sam", 1, 0), (other_sam, "sam", 2, 2)),
    ]
    figures = figures_by_person(matches[::-1], people, "Countess")
    assert list(figures) == ["Countess", "Sam", "sam 2"]
    assert figures["Countess"].against == {"Sam": Record(1, 0, 1), "sam 2": Record(1, 0, 0)}


def test_friends_matches_from_before_the_upgrade_are_theirs_once_they_have_played_after_it(home):
    people, theirs = PeopleFile(home, "0" * 12, "Ada"), PeopleFile(home / "sam", "1" * 12, "Sam")
    matches = [
        placed_in(1, "pong", (f"{'1' * 12}/0", "Sam 2", 0, 0), (f"{'2' * 12}/0", "Sam", 1, 1)),
        placed_in(2, "pong", (theirs.first_id, "Samantha", 0, 0)),
    ]
    played = {k: v.played.total() for k, v in figures_by_person(matches, people, "Ada").items()}
    assert played == {"Ada": 0, "Samantha": 2, "Sam": 1}


def test_lifetime_counts_each_old_match_once_by_name_and_leaves_teammates_out(home):
    def match(number, game, *people):
        return placed_in(number, game, *((f"{number:012}/0", *each) for each in people))

    duel = match(1, "pong", ("ada", 0, 0), ("Grace", 1, 1))
    teams = match(2, "tanks", ("Ada", 0, 1), ("Grace", 0, 1), ("ALAN", 1, 0))
    free = match(3, "tanks", ("Ada", 0, 1), ("Grace", 1, 1), ("Alan", 2, 2))
    listings = [duel, teams, free, duel, match(4, "pong")]
    figures = figures_by_person(listings, PeopleFile(home, "f" * 12, "Ada"), "Ada")
    own = figures["Ada"]
    assert list(figures) == ["Ada", "Grace", "Alan"]
    assert (own.played, own.won.total(), own.ticks) == ({"pong": 1, "tanks": 2}, 1, 300)
    assert own.favourite == "tanks"
    assert own.against == {"Grace": Record(1, 1, 0), "Alan": Record(1, 0, 1)}
