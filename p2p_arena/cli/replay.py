"""The `replay` commands that need no display."""

from collections.abc import Iterable
from heapq import merge
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option, Typer

from p2p_arena.cli import options as shared
from p2p_arena.cli.output import (
    CommandError,
    Exit,
    Output,
    game_keys,
    hex_hash,
    iso_date,
    local_date,
    usage_error,
)
from p2p_arena.replay.chunks import ReplayError
from p2p_arena.replay.playback import Playback
from p2p_arena.replay.replay import Mismatch, Replay, verify
from p2p_arena.replay.transcript import Press, presses
from p2p_arena.sim.core import Tick, clock_time
from p2p_arena.sim.world import Event
from p2p_arena.store.replays import load_replay, replay_folder, replay_paths

CUT = "The file is cut: it stops before the end of the match."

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
    settings = ", ".join(f"{name}={value}" for name, value in match.settings.items())
    lines = [
        f"{replay.rules_title}, played {local_date(match.date)}",
        f"Players: {', '.join(match.names)}",
        f"Settings: {settings or 'the defaults'}",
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
        rules_version=match.rules_version,
    )


@app.command("verify")
def verify_file(file: File, as_json: shared.Json = False) -> None:
    """Play a replay through, and check every hash in it."""
    replay = load_replay(file)
    outcome = verify(replay)
    if isinstance(outcome, Mismatch):
        raise CommandError(
            Exit.CHECK_FAILED,
            "mismatch",
            f"{file} does not verify: at tick {outcome.tick} it has hash "
            f"{hex_hash(outcome.recorded)}, and its inputs give {hex_hash(outcome.played)}.",
        )
    complete = replay.result is not None
    hashed = hex_hash(outcome.hash())
    Output(as_json).event(
        "verified",
        f"Verified to tick {outcome.tick}, hash {hashed}." + ("" if complete else f" {CUT}"),
        tick=outcome.tick,
        hash=hashed,
        complete=complete,
    )


@app.command()
def dump(file: File, as_json: shared.Json = False) -> None:
    """Print every change of input and every event, in order."""
    replay = load_replay(file)
    output, names, last = Output(as_json), replay.match.names, replay.tape.ticks
    events = Playback(replay).events_between(0, last)
    both: list[Iterable[Press | Event]] = [presses(replay, 0, last), events]
    for item in merge(*both, key=lambda item: item.tick):
        if isinstance(item, Press):
            output.event("input", f"{item.tick:7}  {item.name}: {item.keys}", **item._asdict())
            continue
        kind = replay.game.events(item.kind).name.lower()
        name, other = (
            names[n] if 0 <= n < len(names) else None for n in (item.seat, item.other_seat)
        )
        who = " -> ".join(filter(None, [name, other]))
        output.event(
            "happened",
            f"{item.tick:7}  * {kind} {who}".rstrip()
            + f" (value {item.value}, at {item.x:.1f}, {item.y:.1f})",
            tick=item.tick,
            kind=kind,
            name=name,
            other=other,
            value=item.value,
            x=item.x,
            y=item.y,
        )
    if replay.result is None:
        output.warn(CUT)


@app.command()
def state(
    file: File,
    tick: Annotated[int, Option(metavar="T", help="From 0, before the first tick.")],
    as_json: shared.Json = False,
) -> None:
    """Print every named field of the world at a tick."""
    replay = load_replay(file)
    world = replay.opening.copy()
    world.play(replay.tape, tick_within(replay, tick, "--tick"))
    fields, hashed = world.values(), hex_hash(world.hash())
    lines = [
        f"Tick {tick}, hash {hashed}",
        *(f"{path} = {value}" for path, value in fields.items()),
    ]
    Output(as_json).event("state", "\n".join(lines), tick=tick, hash=hashed, fields=fields)


def tick_within(replay: Replay, tick: Tick, option: str) -> Tick:
    if not 0 <= tick <= replay.tape.ticks:
        raise usage_error(f"{option} must be from 0 to {replay.tape.ticks} here, not {tick}.")
    return tick


def _summary(replay: Replay, path: Path) -> dict[str, Any]:
    return {
        "path": str(path),
        **game_keys(replay.match.game),
        "names": replay.match.names,
        "date": iso_date(replay.match.date),
        "ticks": replay.tape.ticks,
        "complete": replay.result is not None,
        "winners": replay.result.winners if replay.result else [],
    }


def _outcome(replay: Replay) -> str:
    if replay.result is None:
        return CUT
    return f"Won by {', '.join(replay.result.winners)}." if replay.result.winners else "No winner."


def _some(names: list[str]) -> str:
    return ", ".join(names) if len(names) <= 8 else f"{len(names)} names"
