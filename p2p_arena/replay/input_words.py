"""An input word as text that can be read back, such as `forward fire` or `angle=45 power=60`."""

import re

from p2p_arena.games.game import InputFormat

NOTHING = "nothing"
_OTHER_BITS = "bits"


def write_word(word: int, layout: InputFormat) -> str:
    parts, rest = [], word
    for name, (shift, bits) in layout.numbers.items() if word else ():
        parts.append(f"{name}={word >> shift & (1 << bits) - 1}")
        rest &= ~((1 << bits) - 1 << shift)
    for key in layout.keys:
        parts += [str(key.name).lower()] * bool(word & key)
        rest &= ~key.value
    return " ".join([*parts, *[f"{_OTHER_BITS}={rest:#x}"] * bool(rest)]) or NOTHING


def read_word(text: str, layout: InputFormat) -> int:
    """It raises `ValueError` with the cause."""
    keys = {str(key.name).lower(): key.value for key in layout.keys} | {NOTHING: 0}
    numbers, word = {**layout.numbers, _OTHER_BITS: (0, 32)}, 0
    for part in re.findall(r"[^\s,;+]+", re.sub(r"\s*=\s*", "=", text.lower())):
        name, _, digits = part.partition("=")
        if name in numbers:
            shift, bits = numbers[name]
            is_number = re.fullmatch(r"0x[0-9a-f]{1,8}|[0-9]{1,10}", digits)
            value = int(digits, 16 if digits.startswith("0x") else 10) if is_number else -1
            if not 0 <= value < 1 << bits:
                raise ValueError(f"{name} must be from 0 to {(1 << bits) - 1}, not {digits[:20]!r}")
            word |= value << shift
        elif part in keys:
            word |= keys[part]
        else:
            known = ", ".join([*keys, *(f"{name}=N" for name in numbers)])
            raise ValueError(f"there is no input {part[:20]!r}. This game has: {known}")
    return word
