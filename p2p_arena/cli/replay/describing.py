"""The `replay` commands that list, describe and check files."""

from collections import Counter
from datetime import date
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option, Typer

from p2p_arena.cli import options as shared
from p2p_arena.cli.output import (
    Output,
    game_keys,
    hex_hash,
    iso_date,
    local_date,
)
from p2p_arena.cli.recorded import CUT, repair_keys, repair_line, verified_world
from p2p_arena.cli.replay.receipts import receipt_text_in, verify_receipt
from p2p_arena.desync.bundle import BundleError
from p2p_arena.games.registry import GAMES
from p2p_arena.games.settings import Played
from p2p_arena.party.text import plain
from p2p_arena.replay.chunks import ReplayError
from p2p_arena.replay.played import left_to_the_game, played_settings
from p2p_arena.replay.replay import Replay
from p2p_arena.sim.core import clock_time
from p2p_arena.store.library.dates import date_in, newest_first
from p2p_arena.store.library.index import Index, files_in
from p2p_arena.store.library.listing import Listing, listing_of
from p2p_arena.store.library.marks import Mark, Marks
from p2p_arena.store.library.search import Query
from p2p_arena.store.preferences import spelled
from p2p_arena.store.repairs import repairs_of
from p2p_arena.store.replays import SUFFIX, load_replay, replay_folder

app = Typer(help="Look into replays.")

File = Annotated[Path, Argument(metavar="FILE", help="A replay.")]


@app.command("list")
def list_folder(
    search: Annotated[
        str, Option(metavar="WORDS", help="Only those with these players, games, modes or dates.")
    ] = "",
    as_json: shared.Json = False,
) -> None:
    """List the replays that this machine has recorded, newest first."""
    output, index, marks = Output(as_json), Index(), Marks()
    paths, query, found = files_in(replay_folder(), SUFFIX), Query(search, date.today()), 0
    for warning in marks.warnings:
        output.warn(warning)
    known = {path: index.known(path) for path in paths}
    dates = {path: each.date if each else date_in(path) for path, each in known.items()}
    try:
        for path in newest_first(dates):
            try:
                listing, mark = known[path] or index.listing(path), marks.of(path)
            except (BundleError, ReplayError) as error:
                output.warn(str(error))
                continue
            if not listing.desync and query.matches(listing, mark):
                found += 1
                text = None if as_json else _line(listing, mark, path)
                output.event("replay", text, **_summary(listing, mark, path))
    finally:
        index.save()
    if not paths:
        output.say(f"There are no replays in {replay_folder()} yet. Every match leaves one.")
    elif search and not found:
        output.say(f"None of the {len(paths):,} replays matches {search!r}.")


def _line(listing: Listing, mark: Mark, path: str) -> str:
    given = "* " * mark.starred + f"{plain(mark.title)}: " * bool(mark.title)
    what = f"{GAMES[listing.game].title}, {clock_time(listing.ticks)}, {_some(listing.names)}"
    return f"{local_date(listing.date)}  {given}{what}. {_outcome(listing)}\n  {path}"


@app.command()
def info(file: File, as_json: shared.Json = False) -> None:
    """Describe a replay."""
    replay = load_replay(file)
    match, listing = replay.match, listing_of(replay)
    played = played_settings(replay)
    automatic = left_to_the_game(replay, played)
    settings = ", ".join(_setting(name, played, automatic) for name in played)
    weights, repairs = _weights(replay), repairs_of(replay)
    lines = [
        f"{replay.rules_title}, played {local_date(match.date)}",
        f"Players: {', '.join(dict.fromkeys(match.names))}",
        f"Settings: {settings}",
        *([f"Weighted, so the chances were not equal: {', '.join(weights)}"] if weights else []),
        f"Seed: {match.seed}",
        f"Length: {clock_time(replay.tape.ticks)} ({replay.tape.ticks} ticks)",
        *map(repair_line, repairs),
        _outcome(listing),
    ]
    Output(as_json).event(
        "replay",
        "\n".join(lines),
        **_summary(listing, Marks().of(str(file)), str(file)),
        seed=match.seed,
        settings=match.settings,
        all_settings=played | automatic,
        automatic_settings={name: played[name] for name in automatic},
        weighted=bool(weights),
        rules_version=match.rules_version,
        repairs=[*map(repair_keys, repairs)],
    )


def _setting(name: str, played: Played, automatic: Played) -> str:
    value = played[name]
    words = "unknown" if value is None else spelled(value)
    return f"{name}={automatic[name]} ({words})" if name in automatic else f"{name}={words}"


@app.command("verify")
def verify_file(
    file: Annotated[Path, Argument(metavar="FILE", help="A replay, or a raffle's receipt.")],
    as_json: shared.Json = False,
) -> None:
    """Play a replay through, and check every hash in it, its result, and a raffle's seed."""
    if text := receipt_text_in(file):
        verify_receipt(text, file, Output(as_json))
        return
    replay = load_replay(file)
    outcome = verified_world(replay, file)
    seed = " It has no receipt to check." * bool(replay.match.lineup)
    if proof := replay.match.proof:
        seed = (
            " The seed follows from its receipt." if proof.contributions else " Its seed was fixed."
        )
    complete = replay.result is not None
    hashed = hex_hash(outcome.hash())
    Output(as_json).event(
        "verified",
        f"Verified to tick {outcome.tick}, hash {hashed}.{seed}" + ("" if complete else f" {CUT}"),
        tick=outcome.tick,
        hash=hashed,
        complete=complete,
    )


def _summary(listing: Listing, mark: Mark, path: str) -> dict[str, Any]:
    return {
        "path": path,
        **game_keys(listing.game),
        "names": listing.names,
        "date": iso_date(listing.date),
        "ticks": listing.ticks,
        "complete": listing.complete,
        "void": listing.void,
        "winners": listing.winners,
        "cup": listing.cup,
        "title": mark.title,
        "starred": mark.starred,
    }


def _weights(replay: Replay) -> list[str]:
    """Whatever gave a name of a raffle other chances than the rest."""
    names = replay.match.names if replay.match.lineup else []
    # The config's, as that is what the rules read.
    healths = replay.match.config.get("health", [])[: len(names)] if names else []
    usual = Counter(healths).most_common(1)[0][0] if healths else 0
    own = [f"{n} had health {h}" for n, h in zip(names, healths, strict=False) if h != usual]
    entries = Counter(names)
    unequal = len(set(entries.values())) > 1
    return own + [f"{name} was in {n} times" for name, n in entries.items() if unequal and n > 1]


def _outcome(listing: Listing) -> str:
    if not listing.complete:
        return CUT
    if listing.void:
        return "No result: the match was void, or its host ended it."
    return f"Won by {', '.join(listing.winners)}." if listing.winners else "No winner."


def _some(names: list[str]) -> str:
    return ", ".join(names) if len(names) <= 8 else f"{len(names)} names"
