import codecs
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from p2p_arena.store.names.reading import NamesError, read_names, read_names_bytes, read_names_file

NAMES = ["Ada Lovelace", "José Núñez", "Zoë O’Brien"]
SCRIPTS = ["李小龍", "Иван Петров", "محمد علي", "Nguyễn Văn An"]


def each(pattern, between="\n"):
    return between.join(pattern.format(name, n + 1, "abc"[n]) for n, name in enumerate(NAMES))


def only(reading):
    assert not reading.doubt
    return reading.choices[0]


@pytest.mark.parametrize(
    "text",
    [
        *(each("{0}", between) for between in ["\n", "\r\n", "\r", "\n\n", "\u2028", "\n \t\n"]),
        *(each("{0}", between) for between in [",", ", ", ";", " ; ", "\t", ",\n", ";\r\n"]),
        *map(each, ["  {0}\xa0 ", "\t{0}", '"{0}"', "'{0}'", "“{0}”", "{0},,", "\u200b{0}"]),
        *map(each, ["- {0}", "* {0}", "•{0}", "•\t{0}", "-{0}", "- [ ] {0}", '- "{0}"']),
        *map(each, ["{1}. {0}", "{1}.{0}", "{1}) {0}", "({1}) {0}", "#{1} {0}", "{1} - {0}"]),
        *map(each, ["{1} {0}", "{1}.\t{0}", "{2}) {0}", "{1};{0}", "{0},{1},{2}@example.org"]),
        each('"{0}"', ", "),
        each("{1}. {0}", ", "),
        "Ada Lovelace, José Núñez; Zoë O’Brien",
        "Ada Lovelace, José Núñez, and Zoë O’Brien",
        "Ada  Lovelace\nJose\u0301 Nu\u0301n\u0303ez\nZoë O’Brien\x1a",
        "Name\n" + each("{0}"),
        '"' + each("{0}") + '"\n',
        "Names\n-----\n" + each("{0}"),
        "Who is coming:\n" + each("{0}"),
        "# Friday\n" + each("{0}"),
        "```csv\n" + each("\x1b[32m{0}\x1b[0m") + "\n```",
        "Raffle, spring term\n\nName\n" + each("{0}"),
        "Participants\nName\n" + each("{0}"),
        "Team,Full name,Score\n" + each("Red,{0},{1}") + "\nTotal,,6",
        "Office raffle,,\n,,\nID,Player,City\n" + each("{1},{0},Oslo"),
        "sep=;\nNr;Name;Punkte\n" + each("{1};{0};1,5"),
        "Osallistuja;Pisteet\n" + each("{0};{1}"),
        "Name\tNote\n" + each('{0}\t"one, two\nthree"'),
        "| Name | Team |\n|---|---|\n" + each("| {0} | Red |"),
        "First name,Last name\n" + each("{0}").replace(" ", ","),
        "Vorname;Name\n" + each("{0}").replace(" ", ";"),
    ],
)
def test_list_reads_the_same_however_it_is_written(text):
    assert only(read_names(text)).names == NAMES


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
)
def test_list_reads_the_same_in_any_unicode_encoding(encoding, tmp_path):
    (tmp_path / "list").write_bytes("\r\n".join(NAMES + SCRIPTS).encode(encoding))
    choice = only(read_names_file(tmp_path / "list"))
    assert (choice.names, choice.notes) == (NAMES + SCRIPTS, [])


def test_windows_1252_is_read_with_a_note_even_beside_lines_of_utf_8():
    data = each("{0}").encode("cp1252") + "\nŁukasz".encode()
    choice = only(read_names_bytes(data))
    assert choice.names == [*NAMES, "Łukasz"] and "Windows-1252" in choice.notes[0]


@pytest.mark.parametrize(
    "names",
    [
        ["50 Cent", "2Pac", "A. Smith", "B. Jones"],
        ["101", "102", "7"],
        ['"Weird Al" Yankovic', "'t Hooft", 'Dwayne "Rock" Johnson'],
        ["Ada", "Guest", "Total", "Ada"],
        ["Player 1", "Player 2"],
    ],
)
def test_what_only_looks_like_a_marker_or_a_heading_stays(names):
    assert only(read_names("\n".join(names))).names == names


@pytest.mark.parametrize(
    "text",
    [
        '"Hopper, Grace"\n"King, Ada"',
        "Hopper, Grace; King, Ada",
        'Name,Age\n"Hopper, Grace",1\n"King, Ada",2',
    ],
)
def test_comma_inside_a_name_stays_where_the_text_shows_that_it_is_one(text):
    assert only(read_names(text)).names == ["Hopper, Grace", "King, Ada"]


def test_notes_tell_of_everything_that_was_left_out():
    choice = only(read_names("Spring raffle\nName,Team\nAda,Red\n,Blue\nAlan,Red"))
    assert choice.names == ["Ada", "Alan"]
    notes = " ".join(choice.notes)
    assert "“Spring raffle”" in notes and "line 4" in notes and "Read from Name" in notes


def test_rows_with_no_heading_are_ambiguous_and_offer_every_reading():
    reading = read_names("Hopper, Grace\nKing, Ada")
    assert "Line 1" in reading.doubt
    assert {choice.key: choice.names for choice in reading.choices} == {
        "all": ["Hopper", "Grace", "King", "Ada"],
        "lines": ["Hopper, Grace", "King, Ada"],
        "1": ["Hopper", "King"],
        "2": ["Grace", "Ada"],
        "1+2": ["Hopper Grace", "King Ada"],
    }


def test_two_columns_of_people_are_ambiguous_and_can_be_picked_by_title():
    reading = read_names("Player,Guest\nAda,Alan\nGrace,Edsger")
    assert "“Player”, “Guest”" in reading.doubt
    assert reading.choice("guest").names == ["Alan", "Edsger"]


def test_table_with_no_column_of_names_is_not_guessed_at():
    assert read_names("Name,Team,Score\n,Red,1\n,Blue,2").doubt


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "no names"),
        (b"Name,Team,Score\n", "only a heading"),
        (b"PK\x03\x04....", "workbook"),
        (b"Ada\nAl\0an\nGrace\n", "not text"),
        (codecs.BOM_UTF16_LE + b"A\0d\0a", "cut short"),
        ("Иван\nЮлия".encode("cp1251"), "not in UTF-8"),
        (b"Ada\n" + b"x" * 81, "81 characters"),
        (b"".join(b"Guest %d\n" % n for n in range(201)), "201 names"),
        (b"Ada\n" * 300_000, "1 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_file_that_cannot_be_a_list_is_refused_with_its_cause(data, cause, tmp_path):
    (tmp_path / "list").write_bytes(data)
    with pytest.raises(NamesError, match=cause):
        only(read_names_file(tmp_path / "list")).entrants()


@given(st.binary() | st.text('ab1,;\t"\n .-•:#é').map(str.encode))
def test_any_bytes_give_plain_names_or_a_clear_refusal(data):
    with suppress(NamesError):
        for choice in read_names_bytes(data).choices:
            assert all(name and name == " ".join(name.split()) for name in choice.names)
