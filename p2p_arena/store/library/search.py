"""Finding replays by what is typed: players, games, modes, dates and given names, in any order."""

import re
import unicodedata
from datetime import date, timedelta
from functools import cache, lru_cache

from anyascii import anyascii

from p2p_arena.games.registry import GAMES, game_and_mode
from p2p_arena.store.library.listing import Listing
from p2p_arena.store.library.marks import Mark

_DATE = re.compile(r"\d{1,4}(?:[-./]\d{1,4}){1,2}\.?", re.ASCII)
_NUMBER = re.compile(r"0*(\d{1,9})(?:st|nd|rd|th|\.)?", re.ASCII)


class Query:
    """A replay must match every word, whatever its letter case and accents."""

    def __init__(self, text: str, today: date) -> None:
        self._words = _folded(text).replace(",", " ").split()
        self._days = {today: "today", today - timedelta(days=1): "yesterday"}

    def matches(self, listing: Listing, mark: Mark) -> bool:
        if not self._words:
            return True
        day = date.fromtimestamp(listing.date)
        kinds = (
            "cup" * bool(listing.cup),
            "desync" * bool(listing.desync),
            "starred" * mark.starred,
        )
        own = (mark.title, *dict.fromkeys(listing.names))
        text = " ".join((*map(_folded, own), _game_words(listing.game), _day_words(day), *kinds))
        text += f" {self._days.get(day, '')}"
        return all(self._finds(word, text, day) for word in self._words)

    def _finds(self, word: str, text: str, day: date) -> bool:
        if number := _NUMBER.fullmatch(word):
            return not {number[1], word}.isdisjoint(text.split())
        return word in text or _numbers(word) in _spellings(day)


@lru_cache(maxsize=4096)
def _folded(text: str) -> str:
    letters = unicodedata.normalize("NFKD", text.casefold())
    return "".join(_plain(letter) for letter in letters if not unicodedata.combining(letter))


def _plain(letter: str) -> str:
    """`ł` is `l`, and a curly apostrophe a straight one.

    Other scripts stay as they are, because in Latin letters 田 and 天 would both be `tian`.
    """
    latin = unicodedata.name(letter, "").startswith("LATIN")
    return (
        anyascii(letter).casefold() if latin or unicodedata.category(letter)[0] == "P" else letter
    )


@cache
def _game_words(game: str) -> str:
    return _folded(" ".join((GAMES[game].title, *game_and_mode(game))))


@lru_cache(maxsize=4096)
def _day_words(day: date) -> str:
    return f"{day:%A %B} {day.day} {day.year} {day}".casefold()


def _numbers(word: str) -> tuple[int, ...]:
    return tuple(map(int, re.findall(r"\d+", word))) if _DATE.fullmatch(word) else ()


@lru_cache(maxsize=4096)
def _spellings(day: date) -> set[tuple[int, ...]]:
    """`1/2` finds both the first of February and the second of January."""
    y, m, d = day.year, day.month, day.day
    whole = {order for year in (y, y % 100) for order in ((d, m, year), (m, d, year))}
    return {*whole, (y, m, d), (y, m), (m, y), (d, m), (m, d)}
