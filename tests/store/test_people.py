from p2p_arena.party.model import Person
from p2p_arena.store.people import PeopleFile


def written(home, text):
    home.mkdir()
    (home / "players.json").write_text(text, encoding="utf-8-sig")
    return PeopleFile(home)


def test_what_was_picked_is_there_after_a_restart(home):
    PeopleFile(home).keep(Person(2, "Zoë", 15, 3))
    assert PeopleFile(home).first(3) == (Person(0), Person(1), Person(2, "Zoë", 15, 3))


def test_name_that_was_edited_by_hand_is_made_fit_to_join_with(home):
    people = '[{"slot": 1, "name": " \\u001b%s"}, {"slot": 2, "name": "\\u200b"}]' % ("x" * 30)
    file = written(home, f'{{"version": 1, "people": {people}}}')
    assert [person.name for person in file.first(3)] == ["", "x" * 24, ""]


def test_damaged_file_is_set_aside_and_its_fault_named(home):
    file = written(home, '{"version": 1, "people": [{"slot": 0, "colour": 99}]}')
    assert "colour" in file.warnings[0] and (home / "players.json.damaged-1").exists()
    assert file.person(0) == Person(0)


def test_file_of_a_newer_version_is_left_as_it_is(home):
    file = written(home, '{"version": 2}')
    file.keep(Person(0, "", 4, 4))
    assert file.person(0).colour == 4 and "newer version" in file.warnings[0]
    assert "people" not in (home / "players.json").read_text(encoding="utf-8")
