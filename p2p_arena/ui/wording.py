"""Counts, dates and lists of names, as a sentence has them."""

import time
from collections.abc import Iterable

from p2p_arena.party.text import isolated, plain
from p2p_arena.prose import joined

REACTION_WORDS = ("Nice!", "Wow!", "Ha ha!", "Ouch!")
TEAM_NAMES = ("Blue", "Orange")


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def dated(unix_time: float) -> str:
    return time.strftime("%d %b %Y, %H:%M", time.localtime(unix_time))


def listed(given: Iterable[str]) -> str:
    names = [isolated(plain(name)) for name in given]
    if len(names) > 3:
        names[2:] = [f"{len(names) - 2} others"]
    return joined(names)


def sentence(clause: str) -> str:
    return f"{clause[:1].upper()}{clause[1:]}."
