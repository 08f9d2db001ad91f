"""The text of a file that people edit, whatever program saved it."""

import locale

_UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
_CODE_PAGES = ["cp1250", "cp1251", "cp1252", "cp1253", "cp1254", "cp1255"]
_EAST_ASIAN = ["cp932", "cp949", "gb18030"]


class NotTextError(ValueError):
    """Bytes that are not text. The message says why."""


def encoding_of(data: bytes) -> str:
    """A short text gives chardet little to go on, so it has only the likeliest to choose from."""
    # It is slow to load, and most commands do without it.
    import chardet

    found = chardet.detect(
        data,
        max_bytes=len(data) + 1,
        include_encodings=[*_UNICODE, *_CODE_PAGES, *_EAST_ASIAN, locale.getencoding()],
        compat_names=False,
    )["encoding"]
    if found is None:
        raise NotTextError("it is not text. Save it as plain text or CSV, in UTF-8")
    return found


def decode(data: bytes, encoding: str | None = None, errors: str = "strict") -> str:
    encoding = encoding or encoding_of(data)
    try:
        return data.decode(encoding, errors)
    except UnicodeError:
        raise NotTextError(f"it is not in {encoding.upper()}, or it is cut short") from None
