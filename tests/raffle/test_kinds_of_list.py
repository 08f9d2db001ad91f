"""Lists as other programs export them, in every form that a spreadsheet saves."""

import pytest

from p2p_arena.games.lineup import MAX_ENTRANT_NAME, Lineup
from tests.rigs.name_lists import (
    ADA,
    BO,
    CY,
    DI,
    DOUBTS,
    LISTS,
    THREE,
    as_csv,
    names_in,
    read,
    typed,
)
from tests.rigs.workbooks import FORMATS


def forms_of(text):
    yield as_csv(text)
    yield as_csv(text, ";", "cp1252", padded=True)
    yield as_csv(text, "\t", "utf-16")
    yield as_csv(text, ",", "utf-8-sig", padded=True).replace(b"\r\n", b"\r\n\r\n")
    for kind in FORMATS:
        yield kind({"Sheet1": typed(text)})


@pytest.mark.parametrize("kind", LISTS)
def test_list_gives_its_people_with_no_option(kind):
    names, text = LISTS[kind]
    for data in forms_of(text):
        assert names_in(read(data)) == names


@pytest.mark.parametrize("kind", DOUBTS)
def test_real_doubt_stops_and_its_option_settles_it(kind):
    option, answer, names, text = DOUBTS[kind]
    for data in forms_of(text):
        doubt = read(data).doubt
        assert doubt and doubt.option == option and answer in doubt.answers
        assert names_in(read(data, **{option: answer})) == names


@pytest.mark.parametrize(
    "text",
    [
        "Roll No.|Passport Name|Major|Year of Enrolment",
        "Class 7b\n\nNo|Name|Mark",
        "Name",
        "No|Name\n1|\n2|\n3|",
        "No|Name|Club\n1||Chess Club\n2||Art Club",
        "Timestamp|What is your name?|Which prize?",
    ],
)
def test_template_that_nobody_filled_in_has_no_names(text):
    for data in forms_of(text):
        reading = read(data)
        assert "no names" in (reading.doubt.why if reading.doubt else str(reading.problem))


@pytest.mark.parametrize("kind", FORMATS)
def test_sheets_only_row_is_a_doubt_in_any_language(kind):
    data = kind({"Sheet1": [["Oppilas", "Luokka"]]})
    assert read(data).doubt.option == "header"
    assert names_in(read(data, header="no")) == ["Oppilas", "Luokka"]


@pytest.mark.parametrize(
    ("kind", "options", "names"),
    [
        ("counts of tickets", {"tickets": "None"}, THREE),
        ("sales with prices and a total", {"tickets": "none"}, THREE),
        (
            "sales with prices and a total",
            {"tickets": "none", "repeats": "each"},
            [ADA, BO, ADA, CY],
        ),
        ("joins and leaves", {"repeats": "each"}, [ADA, BO, BO, BO, CY]),
        ("plain list with a repeat", {"repeats": "once"}, [ADA, BO]),
        ("plain list with a repeat", {"header": "yes"}, [BO, ADA]),
        ("namesakes with IDs", {"repeats": "once"}, [f"{ADA} (101)", f"{ADA} (102)", BO]),
        ("title over one column", {"header": "no"}, ["Spring Fair Raffle 2026", *THREE]),
        ("counts of tickets", {"header": "no"}, ["Name", *THREE]),
    ],
)
def test_option_overrules_the_shape(kind, options, names):
    assert names_in(read(as_csv(LISTS[kind][1]), **options)) == names


@pytest.mark.parametrize(
    "rows",
    [
        ["a1,Sam", "A1,Sam"],
        ["7,Sam", "9,SAM", "8,Sam (7)"],
        ["7,Sam", "9,Sam", ",Sam"],
        [f"{'1' * 50}{n},{'S' * MAX_ENTRANT_NAME}" for n in range(3)],
    ],
)
def test_namesakes_are_different_people_to_the_rules_whatever_their_ids(rows):
    reading = read("\n".join(["Student ID,Name", *rows]))
    assert len(names_in(reading)) == len(Lineup(reading.entrants).tickets) == len(rows)


@pytest.mark.parametrize(
    ("kind", "note"),
    [
        ("joins and leaves", f"Listed more than once, and entered once: {BO}."),
        ("counts of tickets", "Tickets were counted from “Tickets”."),
        ("errors among the names", "Left out as an error: “#N/A, 2”."),
        ("register with a row of counts", "Left out as no person: “Absentees, 1, 0”."),
        (
            "meeting with a summary and a renamed guest",
            f"Counted by their address: Ada's iPad as {ADA}.",
        ),
    ],
)
def test_what_the_shape_decided_is_noted(kind, note):
    for data in forms_of(LISTS[kind][1]):
        assert note in read(data).notes


def test_row_that_may_be_nobody_is_named_with_its_line():
    data = as_csv(DOUBTS["one word with no number"][-1])
    assert read(data).doubt.why.startswith("“Cher”, on line 5, is unlike the other rows")
    assert "Left out as no person: “Cher, 2”." in read(data, odd_rows="drop").notes


@pytest.mark.parametrize("word", ["Naam", "Nimi", "Spieler", "Élève", "Alumno", "Имя", "お名前"])
def test_heading_over_first_names_is_told_only_by_its_word(word):
    assert names_in(read(f"{word}\nAda\nBo\nCy")) == ["Ada", "Bo", "Cy"]


@pytest.mark.parametrize("word", ["Mutter", "Enseignant", "Padre", "Родитель", "Carer"])
def test_column_of_somebody_else_needs_no_word_to_lose_to_the_names(word):
    assert names_in(read(as_csv(f"{word}|Name\nCY|ADA\nDI|BO"))) == [ADA, BO]


def test_dropping_a_remark_keeps_the_name_on_its_line():
    data = as_csv("ADA\nBO|comes late: ask Jo\nCY\nDI")
    assert names_in(read(data, column="all", odd_rows="drop")) == [*THREE, DI]


def test_empty_template_saved_as_csv_is_a_doubt_in_any_language():
    assert read(b"Oppilas;Luokka\r\n;\r\n;\r\n").doubt.option == "header"


@pytest.mark.parametrize(
    ("heading", "one", "other"),
    [("Date of birth", "2012-01-02", "2012-05-06"), ("Phone", "555-0101", "555-0177")],
)
def test_private_detail_tells_namesakes_apart_and_is_not_shown(heading, one, other):
    reading = read(f"Name,{heading}\nSam,{one}\nSam,{other}")
    assert names_in(reading) == ["Sam (line 2)", "Sam (line 3)"]


def test_short_table_with_odd_rows_at_both_ends_keeps_two_to_compare_them_with():
    data = as_csv("No|Name|Day\n|Present|2\n1|ADA|x\n|Away|1")
    assert ADA in names_in(read(data, odd_rows="drop"))
