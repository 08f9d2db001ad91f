import json
import shutil

from p2p_arena.party.roster.types import Person
from p2p_arena.store.people import PeopleFile
from p2p_arena.store.profile import Profile

PEER = "0123456789ab"
CY = Person("c" * 16, "Cy", 15, 3)


def opened(home, name="Zoë"):
    return PeopleFile(home, PEER, name)


def written(home, text):
    home.mkdir()
    (home / "players.json").write_text(text, encoding="utf-8-sig")
    return opened(home)


def names(file):
    return [person.name for person in file.usual("Zoë")[:3]]


def test_everybody_who_has_played_is_there_after_a_restart(home):
    before = opened(home).usual("Zoë")
    opened(home).keep(CY)
    assert [person.name for person in opened(home).named] == ["Cy", "Zoë"]
    assert opened(home).usual("Zoë") == before and names(opened(home)) == [
        "Zoë",
        "Zoë P2",
        "Zoë P3",
    ]
    opened(home).make_usual(CY, 2)
    assert opened(home).usual("Zoë")[2] == Person(CY.id, "Cy", 15, 3, slot=2)


def test_rename_and_a_name_for_one_run_keep_the_id(home):
    profile = Profile(home)
    first = profile.people.first_id
    profile.remember_name("Ada")
    profile.close()
    people = Profile(home).people
    assert (people.usual("Guest")[0].id, people.names[first]) == (first, "Ada")


def test_person_is_usual_on_one_slot_only(home):
    file = opened(home)
    first, second, *_ = file.usual("Zoë")
    file.make_usual(second, 0)
    assert [each.id for each in opened(home).usual("Zoë")[:2]] == [second.id, first.id]


def test_two_copies_of_the_game_keep_each_others_people_and_choices(home):
    one, other = opened(home), opened(home)
    first = one.usual("Zoë")[0]
    one.keep(CY)
    one.keep(first, colour=4)
    other.keep(first, emblem=9)
    assert opened(home).named == [CY, Person(first.id, "Zoë", 4, 9)]


def test_copied_folder_gives_its_people_new_ids_with_the_peers(home, tmp_path):
    original = Profile(home)
    original.remember_name("Ada")
    original.people.keep(CY)
    copy = Profile(shutil.copytree(home, tmp_path / "copy"))
    copy.keep_spare()
    copy.close()
    people = Profile(tmp_path / "copy").people
    assert [each.name for each in people.named] == ["Cy", "Ada"]
    assert not people.names.keys() & original.people.names.keys()
    old = original.people.first_id
    then, later = (people.person_in_seat(old, "Ada", date, ()) for date in (1_700_000_000, 2**34))
    assert (then, later) == (people.first_id, old)


def test_name_that_was_edited_by_hand_is_made_fit_to_join_with(home):
    people = '[{"slot": 1, "name": " \\u001b%s"}, {"slot": 2, "name": "\\u200b"}]' % ("x" * 30)
    file = written(home, f'{{"version": 1, "people": {people}}}')
    assert names(file) == ["Zoë", "x" * 24, "Zoë P3"]


def test_seat_from_before_the_upgrade_is_of_whoever_had_its_slot_and_name(home):
    file = written(home, '{"version": 1, "people": [{"slot": 1, "name": "%s"}]}' % ("Long" * 6))
    zoe, long, third, *_ = (each.id for each in file.usual("Zoë"))
    file.keep(file.usual("Zoë")[0], name="Another name")
    seats = {
        (0, "Zoë"): zoe,
        (0, "ZOË 12"): zoe,
        (1, "LongLongLongLongLongLo 2"): long,
        (2, "Zoë P3"): third,
        (2, "Zoë 2 P3"): third,
        (0, "Another name"): None,
        (1, "Zoë"): None,
    }
    file = opened(home, "Another name")
    found = {at: file.person_in_seat(f"{PEER}/{at[0]}", at[1], 0, file.names) for at in seats}
    assert found == seats and not file.person_in_seat(f"{'f' * 12}/0", "Zoë", 0, file.names)


def test_damaged_file_is_set_aside_and_its_fault_named(home):
    file = written(home, '{"version": 1, "people": [{"slot": 0, "colour": 99}]}')
    assert "colour" in file.warnings[0] and (home / "players.json.damaged-1").exists()
    assert file.usual("Zoë")[0].colour == 0


def test_file_whose_slots_name_nobody_is_set_aside(home):
    file = written(home, json.dumps({"version": 2, "people": [], "usual": ["a"] * 8}))
    assert "slots" in file.warnings[0] and names(file)[0] == "Zoë"


def test_file_of_a_newer_version_is_left_as_it_is(home):
    file = written(home, '{"version": 3}')
    file.keep(CY)
    assert CY in file.named and "newer version" in file.warnings[0]
    assert "people" not in (home / "players.json").read_text(encoding="utf-8")
