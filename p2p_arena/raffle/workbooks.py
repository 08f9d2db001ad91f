"""The rows of a workbook's sheets."""

import io
import zlib
from collections.abc import Iterator
from itertools import islice
from zipfile import BadZipFile, ZipFile

from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from p2p_arena.party.text import plain
from p2p_arena.raffle.cells import NamesError, Row, row_of
from p2p_arena.raffle.table import MOST_COLUMNS, MOST_ROWS

MAX_UNPACKED_BYTES = 50_000_000
MAX_CELLS = MOST_ROWS * MOST_COLUMNS

_TOO_WIDE = f"its sheets span over {MAX_CELLS:,} cells. Copy the names to a new workbook"
_UNREADABLE = (CalamineError, BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError)
_SAVE_AGAIN = "Save the names as .xlsx, .ods or CSV"


def sheets_of(data: bytes) -> dict[str, list[Row]]:
    """Those that show and hold anything, by name."""
    try:
        if data.startswith(b"PK"):
            _check_unpacked_size(data)
        with CalamineWorkbook.from_filelike(io.BytesIO(data)) as book:
            return _sheets_in(book)
    except PasswordError:
        raise NamesError(f"it is locked with a password. {_SAVE_AGAIN}, without one") from None
    except NamesError:
        raise
    except OverflowError:
        raise NamesError(
            "a cell holds a date or a time that is out of range. Save it as CSV"
        ) from None
    except _UNREADABLE as error:
        if "Cell limit" in str(error):
            raise NamesError(_TOO_WIDE) from None
        why = "it is a document, an archive or a damaged workbook, and not text"
        raise NamesError(f"{why}. {_SAVE_AGAIN}") from None


def _check_unpacked_size(data: bytes) -> None:
    with ZipFile(io.BytesIO(data)) as archive:
        if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
            raise NamesError("unpacked, it is over the limit of 50 MB for a workbook")
        # That is what it says of itself. A member that is longer fails its checksum.
        if archive.testzip():
            raise BadZipFile


def _sheets_in(book: CalamineWorkbook) -> dict[str, list[Row]]:
    sheets, cells = {}, 0
    for about in book.sheets_metadata:
        if about.typ == SheetTypeEnum.WorkSheet and about.visible == SheetVisibleEnum.Visible:
            sheet = book.get_sheet_by_name(about.name)
            if (cells := cells + sheet.height * sheet.width) > MAX_CELLS:
                raise NamesError(_TOO_WIDE)
            if rows := list(islice(_rows_in(sheet), MOST_ROWS + 1)):
                sheets[plain(about.name)] = rows
    return sheets


def _rows_in(sheet: CalamineSheet) -> Iterator[Row]:
    top, left = sheet.start or (0, 0)
    # Columns keep the numbers that the spreadsheet shows, unless they are too far out to be read.
    margin = [""] * left if left + sheet.width <= MOST_COLUMNS else []
    for line, values in enumerate(sheet.to_python(), top + 1):
        if any(value != "" for value in values) and (
            row := row_of(line, [*margin, *map(_text, values)])
        ):
            yield row


def _text(value: object) -> str:
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)
