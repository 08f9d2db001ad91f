"""Microsoft's compound file, which holds an .xls, or an .xlsx that has a password."""

import struct
from collections.abc import Sequence

_LAST_SECTOR = 0xFFFFFFFA
_SMALL_SECTOR, _SMALL_STREAM, _ENTRY = 64, 4096, 128


class CompoundFile:
    """It is a small file system: a table gives each sector the one that follows it."""

    def __init__(self, data: bytes) -> None:
        (shift,) = struct.unpack_from("<H", data, 30)
        if shift not in (9, 12):
            raise ValueError
        self._size = size = 1 << shift
        self._sectors = data[size:]
        directory, self._small_table = struct.unpack_from("<I8xI", data, 48)
        # The header lists 109 of the table's sectors. That covers 7 MB, more than a list may have.
        places = _numbers(data[76:512])
        table = (self._sectors[n * size : (n + 1) * size] for n in places if n < _LAST_SECTOR)
        self._table = _numbers(b"".join(table))
        entries = self._large(directory)
        (self._root,) = struct.unpack_from("<I", entries, 116)
        self.streams: dict[str, tuple[int, int]] = {}
        """Each one's first sector and length, by its name in lower case."""
        for at in range(0, len(entries) - _ENTRY + 1, _ENTRY):
            name = entries[at : at + 64].decode("utf-16-le", "replace").partition("\0")[0]
            self.streams.setdefault(name.lower(), struct.unpack_from("<II", entries, at + 116))

    def read(self, name: str) -> bytes:
        first, length = self.streams[name]
        if length >= _SMALL_STREAM:
            return self._large(first)[:length]
        table = _numbers(self._large(self._small_table))
        return _chain(self._large(self._root), _SMALL_SECTOR, table, first)[:length]

    def _large(self, first: int) -> bytes:
        return _chain(self._sectors, self._size, self._table, first)


def _numbers(data: bytes) -> Sequence[int]:
    return struct.unpack_from(f"<{len(data) // 4}I", data)


def _chain(sectors: bytes, size: int, table: Sequence[int], at: int) -> bytes:
    parts: dict[int, bytes] = {}
    while at < _LAST_SECTOR:
        if at in parts or at * size >= len(sectors):
            raise ValueError
        parts[at] = sectors[at * size : (at + 1) * size]
        at = table[at]
    return b"".join(parts.values())
