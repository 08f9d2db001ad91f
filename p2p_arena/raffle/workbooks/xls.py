"""Excel's older .xls, which is a stream of records: BIFF8, or BIFF5 from Excel 95."""

from collections.abc import Iterator
from enum import IntEnum
from struct import pack, unpack, unpack_from

from p2p_arena.raffle.cells import NamesError
from p2p_arena.raffle.workbooks.book import LOCKED, Book
from p2p_arena.raffle.workbooks.compound import CompoundFile
from p2p_arena.raffle.workbooks.numbers import BUILT_IN_FORMATS, shown

_ERRORS = {0: "#NULL!", 7: "#DIV/0!", 15: "#VALUE!", 23: "#REF!", 29: "#NAME?", 36: "#NUM!"}
_CODE_PAGES = {367: "ascii", 1200: "latin-1", 10000: "mac-roman", 32768: "mac-roman"}
_BIFF8, _HIDDEN_ROW = 0x600, 0x20


class _Kind(IntEnum):
    """The records that matter here, by their names in Microsoft's [MS-XLS]."""

    FORMULA = 0x006
    EOF = 0x00A
    DATE1904 = 0x022
    FILEPASS = 0x02F
    CONTINUE = 0x03C
    CODEPAGE = 0x042
    BOUNDSHEET = 0x085
    MULRK = 0x0BD
    RSTRING = 0x0D6
    XF = 0x0E0
    SST = 0x0FC
    LABELSST = 0x0FD
    NUMBER = 0x203
    LABEL = 0x204
    BOOLERR = 0x205
    STRING = 0x207
    ROW = 0x208
    RK = 0x27E
    FORMAT = 0x41E
    BOF = 0x809


def read_xls(data: bytes, book: Book) -> None:
    file = CompoundFile(data)
    if "encryptedpackage" in file.streams:
        raise NamesError(LOCKED)
    workbook = _Workbook(file.read("workbook" if "workbook" in file.streams else "book"), book)
    for name, start in workbook.sheets:
        workbook.read_sheet(start)
        book.end_sheet(name)


class _Record:
    """One record's bytes, with those of the CONTINUE records after it."""

    def __init__(self, parts: list[bytes]) -> None:
        self._parts, self._data, self._at = iter(parts[1:]), parts[0], 0
        self.left = sum(map(len, parts))

    def take(self, count: int) -> bytes:
        if count > self.left:
            raise EOFError
        self.left -= count
        pieces = []
        while count > len(self._data) - self._at:
            pieces.append(self._data[self._at :])
            count -= len(pieces[-1])
            self._data, self._at = next(self._parts), 0
        self._at += count
        return b"".join([*pieces, self._data[self._at - count : self._at]])

    def number(self, size: int) -> int:
        return int.from_bytes(self.take(size), "little")

    def unicode(self, length: int) -> str:
        """Where a string goes on in the next record, it says again how wide its characters are."""
        flags = self.number(1)
        extras = 4 * self.number(2) if flags & 8 else 0
        extras += self.number(4) if flags & 4 else 0
        units = bytearray()
        while True:
            width = 1 + (flags & 1)
            count = min(length, (len(self._data) - self._at) // width)
            piece = self.take(count * width)
            units += piece if width == 2 else piece.decode("latin-1").encode("utf-16-le")
            if not (length := length - count):
                break
            flags = self.number(1)
        self.take(min(extras, self.left))
        return units.decode("utf-16-le", "replace")


class _Workbook:
    def __init__(self, stream: bytes, book: Book) -> None:
        self._stream, self._book = stream, book
        self.sheets: list[tuple[str, int]] = []
        self._strings: list[str] = []
        self._codes, self._styles = dict(BUILT_IN_FORMATS), list[int]()
        self._from_1904, self._code_page = False, "cp1252"
        self._is_unicode = unpack_from("<H", stream, 4)[0] == _BIFF8
        for kind, record in self._records(0):
            self._learn(kind, record)

    def _records(self, at: int) -> Iterator[tuple[int, _Record]]:
        """From a BOF to its EOF, without those of the charts in between."""
        depth = 0
        while True:
            self._book.check_time()
            kind, parts = unpack_from("<H", self._stream, at)[0], list[bytes]()
            while not parts or self._stream[at : at + 2] == pack("<H", _Kind.CONTINUE):
                (size,) = unpack_from("<H", self._stream, at + 2)
                parts.append(self._stream[at + 4 : at + 4 + size])
                at += 4 + size
            depth += (kind == _Kind.BOF) - (kind == _Kind.EOF)
            if depth <= 0:
                if kind != _Kind.EOF:
                    raise ValueError
                return
            if depth == 1:
                yield kind, _Record(parts)

    def _text(self, record: _Record, size_of_length: int = 2) -> str:
        length = record.number(size_of_length)
        if self._is_unicode:
            return record.unicode(length) if length or record.left else ""
        return record.take(length).decode(self._code_page, "replace")

    def _learn(self, kind: int, record: _Record) -> None:
        match kind:
            case _Kind.FILEPASS:
                raise NamesError(LOCKED)
            case _Kind.DATE1904:
                self._from_1904 = bool(record.number(2))
            case _Kind.CODEPAGE:
                page = record.number(2)
                self._code_page = _CODE_PAGES.get(page, f"cp{page}")
            case _Kind.FORMAT:
                number = record.number(2)
                self._codes[number] = self._text(record, 1 + self._is_unicode)
            case _Kind.XF:
                self._styles.append(unpack("<HH", record.take(4))[1])
            case _Kind.BOUNDSHEET:
                start, hidden, other_kind = unpack("<IBB", record.take(6))
                if not (hidden & 3 or other_kind):
                    self.sheets.append((self._text(record, 1), start))
            case _Kind.SST:
                count = unpack("<II", record.take(8))[1]
                while record.left and len(self._strings) < count:
                    self._book.check_time()
                    self._strings.append(self._text(record))

    def read_sheet(self, start: int) -> None:
        put, row, column = self._book.put, 0, 0
        for kind, record in self._records(start):
            match kind:
                case _Kind.ROW:
                    line, flags = unpack("<H10xH", record.take(14))
                    if flags & _HIDDEN_ROW:
                        self._book.hide(line)
                case _Kind.RK | _Kind.MULRK:
                    row, column = unpack("<HH", record.take(4))
                    for n in range(record.left // 6):
                        style, packed = unpack("<Hi", record.take(6))
                        put(row, column + n, self._shown(_unpacked(packed), style))
                case _Kind.STRING:
                    # It is the result of the formula before it.
                    put(row, column, self._text(record))
                case _ if kind in _CELLS:
                    row, column, style = unpack("<HHH", record.take(6))
                    put(row, column, self._value(kind, record, style))

    def _value(self, kind: int, record: _Record, style: int) -> str:
        if kind == _Kind.LABELSST:
            return self._strings[record.number(4)]
        if kind in (_Kind.LABEL, _Kind.RSTRING):
            return self._text(record)
        if kind == _Kind.BOOLERR:
            return _truth_or_error(*record.take(2))
        value = record.take(8)
        if kind == _Kind.FORMULA and value.endswith(b"\xff\xff"):
            return _truth_or_error(value[2], value[0] - 1) if value[0] in (1, 2) else ""
        return self._shown(unpack("<d", value)[0], style)

    def _shown(self, number: float, style: int) -> str:
        code = self._codes.get(self._styles[style], "") if style < len(self._styles) else ""
        return shown(number, code, self._from_1904)


_CELLS = {_Kind.LABELSST, _Kind.LABEL, _Kind.RSTRING, _Kind.NUMBER, _Kind.BOOLERR, _Kind.FORMULA}


def _truth_or_error(value: int, is_error: int) -> str:
    return _ERRORS.get(value, "#N/A") if is_error else str(bool(value)).upper()


def _unpacked(packed: int) -> float:
    """An RK number is an integer or the top of a double, and may be in hundredths."""
    number: float = packed >> 2 if packed & 2 else unpack("<d", pack("<4xi", packed & ~3))[0]
    return number / (100 if packed & 1 else 1)
