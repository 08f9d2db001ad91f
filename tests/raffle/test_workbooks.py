import io
import zipfile
from datetime import date

import openpyxl
import pytest
import xlwt

from p2p_arena.raffle.cells import NamesError
from p2p_arena.raffle.choices import with_tickets
from p2p_arena.raffle.files import NamesFile

NAMES = ["Zoë Müller", "Peña, José", "田中"]
CLASS = [
    ["Class 7b"],
    [],
    ["No.", "Name", "Tickets"],
    *([n, name, 2 * n] for n, name in enumerate(NAMES, 1)),
]


def saved(save):
    save(file := io.BytesIO())
    return file.getvalue()


def xlsx(sheets, hidden=()):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        sheet.sheet_state = "hidden" if name in hidden else "visible"
        for row in rows:
            sheet.append(row)
    return saved(book.save)


def xls(sheets):
    book = xlwt.Workbook()
    for name, rows in sheets.items():
        sheet = book.add_sheet(name)
        for down, row in enumerate(rows):
            for across, value in enumerate(row):
                sheet.write(down, across, value)
    return saved(book.save)


def zipped(members):
    def save(file):
        with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
            for name, data in members.items():
                archive.writestr(name, data)

    return saved(save)


def ods(sheets):
    def cell(value):
        kind = f'"float" office:value="{value}"' if isinstance(value, int) else '"string"'
        words = f"<text:p>{value}</text:p>"
        return f"<table:table-cell office:value-type={kind}>{words}</table:table-cell>"

    def sheet(name, rows):
        lines = ("".join(map(cell, row)) or "<table:table-cell/>" for row in rows)
        body = "".join(f"<table:table-row>{line}</table:table-row>" for line in lines)
        return f'<table:table table:name="{name}">{body}</table:table>'

    content = "".join(sheet(*each) for each in sheets.items())
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest:manifest/>",
            "content.xml": f"<office:spreadsheet>{content}</office:spreadsheet>",
        }
    )


@pytest.mark.parametrize("kind", [xlsx, xls, ods])
def test_workbook_gives_its_names_and_tickets_with_the_spreadsheets_own_line_numbers(kind):
    file = NamesFile(kind({"Empty": [], "Class": CLASS}))
    reading = file.read()
    choice = with_tickets(reading.choices[0], reading.table, reading.tickets_column)
    assert (choice.names, choice.tickets, file.doubt, reading.doubt) == (NAMES, [2, 4, 6], "", "")
    assert [row.line for row in choice.rows] == [4, 5, 6]


def test_table_away_from_the_corner_keeps_its_letters_and_dates_are_no_names():
    rows = [[], *([None, None, name, date(2012, 1, 2)] for name in NAMES)]
    reading = NamesFile(xlsx({"A": rows})).read()
    assert reading.choices[0].names == reading.choice("C").names == NAMES and not reading.doubt


def test_sheet_of_notes_or_a_hidden_one_is_no_doubt_and_two_classes_are():
    notes = [["Hand this list in to the office by Friday."], ["Thank you for all of your help."]]
    file = NamesFile(xlsx({"Notes": notes, "Old": CLASS, "Class": CLASS}, hidden={"Old"}))
    assert (file.sheet, file.doubt) == ("Class", "")
    assert "sheet “Class”" in file.read().remarks[0]
    staff, pupils = [["Teacher", "Room"], ["Mr Smith", 4]], [["Ada", 1], ["Alan", 2]]
    assert NamesFile(xlsx({"Staff": staff, "Pupils": pupils})).sheet == "Pupils"
    assert "“7a”, “7b”" in NamesFile(xlsx({"7a": [["Ada"], ["Alan"]], "7b": CLASS})).doubt


def with_a_cell_at(place):
    book = openpyxl.Workbook()
    book.active["A1"] = book.active[place] = "Ada"
    return saved(book.save)


def with_an_endless_time():
    book = openpyxl.Workbook()
    book.active.append(["Ada", 447700900123])
    book.active["B1"].number_format = "[h]:mm"
    return saved(book.save)


def understating():
    data = zipped({"xl/workbook.xml": bytes(60_000_000)})
    return data.replace((60_000_000).to_bytes(4, "little"), (60).to_bytes(4, "little"))


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: zipped({"xl/workbook.xml": bytes(60_000_000)}), "limit of 50 MB"),
        (understating, "damaged workbook"),
        (lambda: zipped({"word/document.xml": b"<a/>"}), "a document"),
        (lambda: xlsx({"A": CLASS})[:-200], "damaged workbook"),
        (lambda: xls({"A": CLASS})[:700], "damaged workbook"),
        (lambda: xlsx({"A": CLASS})[:-6] + b"\xff\xff\xff\x7f\0\0", "damaged workbook"),
        (with_an_endless_time, "out of range"),
        (lambda: xlsx({"A": []}), "no names"),
        (lambda: with_a_cell_at("C1000000"), "2,000,000 cells"),
        (lambda: with_a_cell_at("XFD1048576"), "2,000,000 cells"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_workbook_that_cannot_be_used_is_refused_with_its_cause(make, cause):
    with pytest.raises(NamesError, match=cause):
        NamesFile(make()).read()
