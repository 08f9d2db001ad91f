"""`--names` and the options that say how to read it, and `--logo`: a raffle's list and picture."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated, Literal

from typer import Option

from p2p_arena.cli.output import CommandError, Exit, Output, usage_error
from p2p_arena.games.lineup import MIN_ENTRANTS, SAMPLE_LINEUP, Entrants, Lineup, Picture
from p2p_arena.games.registry import GAMES
from p2p_arena.games.settings import SettingError
from p2p_arena.party.lobby.playable import PLAYABLE
from p2p_arena.peer.api.commands import CreateParty
from p2p_arena.raffle.cells import NamesError, quote
from p2p_arena.raffle.files import EncodingError, NamesFile
from p2p_arena.raffle.options import Doubt, ListOptions
from p2p_arena.raffle.reading import read_list
from p2p_arena.raffle.tickets import TicketsError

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
    Option("--tickets", metavar="COLUMN", help="Each name's number of entries, or none."),
]
Header = Annotated[
    Literal["yes", "no"] | None,
    Option("--header", case_sensitive=False, help="Whether the list's first row is a header."),
]
Repeats = Annotated[
    Literal["once", "each"] | None,
    Option(
        "--repeats", case_sensitive=False, help="The entries of a name that is on several rows."
    ),
]
OddRows = Annotated[
    Literal["keep", "drop"] | None,
    Option("--odd-rows", case_sensitive=False, help="What becomes of rows that may be nobody."),
]
Sheet = Annotated[str | None, Option("--sheet", metavar="SHEET", help="Its name or number.")]
Encoding = Annotated[
    str | None, Option("--encoding", metavar="NAME", help="The list's, such as cp1251.")
]
Logo = Annotated[
    Path | None, Option("--logo", metavar="FILE", help="The roulette's picture: PNG or JPEG.")
]

_OTHER_ENCODING = "--encoding names another, such as cp1251 or shift_jis"
_ADVICE = {
    EncodingError: f" {_OTHER_ENCODING}.",
    TicketsError: " --tickets none gives one entry each.",
}


def with_lineup(
    found: CreateParty, names: Path | None, how: ListOptions, logo: Path | None, output: Output
) -> CreateParty:
    game = PLAYABLE[found.game]
    if (names or logo) and not game.seatless:
        raise usage_error(f"{game.title} has no use for --names or --logo.")
    for option, value in vars(how).items():
        if value is not None and not names:
            raise usage_error(f"{_flag(option)} needs --names FILE.")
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
    _check_encoding(how.encoding)
    try:
        file = NamesFile.at(path)
        reading = read_list(file, how)
        if reading.doubt:
            raise NamesError(_question(reading.doubt))
        if reading.problem:
            raise reading.problem
        if len(reading.entrants) < MIN_ENTRANTS:
            only = quote([reading.entrants[0].name])
            raise NamesError(f"a raffle needs at least two names, and it has only {only}")
    except NamesError as error:
        end = "" if "\n" in str(error) else f".{_ADVICE.get(type(error), '')}"
        message = f"Cannot read the names in {path}: {error}{end}"
        raise CommandError(Exit.BAD_INPUT, "bad_file", message) from None
    if not how.encoding and file.is_guessed:
        reading.notes[0] += f" {_OTHER_ENCODING}."
    for note in reading.notes:
        output.warn(f"{path}: {note}")
    return reading.entrants


def _flag(option: str) -> str:
    return "--" + option.replace("_", "-")


def _question(doubt: Doubt) -> str:
    values = [f'"{value}"' if doubt.option == "sheet" else value for value in doubt.answers]
    offers = (
        f"\n  {_flag(doubt.option)} {value:<5}  {meaning}".rstrip()
        for value, meaning in zip(values, doubt.answers.values(), strict=True)
    )
    return f"{doubt.why}. Add one of these:{''.join(offers)}"


def _check_encoding(name: str | None) -> None:
    try:
        if name is not None:
            "a".encode(name)
    except (LookupError, ValueError):
        raise usage_error(f"There is no encoding {name!r}. Try cp1251, shift_jis or gbk.") from None


def _picture(path: Path) -> Picture:
    # Pillow is slow to load, and most commands do without it.
    from p2p_arena.store.logos import LogoError, load_logo

    try:
        return load_logo(path)
    except LogoError as error:
        message = f"Cannot use {path} as the logo: {error}."
        raise CommandError(Exit.BAD_INPUT, "bad_file", message) from None
