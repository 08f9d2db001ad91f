import struct
import subprocess
import sys
import threading
from datetime import datetime

import openpyxl
import pytest
import xlwt
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl.xml.constants import ARC_CONTENT_TYPES, SHARED_STRINGS, SHEET_MAIN_NS

from p2p_arena.raffle.cells import NamesError
from p2p_arena.raffle.files import NamesFile
from p2p_arena.raffle.workbooks.numbers import shown
from tests.rigs.name_lists import names_in, read
from tests.rigs.workbooks import (
    FORMATS,
    NOT_AVAILABLE,
    Hidden,
    Padded,
    members_of,
    ods,
    ods_cell,
    ods_of,
    saved,
    xls,
    xlsx,
    zipped,
)
from tools.harness.fuzzing.texts import try_names

NAMES = ["Zoë Müller", "Peña, José", "田中"]
CLASS = [
    ["Class 7b"],
    [],
    ["No.", "Name", "Tickets"],
    *([n, name, n % 2 + 1] for n, name in enumerate(NAMES, 1)),
]
SHEET = "xl/worksheets/sheet1.xml"


def cells_of(data):
    (rows,) = NamesFile(data).sheets.values()
    return [row.cells for row in rows]


@pytest.mark.parametrize("kind", FORMATS)
def test_workbook_gives_its_names_and_tickets_with_the_spreadsheets_own_line_numbers(kind):
    reading = read(kind({"Empty": [], "Class": CLASS}))
    assert names_in(reading) == [NAMES[0], *NAMES, NAMES[2]]
    assert [row.line for row in reading.table.body] == [4, 5, 6]


@pytest.mark.parametrize("kind", FORMATS)
def test_hidden_row_is_left_out_with_a_note(kind):
    rows = [["Name", "Paid"], ["Ada", "yes"], Hidden(["Alan", "no"]), ["Grace", "yes"]]
    reading = read(kind({"Sales": rows}))
    assert names_in(reading) == ["Ada", "Grace"]
    assert "Left out as a hidden row: “Alan, no”." in reading.notes


@pytest.mark.parametrize("kind", FORMATS)
def test_rows_that_a_filter_hides_do_not_make_the_first_name_a_title(kind):
    rows = [["Ada"], Hidden(["Alan"]), ["Grace"], ["Kim"]]
    assert names_in(read(kind({"Sales": rows}))) == ["Ada", "Grace", "Kim"]


@pytest.mark.parametrize("kind", FORMATS)
def test_cells_read_as_they_are_shown(kind):
    row = [Padded(2), 7, -2.5, 0.07, 447700900123, datetime(2026, 3, 4, 9, 5), NOT_AVAILABLE, "A&B"]
    texts = ["0002", "7", "-2.5", "0.07", "447700900123", "2026-03-04 09:05:00", "#N/A", "A&B"]
    assert cells_of(kind({"A": [row]})) == [texts]
    tickets = kind({"A": [["Ticket"], [Padded(1)], [Padded(2)]]})
    assert names_in(read(tickets)) == ["0001", "0002"]


@pytest.mark.parametrize(
    ("number", "code", "text"),
    [
        (7, '"No. "000;[Red]0', "No. 007"),
        (12345, "00\\-00", "123-45"),
        (1234, "#,##0.00", "1234"),
        (3, '0" days"', "3 days"),
        (0.5, "0%", "50%"),
        (0.375, "[$-409]h:mm AM/PM", "09:00:00"),
        (447700900123, "[h]:mm", "447700900123"),
        (3, "General", "3"),
    ],
)
def test_number_follows_its_format(number, code, text):
    assert shown(float(number), code) == text


def test_long_table_of_strings_is_read_across_the_records_of_an_xls():
    rows = [
        [f"{'Иван' if n % 3 else 'Zoë'} {'x' * (n % 70)} {n}".replace("  ", " ")]
        for n in range(900)
    ]
    assert cells_of(xls({"A": rows})) == rows


def with_rows(xml, strings=None):
    members = members_of(xlsx({"A": [["Ada"]]}))
    spaces = f'xmlns="{SHEET_MAIN_NS}" xmlns:x="{SHEET_MAIN_NS}"'
    members[SHEET] = f"<x:worksheet {spaces}><x:sheetData>{xml}</x:sheetData></x:worksheet>"
    members["xl/sharedStrings.xml"] = f"<sst {spaces}>{strings or '<si><t>Ada</t></si>'}</sst>"
    kind = f'<Override PartName="/xl/sharedStrings.xml" ContentType="{SHARED_STRINGS}"/></Types>'
    members[ARC_CONTENT_TYPES] = members[ARC_CONTENT_TYPES].replace(b"</Types>", kind.encode())
    return zipped(members)


def test_xlsx_as_other_programs_write_it():
    runs = '<si><r><t>田</t></r><r><t>中</t></r><rPh sb="0" eb="2"><t>タナカ</t></rPh></si>'
    row = (
        '<x:row><x:c t="s"><x:v>0</x:v></x:c>'
        '<x:c t="inlineStr"><x:is><x:t>Ada_x000D_King</x:t></x:is></x:c>'
        '<x:c t="str"><x:f>A1</x:f><x:v>Bo</x:v></x:c><x:c><x:f>A1</x:f><x:v/></x:c></x:row>'
    )
    assert cells_of(with_rows(row, runs)) == [["田中", "Ada King", "Bo", "#N/A"]]


@pytest.mark.parametrize(
    "changes",
    [
        {b"<fill>": b"<fill/><fill>"},
        {
            b"schemas.openxmlformats.org/%s/2006" % part: b"purl.oclc.org/ooxml/" + part
            for part in (b"spreadsheetml", b"officeDocument")
        },
    ],
    ids=["an empty fill", "strict"],
)
def test_xlsx_that_openpyxl_alone_would_not_load_is_read(changes):
    members = members_of(xlsx({"A": [["Ada", Padded(2)]]}))
    for old, new in changes.items():
        assert any(old in part for part in members.values())
        members = {name: part.replace(old, new) for name, part in members.items()}
    assert cells_of(zipped(members)) == [["Ada", "0002"]]


def repeated(cell, rows=1, columns=1):
    cell = cell.replace("-cell", f'-cell table:number-columns-repeated="{columns}"', 1)
    return f'<table:table-row table:number-rows-repeated="{rows}">{cell}</table:table-row>'


def test_ods_repeats_rows_and_its_comments_are_no_names():
    comment = "<office:annotation><text:p>Paid late</text:p></office:annotation><text:p>"
    rows = repeated(ods_cell("Ada").replace("<text:p>", comment), 2)
    rows += repeated("<table:table-cell/>", 1_000_000, 16384)
    assert cells_of(ods_of(f"<table:table>{rows}</table:table>")) == [["Ada"], ["Ada"]]


def test_table_away_from_the_corner_keeps_its_letters_and_dates_are_no_names():
    data = xlsx({"A": [[], *(["", "", name, datetime(2012, 1, 2)] for name in NAMES)]})
    assert names_in(read(data)) == names_in(read(data, column="C")) == NAMES


@pytest.mark.parametrize("kind", FORMATS)
@pytest.mark.parametrize(
    "other",
    [
        [["Hand this list in to the office by Friday."], ["Thank you for all of your help."]],
        [["Made by the office"], ["Updated on 2026-03-04"]],
        [["Notes"], ["Sold out"], ["Ask at the desk"]],
        [["Teacher", "Room"], ["Mr Smith", 4]],
        [["Tickets sold", 5], ["Takings", 25]],
        [["Name", "Tickets"]],
        Hidden(CLASS),
    ],
)
def test_sheet_that_lists_nobody_is_no_doubt(kind, other):
    reading = read(kind({"Other": other, "Class": CLASS}))
    assert set(names_in(reading)) == set(NAMES) and reading.sheet == "Class"


def test_two_sheets_of_people_are_a_doubt_even_if_one_has_no_header():
    assert "“7a”, “7b”" in read(xlsx({"7a": [["Ada"], ["Alan"]], "7b": CLASS})).doubt.why
    staff, pupils = [["Teacher", "Room"], ["Mr Smith", 4]], [["Ada", 1], ["Alan", 2]]
    assert names_in(read(xlsx({"Staff": staff, "Pupils": pupils}))) == ["Ada", "Alan"]


def with_a_cell_at(place):
    book = openpyxl.Workbook()
    for name in ("Name", "Ada", "Alan"):
        book.active.append([name])
    book.active[place] = "x"
    return saved(book.save)


@pytest.mark.parametrize("place", ["C1000000", "CQ1048576", "XFD1048576"])
def test_stray_cell_far_away_is_no_name(place):
    reading = read(with_a_cell_at(place))
    assert names_in(reading) == ["Ada", "Alan"] and "No name on line 10" in reading.notes[-1]


def understating():
    data = zipped({"_rels/.rels": bytes(60_000_000)})
    return data.replace((60_000_000).to_bytes(4, "little"), (60).to_bytes(4, "little"))


def locked_xlsx():
    """A compound file that has the encrypted zip as a stream."""
    before, after = (
        struct.pack("<64sH", name.encode("utf-16-le"), 2 * len(name) + 2)
        for name in ("Workbook", "EncryptedPackage")
    )
    return xls({"A": CLASS}).replace(before, after)


def locked_xls():
    """A FILEPASS record takes the place of the code page."""
    return xls({"A": CLASS}).replace(struct.pack("<3H", 0x42, 2, 1200), b"\x2f\0\2\0\0\0")


def with_a_loop():
    data = xls({"A": CLASS})
    table = 512 * (1 + int.from_bytes(data[76:80], "little"))
    return data[: table + 4] + bytes(4) + data[table + 8 :]


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (locked_xlsx, "locked with a password"),
        (locked_xls, "locked with a password"),
        (lambda: ods_of("", "<manifest:encryption-data/>"), "locked with a password"),
        (lambda: zipped({"xl/workbook.xml": bytes(60_000_000)}), "limit of 50 MB"),
        (understating, "damaged workbook"),
        (with_a_loop, "damaged workbook"),
        (lambda: zipped({"word/document.xml": b"<a/>"}), "a document"),
        (lambda: zipped({"content.xml": b"<office:text/>"}), "a document"),
        (
            lambda: zipped({"content.xml": '<!DOCTYPE a [<!ENTITY b "c">]><spreadsheet/>'}),
            "damaged",
        ),
        (lambda: xlsx({"A": CLASS})[:-200], "damaged workbook"),
        (lambda: xls({"A": CLASS})[:700], "damaged workbook"),
        (lambda: xlsx({"A": CLASS})[:-6] + b"\xff\xff\xff\x7f\0\0", "damaged workbook"),
        (lambda: xlsx({"A": []}), "no names"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_workbook_that_cannot_be_used_is_refused_with_its_cause(make, cause):
    with pytest.raises(NamesError, match=cause):
        NamesFile(make())


def with_endless_strings():
    """Its one string ends before it begins, so xlrd reads it again and again."""
    strings = struct.pack("<iiHB4s", 1, 1, 4, 0, b"Adam")
    return xls({"A": [["Adam"]]}).replace(strings, struct.pack("<iiHBi", 1, 2**31 - 1, 0, 4, -7))


def test_workbook_is_refused_when_its_time_is_up_and_its_reader_has_stopped(monkeypatch):
    monkeypatch.setattr("p2p_arena.raffle.workbooks.opening.MAX_SECONDS", 0.1)
    with pytest.raises(NamesError, match="too much to be read in a few seconds"):
        NamesFile(with_endless_strings())
    assert "workbook" not in [thread.name for thread in threading.enumerate()]


def far_corners():
    book = xlwt.Workbook()
    sheet = book.add_sheet("A")
    for row in range(30_000):
        sheet.write(row, 255 * (row > 0), "Ada")
    return saved(book.save)


def in_ods(rows):
    return ods_of(f"<table:table>{rows}</table:table>")


COSTLY = {
    "a far cell": lambda: with_a_cell_at("CQ1048576"),
    "one long text in every cell": lambda: with_rows(
        f"""<row>{'<c t="s"><v>0</v></c>' * 10}</row>""" * 10_000,
        f"<si><t>{'Ada ' * 8000}</t></si>",
    ),
    "far cells on every row": far_corners,
    "a cell that fills a sheet": lambda: in_ods(repeated(ods_cell("Ada"), 1 << 20, 1 << 14)),
    "a cell that fills the limit": lambda: in_ods(repeated(ods_cell("Ada"), 20_000, 99)),
    "strings without end": with_endless_strings,
    "tags that are no rows": lambda: with_rows('<a b=""/>' * 5_000_000),
    "as many tags as may be": lambda: with_rows('<a b="cd"><a/>ef</a>gh' * 499_000),
    "a row without end": lambda: with_rows(f"<row>{'<c/>' * 1_499_000}</row>"),
    "a long namespace": lambda: with_rows(
        f"""<a xmlns="{"a" * 900_000}">{"".join(f"<a{n}/>" for n in range(4000))}</a>"""
    ),
    "tags within tags": lambda: with_rows("<a>" * 16_000_000),
    "one endless tag": lambda: with_rows(
        f"""<a {" ".join(f'a{n}=""' for n in range(1_500_000))}/>"""
    ),
}
_PEAK = """
import resource, sys
from tools.harness.fuzzing.texts import try_names
resource.setrlimit(resource.RLIMIT_AS, (500_000_000, 500_000_000))
try_names(sys.stdin.buffer.read())
"""


@pytest.mark.slow
@pytest.mark.linux
@pytest.mark.parametrize("kind", COSTLY)
def test_small_workbook_that_stands_for_a_huge_one_fits_in_500_mb(kind):
    done = subprocess.run([sys.executable, "-c", _PEAK], input=COSTLY[kind](), capture_output=True)
    assert (done.returncode, done.stderr) == (0, b"")


_WHOLE = {kind: kind({"A": CLASS}) for kind in FORMATS}


@settings(deadline=None)
@given(st.sampled_from(FORMATS), st.data())
def test_damaged_workbook_gives_plain_names_or_a_clear_refusal(kind, data):
    def damaged(whole):
        at = data.draw(st.integers(0, len(whole) - 1))
        return whole[:at] + data.draw(st.binary(min_size=1, max_size=1)) + whole[at + 1 :]

    if kind is xls:
        try_names(damaged(_WHOLE[xls]))
    else:
        members, name = members_of(_WHOLE[kind]), "content.xml" if kind is ods else SHEET
        try_names(zipped(members | {name: damaged(members[name])}))
