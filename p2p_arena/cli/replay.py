"""The `replay` commands."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Typer

from p2p_arena.cli import options as shared
from p2p_arena.cli.output import CommandError, Exit, Output, hex_hash
from p2p_arena.replay.replay import Mismatch, verify
from p2p_arena.store.replays import load_replay

app = Typer(help="Look into replays.")

File = Annotated[Path, Argument(metavar="FILE", help="A replay.")]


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
        f"Verified to tick {outcome.tick}, hash {hashed}."
        + ("" if complete else " The file is cut: it stops before the end of the match."),
        tick=outcome.tick,
        hash=hashed,
        complete=complete,
    )
