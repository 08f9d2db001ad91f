"""What a heading says about its column.

A table's shape decides what it can. These words are for the rest: a pupil's name looks like a
parent's, and a count of tickets looks like a mark.
"""

import re
import unicodedata
from functools import lru_cache
from typing import Literal, NamedTuple, TypeAlias

Part: TypeAlias = Literal["name", "first", "last", "person"]
Whose: TypeAlias = Literal["own", "child", "person", "login", "relation", "thing", "unknown"]

_PARTS: dict[Part, str] = {
    "name": """name names fullname displayname yourname namen nom nomcomplet nombre nombres
        nombrecompleto nome nomi nomecompleto naam navn namn nimi imieinazwisko jmeno имя фио
        όνομα 名前 お名前 氏名 姓名 名字 이름 الاسم שם""",
    "first": "first firstname givenname forename vorname prenom voornaam fornamn fornavn imie",
    "last": """last lastname surname familyname nachname nomdefamille apellido apellidos cognome
        primerapellido sobrenome achternaam efternamn etternavn nazwisko фамилия""",
}
_SUBJECTS: dict[Whose, str] = {
    "child": """student pupil learner child children kid son daughter
        schuler schulerin kindes eleve enfant
        alumno estudiante aluno leerling ученик ученика""",
    "person": """player participant entrant member attendee guest person people employee contestant
        candidate customer who teilnehmer spieler joueur jugador participante giocatore deelnemer
        участник игрок""",
    "login": "user nickname",
    "relation": """contact parent guardian mother father mum mom dad emergency teacher tutor
        instructor coach manager eltern""",
    "thing": """id no nr number email emailaddress mail phone team group class company score date
        timestamp ticket status school course event middle""",
}
_FILLERS = {"of", "the", "s", "your", "des", "der", "du", "de", "del", "do", "l", "van"}
_FILLERS |= {"full", "passport", "vollstandiger", "complet", "completo"}
_TWO_WORDS = re.compile(r"\b(first|last|given|family) name\b")
_ASKING = re.compile(r"^(?:please )?(?:what is|what s|enter)(?: in)? | please$")
_LONGEST_HEADING = 80


class Heading(NamedTuple):
    part: Part
    whose: Whose
    subject: str = ""
    """The same in `Parent first name` and `Parent last name`."""


def words_of(text: str) -> list[str]:
    """In lower case and with no accents. `firstName` is two."""
    bare = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text).casefold()
    if not bare.isascii():
        parts = unicodedata.normalize("NFKD", bare)
        bare = "".join(each for each in parts if not unicodedata.combining(each))
    return re.findall(r"[^\W_]+", bare)


def _key(cell: str) -> str:
    return "".join(words_of(re.sub(r"\(.*\)", "", cell)))


_PART_OF = {_key(word): part for part, words in _PARTS.items() for word in words.split()}
_WHOSE = {_key(word): whose for whose, words in _SUBJECTS.items() for word in words.split()}


def whose_word(word: str) -> Whose | None:
    return _WHOSE.get(word) or _WHOSE.get(word.removesuffix("s"))


@lru_cache(4096)
def heading_of(cell: str) -> Heading | None:
    if len(cell) > _LONGEST_HEADING:
        return None
    # A form numbers its questions, and a second column that has the heading of the first.
    cell = re.sub(r"^\w?\d+[.):] |(?<=[Nn]ame)[.]?\d$", "", cell)
    key = _key(cell)
    asides = [word for aside in re.findall(r"\(.*\)", cell) for word in words_of(aside)]
    # `Name (parent)` and `Name (first)` say whose and which part, and `Name (first, last)` neither.
    asides = [word for word in asides if whose_word(word) or asides in (["first"], ["last"])]
    if key in _PART_OF and not any(whose_word(word) not in (None, "thing") for word in asides):
        return Heading(_PART_OF[asides[0] if asides[:1] in (["first"], ["last"]) else key], "own")
    if whose := whose_word(key) or whose_word(stem := re.sub(r"names?$", "", key)):
        named = whose_word(key) is None
        return Heading("name" if named else "person", whose, (stem if named else key).rstrip("s"))
    spaced = " ".join([*words_of(re.sub(r"\(.*\)", "", cell)), *asides])
    return _several_words(_TWO_WORDS.sub(r"\1name", _ASKING.sub("", spaced)).split())


def _several_words(words: list[str]) -> Heading | None:
    parts = {_PART_OF[word] for word in words if word in _PART_OF}
    rest = [word for word in words if word not in _PART_OF and word not in _FILLERS]
    kinds = set(map(whose_word, rest))
    order: tuple[Whose, ...] = ("relation", "thing", "child", "person", "login")
    whose = next((whose for whose in order if whose in kinds), "unknown" if rest else "own")
    # `James Last`, `Nomi Smith` and `Name 1` are people.
    if not parts or (whose == "unknown" and not _asks_for_a_name(words)):
        return None
    if {"first", "lastname"} <= {*words}:
        # It is `First and last name`.
        return Heading("name", "own" if whose == "unknown" else whose)
    halves = parts - {"name"}
    return Heading(halves.pop() if len(halves) == 1 else "name", whose, " ".join(rest).rstrip("s"))


def _asks_for_a_name(words: list[str]) -> bool:
    is_a_question = len(words) > 3 and _PART_OF.get(words[-1]) == "name"
    has_the_word = words[-1].endswith("name") or "name" in words[1:]
    return is_a_question or has_the_word or not {"of", "your"}.isdisjoint(words)
