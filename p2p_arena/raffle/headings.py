"""What a cell says about its column or its row: whose names it heads, or that it holds none."""

import re
import unicodedata
from typing import Literal, NamedTuple, TypeAlias

Part: TypeAlias = Literal["name", "first", "last", "person"]
Whose: TypeAlias = Literal["own", "child", "person", "login", "relation", "thing", "unknown"]

_PARTS: dict[Part, str] = {
    "name": """name names fullname displayname yourname namen nom noms nomcomplet nombre nombres
        nombrecompleto nome nomi nomes nomecompleto naam navn namn nimi imieinazwisko jmeno имя фио
        имена όνομα 名前 氏名 姓名 名字 이름 الاسم שם""",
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
    "relation": """contact parent guardian mother father mum mom dad carer emergency teacher tutor
        instructor coach manager supervisor eltern elternteil mutter vater lehrer kontakt enseignant
        responsable padre madre ouder родитель родителя""",
    "thing": """id no nr number email emailaddress mail phone team group class department dept city
        country company score points age date timestamp ticket note comment role status school
        course event file middle""",
}
_FILLERS = {"of", "the", "s", "your", "full", "des", "der", "du", "de", "del", "do", "l", "van"}
_TWO_WORDS = re.compile(r"\b(first|last|given|family|sur|fore) name\b")
_TICKETS = re.compile(
    r"tickets?|entry|entries|chances?|weight|quantity|qty|lose|billets?|boletos?|biglietti|loten"
    r"|lotter|билеты|билетов"
)
_DATUM = re.compile(
    r"[\W\d_]*(?:[ap]m)?|[\d:.+-]+T[\d:.+-]+Z?|\S+@\S+\.\w+|https?://\S+|yes|no|true|false|n/a|x",
    re.IGNORECASE,
)
_SUMMARY = re.compile(
    r"(grand|sub|class|overall|group)?(totals?|sum|average|mean|median)"
    r"(points|score|marks?|tickets|entries|sold)?"
    r"|(points|marks|score)(possible|available)|possible(points|marks|score)|outof|duedate|weighting"
    r"|(max|maximum|min|minimum)(points|score|marks?|grade)|maximum|minimum"
    r"|summe|gesamt|totale|durchschnitt|mittelwert|moyenne|promedio|итого"
)


class Heading(NamedTuple):
    part: Part
    whose: Whose
    subject: str = ""
    """The same in `Parent first name` and `Parent last name`."""


def _words(text: str) -> list[str]:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text).casefold()
    bare = "".join(c for c in unicodedata.normalize("NFKD", spaced) if not unicodedata.combining(c))
    return re.findall(r"[^\W_]+", bare)


def _key(cell: str) -> str:
    return "".join(_words(re.sub(r"\(.*\)", "", cell)))


_PART_OF = {_key(word): part for part, words in _PARTS.items() for word in words.split()}
_WHOSE = {_key(word): whose for whose, words in _SUBJECTS.items() for word in words.split()}


def _whose(word: str) -> Whose | None:
    return _WHOSE.get(word) or _WHOSE.get(word.removesuffix("s"))


def heading_of(cell: str) -> Heading | None:
    key = _key(cell)
    asides = [word for aside in re.findall(r"\(.*\)", cell) for word in _words(aside)]
    # `Name (parent)` and `Name (first)` say whose and which part, and `Name (first, last)` neither.
    asides = [word for word in asides if _whose(word) or asides in (["first"], ["last"])]
    if key in _PART_OF and not any(_whose(word) not in (None, "thing") for word in asides):
        return Heading(_PART_OF[asides[0] if asides[:1] in (["first"], ["last"]) else key], "own")
    if whose := _whose(key) or _whose(stem := re.sub(r"names?$", "", key)):
        named = _whose(key) is None
        return Heading("name" if named else "person", whose, (stem if named else key).rstrip("s"))
    spaced = " ".join([*_words(re.sub(r"\(.*\)", "", cell)), *asides])
    return _several_words(_TWO_WORDS.sub(r"\1name", spaced).split())


def _several_words(words: list[str]) -> Heading | None:
    parts = {_PART_OF[word] for word in words if word in _PART_OF}
    rest = [word for word in words if word not in _PART_OF and word not in _FILLERS]
    kinds = set(map(_whose, rest))
    order: tuple[Whose, ...] = ("relation", "thing", "child", "person", "login")
    whose = next((whose for whose in order if whose in kinds), "unknown" if rest else "own")
    # `James Last`, `Nomi Smith` and `Name 1` are people.
    if not parts or (whose == "unknown" and not words[-1].endswith("name") and "of" not in words):
        return None
    halves = parts - {"name"}
    return Heading(halves.pop() if len(halves) == 1 else "name", whose, " ".join(rest).rstrip("s"))


def counts_tickets(cell: str) -> bool:
    """`Ticket number` does not, and `Number of tickets` does."""
    words = _words(cell)
    numbered = bool({"no", "nr", "number", "id", "code"} & {*words[1:]})
    return any(map(_TICKETS.fullmatch, words)) and not numbered


def is_datum(cell: str) -> bool:
    """A number, a date, an address or a tick."""
    return bool(_DATUM.fullmatch(cell))


def is_dummy(cell: str) -> bool:
    """The account with which a teacher tries a course out."""
    return sorted(_words(cell)) == ["student", "test"]


def is_summary(cell: str) -> bool:
    """Such as `Total`, `Class average` or `Points possible`."""
    return bool(_SUMMARY.fullmatch(_key(cell)))
