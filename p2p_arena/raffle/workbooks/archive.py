"""The zip of XML files that an .xlsx or an .ods is."""

import io
from collections.abc import Callable
from typing import NoReturn, TypeAlias
from xml.parsers.expat import ParserCreate
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from p2p_arena.raffle.cells import NamesError
from p2p_arena.raffle.workbooks.book import LOCKED, TOO_MUCH, too_large

MAX_UNPACKED_BYTES = 50_000_000

Attributes: TypeAlias = dict[str, str]

_CHUNK, _LONGEST_TAG, _DEEPEST, _MOST_NAMES = 1 << 16, 1 << 20, 200, 5000
_MOST_NODES, _LONGEST_NAMESPACE = 1_500_000, 300
_ENCRYPTED = 1


class Archive:
    def __init__(self, data: bytes) -> None:
        self._zip = ZipFile(io.BytesIO(data))
        members = self._zip.infolist()
        self._members = {each.filename.replace("\\", "/").lower(): each for each in members}
        if any(each.flag_bits & _ENCRYPTED for each in members):
            raise NamesError(LOCKED)
        # `zipfile` stops a member at the size that it states, but only with these two methods.
        if any(each.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for each in members):
            raise ValueError
        if sum(each.file_size for each in members) > MAX_UNPACKED_BYTES:
            raise NamesError("unpacked, it is over the limit of 50 MB for a workbook")

    def __contains__(self, name: str) -> bool:
        return name.lower() in self._members

    def walk(
        self,
        name: str,
        start: Callable[[str, Attributes], object],
        end: Callable[[str], object] = len,
        text: Callable[[str], object] = len,
    ) -> None:
        """Call those for each part of an XML file. Tags come without their prefix."""
        depth = 0

        def opened(tag: str, attributes: Attributes) -> None:
            nonlocal depth
            depth += 1
            start(tag.rpartition(":")[2], attributes)

        def closed(tag: str) -> None:
            nonlocal depth
            depth -= 1
            end(tag.rpartition(":")[2])

        names: dict[str, str] = {}
        parser = ParserCreate(intern=names)
        parser.buffer_text = True
        parser.StartElementHandler, parser.EndElementHandler = opened, closed
        parser.CharacterDataHandler, parser.EntityDeclHandler = text, _refuse
        parser.AttlistDeclHandler = _refuse
        with self._zip.open(self._members[name.lower()]) as file:
            while chunk := file.read(_CHUNK):
                parser.Parse(chunk)
                # The parser keeps each of these in memory, and no spreadsheet comes near them.
                unparsed = file.tell() - parser.CurrentByteIndex
                if depth > _DEEPEST or len(names) > _MOST_NAMES or unparsed > _LONGEST_TAG:
                    raise ValueError
            parser.Parse(b"", True)

    def read_for_a_tree(self, name: str) -> bytes:
        """An XML file that is small and plain enough for a library to hold all its tags at once."""
        nodes = 0

        def count(_: str, attributes: Attributes) -> None:
            nonlocal nodes
            nodes += 1 + len(attributes)
            if nodes > _MOST_NODES:
                raise too_large(TOO_MUCH)
            # A tree spells a namespace out in every name that has its prefix.
            for key, value in attributes.items():
                if len(value) > _LONGEST_NAMESPACE and key.startswith("xmlns"):
                    raise ValueError

        self.walk(name, count)
        return self._zip.read(self._members[name.lower()])

    def tags(self, name: str, *wanted: str) -> list[tuple[str, Attributes]]:
        """The tags of those names in a small XML file, in order."""
        found: list[tuple[str, Attributes]] = []

        def keep(tag: str, attributes: Attributes) -> None:
            if tag in wanted:
                found.append((tag, without_prefixes(attributes)))
                if len(found) > 200_000:
                    raise ValueError

        self.walk(name, keep)
        return found


def without_prefixes(attributes: Attributes) -> Attributes:
    return {name.rpartition(":")[2]: value for name, value in attributes.items()}


def _refuse(*_: object) -> NoReturn:
    """A declaration lets a small file stand for a huge one."""
    raise ValueError
