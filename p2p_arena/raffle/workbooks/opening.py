"""The rows of a workbook's sheets, whichever format it has, within a limit of time."""

import ctypes
from collections.abc import Callable
from threading import Thread
from time import process_time
from typing import TypeAlias

from p2p_arena.raffle.cells import NamesError, Row
from p2p_arena.raffle.workbooks.archive import Archive
from p2p_arena.raffle.workbooks.book import SAVE_AGAIN, TOO_MUCH, Book, too_large

MAX_SECONDS = 3.5
"""Of the processor's time, so that a busy machine refuses nothing more than an idle one."""

_DAMAGED = f"it is a document, an archive or a damaged workbook, and not text. {SAVE_AGAIN}"

Reader: TypeAlias = Callable[[bytes, Book], None]


def sheets_of(data: bytes) -> dict[str, list[Row]]:
    """The sheets that are not hidden and hold anything, by name."""
    book, deadline = Book(), process_time() + MAX_SECONDS
    try:
        read = _reader_of(data)
        _run_until(deadline, lambda: read(data, book))
    except (NamesError, ImportError):
        raise
    except Exception:
        # The libraries meet damage with whatever error comes first, even a failed assertion.
        raise NamesError(_DAMAGED) from None
    return book.sheets


def _reader_of(data: bytes) -> Reader:
    """Each library is slow to load, so only the one that is needed is."""
    if not data.startswith(b"PK"):
        from p2p_arena.raffle.workbooks.xls import read_xls

        return read_xls
    if "content.xml" in Archive(data):
        from p2p_arena.raffle.workbooks.ods import read_ods

        return read_ods
    from p2p_arena.raffle.workbooks.xlsx import read_xlsx

    return read_xlsx


def _run_until(deadline: float, work: Callable[[], None]) -> None:
    """It is stopped from outside, as a damaged file can keep xlrd in a loop of its own for ever."""
    errors: list[Exception] = []

    def run() -> None:
        try:
            work()
        except Exception as error:
            errors.append(error)
        except SystemExit:
            pass

    worker = Thread(target=run, name="workbook", daemon=True)
    worker.start()
    is_late = False
    while worker.is_alive():
        if is_late := process_time() > deadline:
            ident, stop = ctypes.c_ulong(worker.ident or 0), ctypes.py_object(SystemExit)
            ctypes.pythonapi.PyThreadState_SetAsyncExc(ident, stop)
        worker.join(1 if is_late else 0.05)
    if is_late:
        raise too_large(TOO_MUCH)
    if errors:
        raise errors.pop()
