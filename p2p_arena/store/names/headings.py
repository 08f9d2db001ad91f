"""What a cell says about its column: a heading over names, or a value that is no name."""

import re
import unicodedata
from typing import Literal, TypeAlias

Heading: TypeAlias = Literal["name", "person", "first", "last", "other"]

_WORDS: dict[Heading, str] = {
    "name": """name names fullname displayname yourname namen nom noms nomcomplet nombre nombres
        nombrecompleto nome nomi nomes nomecompleto naam navn namn nimi imieinazwisko jmeno имя фио
        имена όνομα 名前 氏名 姓名 名字 이름 الاسم שם""",
    "person": """player participant entrant student pupil member attendee guest person people
        employee contestant candidate customer contact user username nickname who teilnehmer spieler
        joueur jugador participante giocatore deelnemer участник игрок""",
    "first": "first firstname givenname forename vorname prenom voornaam fornamn fornavn imie",
    "last": """last lastname surname familyname nachname nomdefamille apellido apellidos cognome
        sobrenome achternaam efternamn etternavn nazwisko фамилия""",
    "other": """id no nr number email emailaddress mail phone team group class department dept city
        country company score points age date timestamp ticket note comment role status""",
}
_DATUM = re.compile(
    r"[\W\d_]*(?:[ap]m)?|[\d:.+-]+T[\d:.+-]+Z?|\S+@\S+\.\w+|https?://\S+|yes|no|true|false|n/a|x",
    re.IGNORECASE,
)
_SUMS = {"total", "totals", "grandtotal", "subtotal", "summe", "gesamt", "totale", "итого"}


def _key(cell: str) -> str:
    bare = re.sub(r"\(.*\)", "", unicodedata.normalize("NFKD", cell.casefold()))
    return "".join(filter(str.isalnum, bare))


_HEADINGS = {_key(word): kind for kind, words in _WORDS.items() for word in words.split()}


def heading_of(cell: str) -> Heading | None:
    key = _key(cell)
    if key in _HEADINGS:
        return _HEADINGS[key]
    subject = re.sub(r"(s?names?|s)$", "", key)
    kind = _HEADINGS.get(subject)
    return kind if kind in {"person", "other"} else None


def is_datum(cell: str) -> bool:
    """A number, a date, an address or a tick."""
    return bool(_DATUM.fullmatch(cell))


def is_sum(cell: str) -> bool:
    return _key(cell) in _SUMS
