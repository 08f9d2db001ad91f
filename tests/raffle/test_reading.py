import codecs

import pytest
from hypothesis import given
from hypothesis import strategies as st

from p2p_arena.raffle.cells import NamesError
from p2p_arena.raffle.files import NamesFile
from p2p_arena.raffle.options import ListOptions
from p2p_arena.raffle.reading import read_list
from tests.rigs.name_lists import names_in, read
from tools.harness.fuzzing.texts import try_names

NAMES = ["Ada Lovelace", "José Núñez", "Zoë O’Brien"]
SCRIPTS = ["李小龍", "Иван Петров", "محمد علي", "Nguyễn Văn An"]


def each(pattern, between="\n"):
    return between.join(pattern.format(name, n + 1, "abc"[n]) for n, name in enumerate(NAMES))


def notes_of(reading):
    assert reading.is_settled
    return " ".join(reading.notes)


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
    assert names_in(read(text)) == NAMES


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
)
def test_list_reads_the_same_in_any_unicode_encoding(encoding):
    reading = read("\r\n".join(NAMES + SCRIPTS).encode(encoding))
    assert (names_in(reading), notes_of(reading)) == (NAMES + SCRIPTS, "")


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16"])
@pytest.mark.parametrize("pattern", ["{0}", "{0};{1}"])
def test_windows_1252_reads_as_unicode_does_and_only_it_gets_a_note(pattern, encoding):
    names = [*NAMES, "François Lefèvre", "Søren Kjær"]
    reading = read("\n".join(pattern.format(name, 1) for name in names).encode(encoding))
    assert names_in(reading) == names
    assert ("read as Windows-1252" in notes_of(reading)) == (encoding == "cp1252")


def test_ascii_gets_no_note():
    assert notes_of(read(b"Ada\nAlan")) == ""


@pytest.mark.parametrize(
    ("names", "encoding"),
    [
        ("Łukasz Wójcik,Małgorzata Dąbrowska,Paweł Zieliński,Michał Woźniak", "cp1250"),
        ("Иван Петров,Юлия Соколова,Олег Смирнов,Анна Белова", "cp1251"),
        ("Γιώργος Παπαδόπουλος,Μαρία Νικολάου,Ελένη Γεωργίου", "cp1253"),
        ("Ayşe Yılmaz,Çağla Öztürk,İbrahim Şahin,Gül Doğan,Barış Aydın,Tuğba Kılıç", "cp1254"),  # noqa: RUF001
        ("דוד כהן,שרה לוי,משה מזרחי,רחל פרץ", "cp1255"),
        ("田中さくら,佐藤ひろし,鈴木あおい,高橋ゆうき", "cp932"),
        ("김민준,이서연,박지훈,최수빈", "cp949"),
    ],
)
def test_list_in_an_older_encoding_is_read_on_any_machine(names, encoding):
    reading = read(names.replace(",", "\r\n").encode(encoding))
    assert names_in(reading) == names.split(",") and encoding[2:] in notes_of(reading)


def test_list_in_the_machines_code_page_is_read_and_any_other_can_be_named(monkeypatch):
    names = ["محمد علي", "فاطمة حسن", "أحمد خالد"]
    data = "\n".join(names).encode("cp1256")
    assert names_in(read(data, encoding="cp1256")) == names
    monkeypatch.setattr("locale.getencoding", lambda: "cp1256")
    assert names_in(read(data)) == names and "read as Windows-1256" in notes_of(read(data))


PUPILS = ["Ada Lovelace", "Grace Hopper"]


def table(header, separator=",", case=str):
    """With the pupils under `{first}`, `{last}` or `{full}`, and somebody else under the rest."""
    cells = {"{first}": ["Ada", "Grace"], "{last}": ["Lovelace", "Hopper"], "{full}": PUPILS}
    columns = [heading.partition("=") for heading in header.split(",")]
    rows = [[case(title) for title, _, _ in columns]]
    rows += [
        [cells.get(part, ["Anne Byron", "Mary Murray"])[n] for *_, part in columns] for n in (0, 1)
    ]
    return "\n".join(map(separator.join, rows))


@pytest.mark.parametrize(
    "header",
    [
        "Student First Name={first},Student Last Name={last},Teacher,Contact Name",
        "Parent first name,Parent last name,Child last name={last},Child first name={first}",
        "Guardian,pupil_first_name={first},pupil_surname={last}",
        "Emergency contact name,Name of the child={full}",
        "Name (parent),Name (pupil)={full}",
        "Name (first)={first},Name (last)={last},Contact",
        "Contact,Kid={full}",
        "Username,Student={full}",
        "Team name,Coach name,Player name={full}",
        "Name der Eltern,Name des Kindes={full}",
        "Company name,Contact name={full}",
        "Camper name={full},Team",
    ],
)
@pytest.mark.parametrize(("separator", "case"), [(",", str), (";", str.upper), ("\t", str.lower)])
def test_pupils_are_drawn_and_never_their_parents(header, separator, case):
    text = table(header, separator, case)
    dressed = f"Class 7b\n\n{text}\n{separator}\n".replace("\n", "\r\n\r\n")
    assert names_in(read(text)) == names_in(read(dressed)) == PUPILS


@pytest.mark.parametrize(
    "header",
    [
        "Name,Child's name={full}",
        "Contact,Camper={full}",
        "Parent name,Camper name={full}",
        "Camper={full},Mum's name",
        "Buyer={full},Seller name",
        "Your name,Child={full}",
        "First name={first},Member",
        "Surname={last},Preferred name={first}",
        "Name,Name of son/daughter={full}",
    ],
)
def test_column_that_may_be_a_parents_is_a_doubt(header):
    assert "could each hold the names" in read(table(header)).doubt.why


@pytest.mark.parametrize(
    "first", ["James Last", "Nomi Smith", "Christopher Guest", "Jo Parent", "Name A", "Nick"]
)
def test_person_whose_name_has_a_headings_word_is_no_header(first):
    assert names_in(read(f"{first}\nAda")) == [first, "Ada"]


def test_one_wider_row_in_a_plain_list_is_no_header():
    assert names_in(read("Ada\nGrace,Guest\nAlan\nBob", column="1"))[:2] == ["Ada", "Grace"]


def test_what_somebody_is_does_not_make_their_row_a_header():
    for text in (
        "Ada,Teacher\nAlan,Parent\nGrace,Coach",
        "Ada,Student\n\nAlan,Student\nGrace,Coach",
    ):
        assert names_in(read(text, column="1")) == ["Ada", "Alan", "Grace"]


@pytest.mark.parametrize(
    ("above", "header", "below"),
    [
        ("School name,Hill School\nTeacher,Mrs Smith", "Name,Score,Club", ""),
        (
            "Topic,ID,Host,Start,Participants\nMaths,12,Jo,9:00,2\n",
            "Name (original name),Email,Guest",
            "",
        ),
        (
            "Fact,Some value\n" * 10,
            "Name,First join,Role",
            "\n3. Activity\nName,Join time\nAda,9:00",
        ),
        ("Topic,ID,Host name,Participants\nMaths,12,Jo,2\n", "Name (original),Email,Time", ""),
        ("Attendance,,", "Name,1,2", ""),
        ("Spring", "Name,Score,%", "Sum,7,7 EUR"),
        ("Spring", "Student,1/9/2026,2/9/2026", '"Student, Test",9,abc\nTotal tickets,7,7'),
    ],
)
def test_table_is_found_between_whatever_a_report_puts_round_it(above, header, below):
    assert names_in(read(f"{above}\n{header}\nAda,1,2\nAlan,3,4\n{below}")) == [
        "Ada",
        "Alan",
    ]


@pytest.mark.parametrize(
    "row",
    ["    Points Possible,,,10.00", "CLASS AVERAGE,,,8.5", "Max points,,,(read only)", "Total"],
)
def test_row_that_is_no_person_is_left_out_with_a_note(row):
    reading = read(f'Student,ID,Section,Quiz\n{row}\n"King, Ada",11,M,9\n"Points, Max",,,')
    assert names_in(reading) == ["King, Ada", "Points, Max"]
    assert f"Left out as no person: “{row.strip().split(',')[0]}" in notes_of(reading)


@pytest.mark.parametrize("wanted", ["3+1", "c+a", "Town + name", " 3 + NAME "])
def test_any_columns_join_in_any_order(wanted):
    text = "Name,Age,Town\nAda,36,London\nAlan,41,Wilmslow"
    assert names_in(read(text, column=wanted)) == ["London Ada", "Wilmslow Alan"]
    assert "has no column" in read(text, column=f"{wanted}+9").doubt.why


def ticketed(count):
    return read(f"Name;Lose\nAda;{count}\nGrace;0\nAlan;2")


@pytest.mark.parametrize("count", ["3", " 03 ", "3.0", "3,00", "3x", "3 tickets"])
def test_tickets_are_entries_and_nobody_is_in_with_none(count):
    reading = ticketed(count)
    assert names_in(reading) == [*["Ada"] * 3, "Alan", "Alan"]
    assert "Left out as without a ticket: “Grace, 0”." in reading.notes


@pytest.mark.parametrize("count", ["", "-1", "2.5", "1.000", "1,000", "many"])
def test_count_that_is_not_plainly_whole_is_refused_by_its_line(count):
    assert "on line 2, “Ada” has" in str(ticketed(count).problem)


def test_limit_counts_tickets_and_a_tickets_number_is_no_count():
    assert len(ticketed(9998).entrants) == 10_000
    assert "1,000,000,001 tickets" in str(ticketed(999_999_999).problem)
    assert names_in(read("Name,Ticket no.\nAda,4711\nAlan,4712")) == ["Ada", "Alan"]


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
    assert names_in(read("\n".join(names))) == names


@pytest.mark.parametrize(
    "text",
    [
        '"Hopper, Grace"\n"King, Ada"',
        "Hopper, Grace; King, Ada",
        'Name,Age\n"Hopper, Grace",1\n"King, Ada",2',
    ],
)
def test_comma_inside_a_name_stays_where_the_text_shows_that_it_is_one(text):
    assert names_in(read(text)) == ["Hopper, Grace", "King, Ada"]


def test_notes_tell_of_everything_that_was_left_out():
    reading = read("Spring raffle\nName,Team\nAda,Red\n,Blue\nAlan,Red")
    assert names_in(reading) == ["Ada", "Alan"]
    notes = notes_of(reading)
    assert "“Spring raffle”" in notes and "line 4" in notes and "Read from Name" in notes


def test_rows_with_no_heading_are_ambiguous_and_offer_every_reading():
    doubt = read(text := "Hopper, Grace\nKing, Ada").doubt
    assert "Line 1" in doubt.why
    assert {key: names_in(read(text, column=key)) for key in doubt.answers} == {
        "all": ["Hopper", "Grace", "King", "Ada"],
        "lines": ["Hopper, Grace", "King, Ada"],
        "1": ["Hopper", "King"],
        "2": ["Grace", "Ada"],
        "1+2": ["Hopper Grace", "King Ada"],
    }


def test_two_columns_of_people_are_ambiguous_and_can_be_picked_by_title():
    text = "Player,Guest\nAda,Alan\nGrace,Edsger"
    assert "“Player”, “Guest”" in read(text).doubt.why
    assert names_in(read(text, column="guest")) == ["Alan", "Edsger"]


def test_table_with_no_column_of_names_is_not_guessed_at():
    assert read("Name,Team,Score\n,Red,1\n,Blue,2").doubt


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "no names"),
        (b"Name,Team,Score\n", "only a heading"),
        (b"PK\x03\x04....", "workbook"),
        (b"Ada\nAl\0an\nGrace\n", "not text"),
        (codecs.BOM_UTF16_LE + b"A\0d\0a", "cut short"),
        (b"<html><table><tr><td>Ada", "a web page"),
        (b"%PDF-1.4\nAda", "not text"),
        (b"{\\rtf1 Ada}", "rich text"),
        (b"Ada\n" + b"x" * 81, "limit of 80 characters"),
        (b"".join(b"Guest %d\n" % n for n in range(10_001)), "10,001 names"),
        (b"Ada\n" * 300_000, "limit is 10,000"),
        (b"Ada," * 300_000, "over 10,000 names"),
        (b"Ada\n" * 1_000_001, "4 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_file_that_cannot_be_a_list_is_refused_with_its_cause(data, cause, tmp_path):
    (tmp_path / "list").write_bytes(data)
    with pytest.raises(NamesError, match=cause):
        raise read_list(NamesFile.at(tmp_path / "list"), ListOptions()).problem


@given(st.binary() | st.text('ab1,;\t"\n .-•:#é').map(str.encode))
def test_any_bytes_give_plain_names_or_a_clear_refusal(data):
    try_names(data)
