"""The `scores` command."""

import csv
import io
import sys
from typing import Annotated

from typer import Option

from p2p_arena.cli import options as shared
from p2p_arena.cli.output import (
    CommandError,
    Exit,
    Output,
    game_keys,
    iso_date,
    local_date,
    usage_error,
)
from p2p_arena.games.registry import GAMES
from p2p_arena.store.home import home
from p2p_arena.store.scores import Score, ScoreBook, ScoreError

SHOWN = 10

_FORMULA_STARTS = ("=", "+", "-", "@")


def scores(
    as_csv: Annotated[bool, Option("--csv", help="Print every score as CSV.")] = False,
    as_json: shared.Json = False,
) -> None:
    """List the high scores, by game and mode."""
    if as_csv and as_json:
        raise usage_error("Choose one of --csv and --json.")
    output, book = Output(as_json), ScoreBook(home())
    try:
        games = book.by_game()
    except ScoreError as error:
        raise CommandError(Exit.BAD_INPUT, "bad_file", str(error)) from None
    for warning in book.warnings:
        output.warn(warning)
    if as_csv:
        _print_csv([score for listed in games.values() for score in listed])
        return
    for game, listed in games.items():
        if listed:
            output.say(GAMES[game].title if game in GAMES else game)
        for rank, (_, name, score, date, *_) in enumerate(listed, 1):
            text = f"{rank:4}. {score:6}  {local_date(date)}  {name}" if rank <= SHOWN else None
            output.event(
                "score", text, **game_keys(game), name=name, score=score, date=iso_date(date)
            )
        if len(listed) > SHOWN:
            output.say(f"      and {len(listed) - SHOWN} more, which --csv lists")
    if not any(games.values()):
        output.say("There are no high scores yet. Every finished match adds its players'.")


def _print_csv(listed: list[Score]) -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", newline="")
    # Names are quoted, or a spreadsheet that splits at semicolons would find a formula inside one.
    writer = csv.writer(sys.stdout, quoting=csv.QUOTE_NONNUMERIC, lineterminator="\n")
    writer.writerow(("game", "name", "score", "date", "mode"))
    for game, name, score, date, mode, _ in listed:
        writer.writerow((_inert(game), _inert(name), score, iso_date(date), _inert(mode)))


def _inert(text: str) -> str:
    """A spreadsheet shows a cell that starts with an apostrophe, and does not run it."""
    return f"'{text}" if text.startswith(_FORMULA_STARTS) else text
