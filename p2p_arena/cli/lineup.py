"""`--names` and the options that say how to read it, and `--logo`: a draw's list and picture."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated

from typer import Option

from p2p_arena.cli.output import CommandError, Exit, Output, usage_error
from p2p_arena.games.lineup import MIN_ENTRANTS, SAMPLE_LINEUP, Entrants, Lineup, Picture
from p2p_arena.games.registry import GAMES
from p2p_arena.games.settings import SettingError
from p2p_arena.party.playable import PLAYABLE
from p2p_arena.peer.api.commands import CreateParty
from p2p_arena.raffle.cells import NamesError, quote, some
from p2p_arena.raffle.choices import Choice, with_tickets
from p2p_arena.raffle.files import EncodingError, NamesFile
from p2p_arena.raffle.reading import Reading

Names = Annotated[
    Path | None,
    Option("--names", metavar="FILE", help="The roulette's list: text, CSV or a workbook."),
]
Column = Annotated[
    str | None,
    Option("--column", metavar="COLUMN", help="Where the names are, such as 2, Pupil or 2+1."),
]
Tickets = Annotated[
    str | None,
    Option("--tickets", metavar="COLUMN", help="Where each name's number of entries is."),
]
Sheet = Annotated[str | None, Option("--sheet", metavar="SHEET", help="Its name or number.")]
Encoding = Annotated[
    str | None, Option("--encoding", metavar="NAME", help="The list's, such as cp1251.")
]
Logo = Annotated[
    Path | None, Option("--logo", metavar="FILE", help="The roulette's picture: PNG or JPEG.")
]

_OTHER_ENCODING = "--encoding names another, such as cp1251 or shift_jis"


@dataclass(frozen=True)
class ListOptions:
    """How to read `--names`. Each field is an option of that name."""

    column: str | None
    tickets: str | None
    sheet: str | None
    encoding: str | None


def with_lineup(
    found: CreateParty, names: Path | None, how: ListOptions, logo: Path | None, output: Output
) -> CreateParty:
    game = PLAYABLE[found.game]
    if (names or logo) and not game.seatless:
        raise usage_error(f"{game.title} has no use for --names or --logo.")
    for option, value in vars(how).items():
        if value is not None and not names:
            raise usage_error(f"--{option} needs --names FILE.")
    entrants = _entrants(names, how, output) if names else None
    return _checked(replace(found, entrants=entrants, picture=_picture(logo) if logo else None))


def ready_to_run(found: CreateParty, output: Output) -> CreateParty:
    """Alone and with no window, there is no roster to draw from and nowhere to type."""
    if found.entrants is not None or not PLAYABLE[found.game].seatless:
        return found
    output.warn("Drawing from a sample list. Give your own with --names FILE.")
    return _checked(replace(found, entrants=SAMPLE_LINEUP.entrants))


def _checked(found: CreateParty) -> CreateParty:
    if found.entrants:
        try:
            GAMES[found.game].config(found.settings, [], 0, lineup=Lineup(found.entrants))
        except SettingError as error:
            raise usage_error(f"{error}.") from None
    return found


def _entrants(path: Path, how: ListOptions, output: Output) -> Entrants:
    try:
        file = NamesFile.at(path, _known_encoding(how.encoding))
        _choose_sheet(file, how.sheet)
        reading = file.read()
        choice = _count_tickets(reading, _choose(reading, how.column), how.tickets)
        entrants = choice.entrants()
        if len(entrants) < MIN_ENTRANTS:
            raise NamesError(f"a draw needs at least two names, and it has only {choice.sample}")
    except NamesError as error:
        advice = f" {_OTHER_ENCODING}." * isinstance(error, EncodingError)
        message = f"Cannot read the names in {path}: {error}.{advice}"
        raise CommandError(Exit.BAD_INPUT, "bad_file", message) from None
    notes = [*reading.notes(choice), *_repeats(choice)]
    if file.is_guessed:
        notes[0] += f" {_OTHER_ENCODING}."
    if how.tickets is None and (column := reading.tickets_column) is not None:
        title = quote([reading.table.title(column)])
        notes.append(
            f"{title} was not counted: each row has one entry. --tickets {column + 1} counts it."
        )
    for note in notes:
        output.warn(f"{path}: {note}")
    return entrants


def _repeats(choice: Choice) -> list[str]:
    first: dict[str, int] = {}
    places = (first.setdefault(name.lower(), n) for n, name in enumerate(choice.names))
    again = dict.fromkeys(choice.names[at] for n, at in enumerate(places) if at != n)
    return [f"Listed more than once, with a chance each: {some(list(again))}."] if again else []


def _known_encoding(name: str | None) -> str | None:
    try:
        if name is not None:
            "a".encode(name)
    except (LookupError, ValueError):
        raise usage_error(f"There is no encoding {name!r}. Try cp1251, shift_jis or gbk.") from None
    return name


def _choose_sheet(file: NamesFile, wanted: str | None) -> None:
    if wanted is None and not file.doubt:
        return
    if not file.sheets:
        raise NamesError("it is no workbook, so it has no --sheet")
    numbered = {str(number): name for number, name in enumerate(file.sheets, 1)}
    known = numbered | {name.casefold(): name for name in file.sheets}
    if wanted is not None and (sheet := known.get(wanted.strip().casefold())):
        file.sheet = sheet
        return
    why = f"it is ambiguous. {file.doubt}" if wanted is None else f"it has no sheet {wanted!r}"
    offers = "".join(f'\n  --sheet "{name}"' for name in file.sheets)
    raise NamesError(f"{why}. Add one of these:{offers}")


def _choose(reading: Reading, column: str | None) -> Choice:
    if column is None and not reading.doubt:
        return reading.choices[0]
    if column is not None and (choice := reading.choice(column)):
        return choice
    why = f"it is ambiguous. {reading.doubt}" if column is None else f"it has no column {column!r}"
    offers = "".join(f"\n  --column {c.key:<5}  {c.title}: {c.sample}" for c in reading.choices)
    raise NamesError(f"{why}. Add one of these:{offers}")


def _count_tickets(reading: Reading, choice: Choice, wanted: str | None) -> Choice:
    table = reading.table
    if wanted is None:
        return choice
    if (column := table.column(wanted)) is None:
        offers = "".join(f"\n  --tickets {n + 1:<3}  {table.title(n)}" for n in table.used)
        raise NamesError(f"it has no column {wanted!r}. Its columns are:{offers}")
    return with_tickets(choice, table, column)


def _picture(path: Path) -> Picture:
    # Pillow is slow to load, and most commands do without it.
    from p2p_arena.store.logos import LogoError, load_logo

    try:
        return load_logo(path)
    except LogoError as error:
        message = f"Cannot use {path} as the logo: {error}."
        raise CommandError(Exit.BAD_INPUT, "bad_file", message) from None
