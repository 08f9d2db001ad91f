"""`--names`, `--column` and `--logo`: the list and the picture of a game with no seats."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated

from typer import Option

from p2p_arena.cli.output import CommandError, Exit, Output, usage_error
from p2p_arena.games.lineup import MIN_ENTRANTS, SAMPLE_LINEUP, Entrants, Picture
from p2p_arena.party.playable import PLAYABLE
from p2p_arena.peer.api.commands import CreateParty
from p2p_arena.store.names.reading import Choice, NamesError, Reading, read_names_file

Names = Annotated[
    Path | None, Option("--names", metavar="FILE", help="The roulette's list: text or CSV.")
]
Column = Annotated[
    str | None,
    Option("--column", metavar="COLUMN", help="Where the names are, if that file is ambiguous."),
]
Logo = Annotated[
    Path | None, Option("--logo", metavar="FILE", help="The roulette's picture: PNG or JPEG.")
]


def with_lineup(
    found: CreateParty, names: Path | None, column: str | None, logo: Path | None, output: Output
) -> CreateParty:
    game = PLAYABLE[found.game]
    if (names or logo) and not game.seatless:
        raise usage_error(f"{game.title} has no use for --names or --logo.")
    if column is not None and not names:
        raise usage_error("--column needs --names FILE.")
    entrants = _entrants(names, column, output) if names else None
    return replace(found, entrants=entrants, picture=_picture(logo) if logo else None)


def ready_to_run(found: CreateParty, output: Output) -> CreateParty:
    """Alone and with no window, there is no roster to draw from and nowhere to type."""
    if found.entrants is not None or not PLAYABLE[found.game].seatless:
        return found
    output.warn("Drawing from a sample list. Give your own with --names FILE.")
    return replace(found, entrants=SAMPLE_LINEUP.entrants)


def _entrants(path: Path, column: str | None, output: Output) -> Entrants:
    try:
        choice = _choose(read_names_file(path), column)
        entrants = choice.entrants()
        if len(entrants) < MIN_ENTRANTS:
            raise NamesError(f"a draw needs at least two names, and it has only {choice.sample}")
    except NamesError as error:
        message = f"Cannot read the names in {path}: {error}."
        raise CommandError(Exit.BAD_INPUT, "bad_file", message) from None
    for note in choice.notes:
        output.warn(f"{path}: {note}")
    if repeated := [name for name in dict.fromkeys(choice.names) if choice.names.count(name) > 1]:
        output.warn(f"{path}: Listed more than once, with a chance each: {', '.join(repeated)}.")
    return entrants


def _choose(reading: Reading, column: str | None) -> Choice:
    if column is None and not reading.doubt:
        return reading.choices[0]
    if column is not None and (choice := reading.choice(column)):
        return choice
    why = f"it is ambiguous. {reading.doubt}" if column is None else f"it has no column {column!r}"
    offers = "".join(f"\n  --column {c.key:<5}  {c.title}: {c.sample}" for c in reading.choices)
    raise NamesError(f"{why}. Add one of these:{offers}")


def _picture(path: Path) -> Picture:
    # Pillow is slow to load, and most commands do without it.
    from p2p_arena.store.logos import LogoError, load_logo

    try:
        return load_logo(path)
    except LogoError as error:
        message = f"Cannot use {path} as the logo: {error}."
        raise CommandError(Exit.BAD_INPUT, "bad_file", message) from None
