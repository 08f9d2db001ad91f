"""Excel's older .xls, through xlrd."""

from io import StringIO

import xlrd
from xlrd.compdoc import CompDoc

from p2p_arena.raffle.cells import NamesError
from p2p_arena.raffle.workbooks.book import LOCKED, Book
from p2p_arena.raffle.workbooks.numbers import BUILT_IN_FORMATS, shown


def read_xls(data: bytes, book: Book) -> None:
    workbook = _opened(data)
    codes = {key: each.format_str or "" for key, each in workbook.format_map.items()}
    codes |= BUILT_IN_FORMATS
    formats = {n: codes.get(style.format_key, "") for n, style in enumerate(workbook.xf_list)}
    for number in range(workbook.nsheets):
        sheet = workbook.sheet_by_index(number)
        for row in range(0 if sheet.visibility else sheet.nrows):
            if row in sheet.rowinfo_map and sheet.rowinfo_map[row].hidden:
                book.hide(row)
            for column, value in enumerate(sheet.row_values(row)):
                if value != "":
                    cell = sheet.cell(row, column)
                    code = formats.get(cell.xf_index, "")
                    book.put(row, column, _text_of(cell, code, bool(workbook.datemode)))
        book.end_sheet(sheet.name)
        workbook.unload_sheet(number)


def _opened(data: bytes) -> xlrd.Book:
    # xlrd would print its warnings among the command's output.
    log = StringIO()
    # An .xlsx with a password is kept in the same kind of file as an .xls.
    if any(entry.name == "EncryptedPackage" for entry in CompDoc(data, log).dirlist):
        raise NamesError(LOCKED)
    try:
        return xlrd.open_workbook(
            file_contents=data, logfile=log, formatting_info=True, on_demand=True, ragged_rows=True
        )
    except xlrd.XLRDError as error:
        if "encrypted" in str(error):
            raise NamesError(LOCKED) from None
        raise


def _text_of(cell: xlrd.sheet.Cell, code: str, from_1904: bool) -> str:
    if cell.ctype == xlrd.XL_CELL_TEXT:
        return str(cell.value)
    if cell.ctype == xlrd.XL_CELL_ERROR:
        return str(xlrd.error_text_from_code.get(cell.value, "#N/A"))
    if cell.ctype == xlrd.XL_CELL_BOOLEAN:
        return str(bool(cell.value)).upper()
    return shown(float(cell.value), code, from_1904)
