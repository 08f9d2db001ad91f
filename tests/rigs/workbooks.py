"""Workbooks in each format, from rows of values."""

import io
import zipfile
from datetime import datetime
from typing import NamedTuple
from xml.sax.saxutils import escape

import openpyxl
import xlwt


class Hidden(list):
    """A row that the sheet hides, or a sheet that the workbook hides."""


class Padded(NamedTuple):
    """A number that is shown with four digits."""

    number: int


NOT_AVAILABLE = "#N/A"


def saved(save):
    save(file := io.BytesIO())
    return file.getvalue()


def zipped(members):
    def save(file):
        with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
            for name, data in members.items():
                archive.writestr(name, data)

    return saved(save)


def members_of(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def xlsx(sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        sheet.sheet_state = "hidden" if isinstance(rows, Hidden) else "visible"
        for down, row in enumerate(rows, 1):
            if isinstance(row, Hidden):
                sheet.row_dimensions[down].hidden = True
            for across, value in enumerate(row, 1):
                if isinstance(value, Padded):
                    sheet.cell(down, across, value.number).number_format = "0000"
                elif value != "":
                    sheet.cell(down, across, value)
    return saved(book.save)


def xls(sheets):
    book = xlwt.Workbook()
    padded, dated = (xlwt.easyxf(num_format_str=code) for code in ("0000", "m/d/yy h:mm"))
    for name, rows in sheets.items():
        sheet = book.add_sheet(name)
        sheet.visibility = int(isinstance(rows, Hidden))
        for down, row in enumerate(rows):
            sheet.row(down).hidden = isinstance(row, Hidden)
            for across, value in enumerate(row):
                if isinstance(value, Padded):
                    sheet.write(down, across, value.number, padded)
                elif isinstance(value, datetime):
                    sheet.write(down, across, value, dated)
                elif value == NOT_AVAILABLE:
                    sheet.row(down).set_cell_error(across, 42)
                else:
                    sheet.write(down, across, value)
    return saved(book.save)


def ods_cell(value):
    kind = '"string"'
    if isinstance(value, Padded):
        kind, value = f'"float" office:value="{value.number}"', f"{value.number:04}"
    elif isinstance(value, int | float):
        kind = f'"float" office:value="{value}"'
    elif isinstance(value, datetime):
        kind = f'"date" office:date-value="{value.isoformat()}"'
    words = f"<text:p>{escape(str(value))}</text:p>"
    return f"<table:table-cell office:value-type={kind}>{words}</table:table-cell>"


def ods_of(tables, manifest=""):
    style = '<style:style style:name="away"><style:table-properties table:display="false"/>'
    content = f"{style}</style:style><office:spreadsheet>{tables}</office:spreadsheet>"
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": f"<manifest:manifest>{manifest}</manifest:manifest>",
            "content.xml": f"<office:document-content>{content}</office:document-content>",
        }
    )


def ods(sheets):
    def line(row):
        hidden = ' table:visibility="filter"' * isinstance(row, Hidden)
        return f"<table:table-row{hidden}>{''.join(map(ods_cell, row))}</table:table-row>"

    def sheet(name, rows):
        hidden = ' table:style-name="away"' * isinstance(rows, Hidden)
        return f'<table:table table:name="{name}"{hidden}>{"".join(map(line, rows))}</table:table>'

    return ods_of("".join(sheet(*each) for each in sheets.items()))


FORMATS = [xlsx, xls, ods]
