"""The text of a file that people edit, whatever program saved it."""

import codecs
import re

_MARKS = [
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
]
_NOT_TEXT = {
    b"PK\x03\x04": "a workbook, a document or an archive",
    b"\xd0\xcf\x11\xe0": "an Office file",
    b"%PDF-": "a PDF",
    b"{\\rtf": "rich text",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"\x1f\x8b": "an archive",
}
_BINARY = re.compile(r"[\x00-\x08\x0e-\x19]")
# No western name has four accents in a row, but Cyrillic or Japanese read as Windows-1252 does.
_NOT_WESTERN = re.compile(rb"[\x80-\x9f\xa1-\xff]{4}|[\x81\x8d\x8f\x90\x9d]")
_SAVE_AGAIN = "Save it as plain text or CSV, in UTF-8"


class NotTextError(ValueError):
    """Bytes that are not text. The message says why, and what to do."""


def decode(data: bytes) -> tuple[str, list[str]]:
    """The text, and a note if its encoding was a guess."""
    for signature, kind in _NOT_TEXT.items():
        if data.startswith(signature):
            raise NotTextError(f"it is {kind}, not text. {_SAVE_AGAIN}")
    encoding = next((name for mark, name in _MARKS if data.startswith(mark)), _unmarked(data))
    notes = []
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError:
        if encoding != "utf-8" or b"\0" in data:
            raise NotTextError(f"it is cut short, or it is not text. {_SAVE_AGAIN}") from None
        # Line by line, as one that was added by another program may differ from the rest.
        text = "".join(map(_decode_line, data.splitlines(keepends=True)))
        notes.append("It is not UTF-8, so it was read as Windows-1252: check the accents.")
    text = text.rstrip("\0")
    if _BINARY.search(text):
        raise NotTextError(f"it is not text. {_SAVE_AGAIN}")
    return text, notes


def _unmarked(data: bytes) -> str:
    """In UTF-16, each space, comma and line end has a zero byte, always on the same side."""
    even, odd = (data.rstrip(b"\0")[side::2].count(0) for side in range(2))
    # One zero is a stray byte, and would turn the whole list into Chinese characters.
    return "utf-8" if max(even, odd) < 2 else "utf-16-be" if even > odd else "utf-16-le"


def _decode_line(line: bytes) -> str:
    try:
        return line.decode("utf-8")
    except UnicodeDecodeError:
        if _NOT_WESTERN.search(line):
            raise NotTextError(
                f"it is not in UTF-8, UTF-16 or Windows-1252. {_SAVE_AGAIN}"
            ) from None
        return line.decode("cp1252")
