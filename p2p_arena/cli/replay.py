"""The `replay` commands that list, describe and check files."""

from collections import Counter
from pathlib import Path
from typing import Annotated, Any

from msgspec.structs import asdict
from typer import Argument, Typer

from p2p_arena.cli import options as shared
from p2p_arena.cli.output import (
    CommandError,
    Exit,
    Output,
    game_keys,
    hex_hash,
    iso_date,
    local_date,
)
from p2p_arena.cli.recorded import CUT
from p2p_arena.replay.chunks import ReplayError
from p2p_arena.replay.replay import Mismatch, Replay, verify, wrong_result
from p2p_arena.sim.core import clock_time
from p2p_arena.store.preferences import spelled
from p2p_arena.store.replays import load_replay, replay_folder, replay_paths

app = Typer(help="Look into replays.")

File = Annotated[Path, Argument(metavar="FILE", help="A replay.")]


@app.command("list")
def list_folder(as_json: shared.Json = False) -> None:
    """List the replays that this machine has recorded, newest first."""
    output = Output(as_json)
    paths = replay_paths()
    for path in paths:
        try:
            replay = load_replay(path)
        except ReplayError as error:
            output.warn(str(error))
            continue
        match = replay.match
        text = (
            f"{local_date(match.date)}  {replay.game.title}, {clock_time(replay.tape.ticks)}, "
            f"{_some(match.names)}. {_outcome(replay)}\n  {path}"
        )
        output.event("replay", text, **_summary(replay, path))
    if not paths:
        output.say(f"There are no replays in {replay_folder()} yet. Every match leaves one.")


@app.command()
def info(file: File, as_json: shared.Json = False) -> None:
    """Describe a replay."""
    replay = load_replay(file)
    match = replay.match
    values = asdict(replay.game.settings()) | match.settings
    settings = ", ".join(f"{name}={spelled(value)}" for name, value in values.items())
    weights = _weights(replay)
    lines = [
        f"{replay.rules_title}, played {local_date(match.date)}",
        f"Players: {', '.join(match.names)}",
        f"Settings: {settings}",
        *([f"Weighted, so the chances were not equal: {', '.join(weights)}"] if weights else []),
        f"Seed: {match.seed}",
        f"Length: {clock_time(replay.tape.ticks)} ({replay.tape.ticks} ticks)",
        _outcome(replay),
    ]
    Output(as_json).event(
        "replay",
        "\n".join(lines),
        **_summary(replay, file),
        seed=match.seed,
        settings=match.settings,
        all_settings=values,
        weighted=bool(weights),
        rules_version=match.rules_version,
    )


@app.command("verify")
def verify_file(file: File, as_json: shared.Json = False) -> None:
    """Play a replay through, and check every hash in it, and its result."""
    replay = load_replay(file)
    outcome = verify(replay)
    if isinstance(outcome, Mismatch):
        raise CommandError(
            Exit.CHECK_FAILED,
            "mismatch",
            f"{file} does not verify: at tick {outcome.tick} it has hash "
            f"{hex_hash(outcome.recorded)}, and its inputs give {hex_hash(outcome.played)}.",
        )
    if replay.result and (played := wrong_result(replay, outcome)):
        stored, real = (", ".join(each.winners) or "nobody" for each in (replay.result, played))
        why = f"it says that {stored} won, and its inputs say {real}"
        why = why if stored != real else "its scores and figures are not those that its inputs give"
        raise CommandError(Exit.CHECK_FAILED, "mismatch", f"{file} does not verify: {why}.")
    complete = replay.result is not None
    hashed = hex_hash(outcome.hash())
    Output(as_json).event(
        "verified",
        f"Verified to tick {outcome.tick}, hash {hashed}." + ("" if complete else f" {CUT}"),
        tick=outcome.tick,
        hash=hashed,
        complete=complete,
    )


def _summary(replay: Replay, path: Path) -> dict[str, Any]:
    return {
        "path": str(path),
        **game_keys(replay.match.game),
        "names": replay.match.names,
        "date": iso_date(replay.match.date),
        "ticks": replay.tape.ticks,
        "complete": replay.result is not None,
        "void": replay.result is not None and not replay.result.finishers,
        "winners": replay.result.winners if replay.result else [],
    }


def _weights(replay: Replay) -> list[str]:
    """Whatever gave a name of a draw other chances than the rest."""
    names = replay.match.names if replay.match.lineup else []
    # The config's, as that is what the rules read.
    healths = replay.match.config.get("health", [])[: len(names)] if names else []
    usual = max(healths, key=healths.count, default=0)
    own = [f"{n} had health {h}" for n, h in zip(names, healths, strict=False) if h != usual]
    entries = Counter(names)
    unequal = len(set(entries.values())) > 1
    return own + [f"{name} was in {n} times" for name, n in entries.items() if unequal and n > 1]


def _outcome(replay: Replay) -> str:
    if replay.result is None:
        return CUT
    if not replay.result.finishers:
        return "No result: the match was void, or its host ended it."
    return f"Won by {', '.join(replay.result.winners)}." if replay.result.winners else "No winner."


def _some(names: list[str]) -> str:
    return ", ".join(names) if len(names) <= 8 else f"{len(names)} names"
