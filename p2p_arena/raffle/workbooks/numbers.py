"""A number as Excel shows it, as far as a list of names cares: dates, and zeros in front."""

import re
from contextlib import suppress
from datetime import datetime, timedelta
from functools import lru_cache

BUILT_IN_FORMATS = {
    **dict.fromkeys([9, 10], "0%"),
    **dict.fromkeys([*range(14, 23), *range(27, 37), *range(45, 48), *range(50, 59)], "d"),
}
"""By their numbers. A workbook spells out only the others."""

_DAY_ZERO, _DAY_ZERO_OF_1904 = datetime(1899, 12, 30), datetime(1904, 1, 1)
_PART = re.compile(r'"([^"]*)"|\\(.)|\[[^\]]*\]|[_*].|(General|.)', re.IGNORECASE)


def shown(number: float, code: str, from_1904: bool = False) -> str:
    parts, signs = _parts_of(code[:100])
    if not signs.isdisjoint("dmyhsDMYHS"):
        with suppress(OverflowError, ValueError):
            zero = _DAY_ZERO_OF_1904 if from_1904 else _DAY_ZERO
            moment = zero + timedelta(seconds=round(number * 86400))
            return str(moment.time() if 0 <= number < 1 else moment).removesuffix(" 00:00:00")
    if "%" in signs:
        return f"{100 * number:.15g}%"
    if "0" in signs and signs.isdisjoint(".,#?/E") and number.is_integer() and 0 <= number < 1e15:
        return _filled_in(parts, str(int(number)))
    return f"{number:.15g}"


@lru_cache(256)
def _parts_of(code: str) -> tuple[list[str | None], frozenset[str]]:
    """Of the format for positive numbers: its texts with None for each digit, and its signs."""
    found = _PART.findall(code.partition(";")[0])
    parts = [None if sign == "0" else text or escaped or sign for text, escaped, sign in found]
    return parts, frozenset(sign for *_, sign in found)


def _filled_in(parts: list[str | None], digits: str) -> str:
    """The first place takes all the digits that have none of their own."""
    places = parts.count(None)
    digits = digits.zfill(places)
    first = len(digits) - places + 1
    each = iter([digits[:first], *digits[first:]])
    return "".join(next(each) if part is None else part for part in parts)
