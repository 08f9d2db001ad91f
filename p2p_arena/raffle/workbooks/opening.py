"""The rows of a workbook's sheets, whichever format it has."""

import struct
import zlib
from xml.parsers.expat import ExpatError
from zipfile import BadZipFile

from p2p_arena.raffle.cells import NamesError, Row
from p2p_arena.raffle.workbooks.archive import Archive
from p2p_arena.raffle.workbooks.book import SAVE_AGAIN, Book
from p2p_arena.raffle.workbooks.ods import read_ods
from p2p_arena.raffle.workbooks.xls import read_xls
from p2p_arena.raffle.workbooks.xlsx import read_xlsx

_DAMAGE = (
    *(BadZipFile, zlib.error, ExpatError, struct.error),
    *(ArithmeticError, EOFError, LookupError, NotImplementedError, OSError, ValueError),
)


def sheets_of(data: bytes) -> dict[str, list[Row]]:
    """The sheets that are not hidden and hold anything, by name."""
    book = Book()
    try:
        if data.startswith(b"PK"):
            archive = Archive(data, book)
            (read_ods if "content.xml" in archive or "mimetype" in archive else read_xlsx)(
                archive, book
            )
        else:
            read_xls(data, book)
    except NamesError:
        raise
    except _DAMAGE:
        why = "it is a document, an archive or a damaged workbook, and not text"
        raise NamesError(f"{why}. {SAVE_AGAIN}") from None
    return book.sheets
