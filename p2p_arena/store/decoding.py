"""The text of a file that people edit, whatever program saved it."""

import codecs
import locale
import re

_UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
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
# To chardet, a terminal's colours and the end mark of DOS make a short text binary.
_AS_SPACES = bytes.maketrans(b"\x1a\x1b", b"  ")
_SAVE_AGAIN = "Save it as plain text or CSV, in UTF-8"


class NotTextError(ValueError):
    """Bytes that are not text. The message says why, and what to do."""


class WrongEncodingError(NotTextError):
    """Bytes that may be text in another encoding."""


def encoding_of(data: bytes) -> str:
    """A short text gives chardet little to go on, so it has only the likeliest to choose from."""
    # It is slow to load, and most commands do without it.
    import chardet

    for signature, kind in _NOT_TEXT.items():
        if data.startswith(signature):
            raise NotTextError(f"it is {kind}, not text. {_SAVE_AGAIN}")
    found = chardet.detect(
        data.translate(_AS_SPACES),
        max_bytes=len(data) + 1,
        include_encodings=[*_UNICODE, "cp1252", locale.getencoding()],
        compat_names=False,
    )["encoding"]
    if found is None:
        raise NotTextError(f"it is not text. {_SAVE_AGAIN}")
    return found


def decode(data: bytes, encoding: str | None = None, errors: str = "strict") -> str:
    encoding = encoding or encoding_of(data)
    try:
        text = data.decode(encoding, errors).rstrip("\0")
    except UnicodeError:
        why = f"it is not in {title_of(encoding)}, or it is cut short"
        raise WrongEncodingError(why) from None
    if _BINARY.search(text):
        raise WrongEncodingError(f"it is not text in {title_of(encoding)}")
    return text


def is_unicode(encoding: str) -> bool:
    return codecs.lookup(encoding).name.startswith("utf")


def title_of(encoding: str) -> str:
    return re.sub(r"^CP(?=125\d$)", "Windows-", codecs.lookup(encoding).name.upper())
