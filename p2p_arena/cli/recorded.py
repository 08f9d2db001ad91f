"""What the commands that play a recorded match share: opening it, its ticks, and writing files."""

import secrets
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from p2p_arena.cli.output import CommandError, Exit, Output, usage_error
from p2p_arena.desync.case import Case
from p2p_arena.replay.replay import Mismatch, Replay, verify
from p2p_arena.sim.core import TICKS_PER_SECOND, Tick
from p2p_arena.store.bundles import load_recorded
from p2p_arena.store.home import explain

CUT = "The file is cut: it stops before the end of the match."


def replay_in(path: Path) -> Replay:
    """A replay, or the match in a bundle."""
    recorded = load_recorded(path)
    return recorded.replay if isinstance(recorded, Case) else recorded


def second_before(tick: Tick) -> Tick:
    """The first tick that a recorded hash vouches for, as there is one a second."""
    return (tick - 1) // TICKS_PER_SECOND * TICKS_PER_SECOND + 1


def open_to_play(path: Path, output: Output) -> tuple[Replay, Tick | None]:
    """With the tick from which this build may play another match, of which it also warns."""
    recorded = load_recorded(path)
    replay = recorded.replay if isinstance(recorded, Case) else recorded
    if recorded is replay and replay.result is None:
        output.warn(CUT)
    if not isinstance(outcome := verify(replay), Mismatch):
        return replay, None
    first = second_before(outcome.tick)
    output.warn(
        f"This build plays the match differently, from between ticks {first} and {outcome.tick}. "
        "What it shows after that is not the recorded match."
    )
    return replay, first


def tick_within(replay: Replay, tick: Tick, option: str) -> Tick:
    if not 0 <= tick <= replay.tape.ticks:
        raise usage_error(f"{option} must be from 0 to {replay.tape.ticks} here, not {tick}.")
    return tick


def stretch_within(replay: Replay, first: Tick, last: Tick | None) -> tuple[Tick, Tick]:
    last = tick_within(replay, replay.tape.ticks if last is None else last, "--to")
    if tick_within(replay, first, "--from") > last:
        raise usage_error(f"--from {first} is after --to {last}.")
    return first, last


def write_file(out: Path, pieces: Iterable[bytes]) -> int:
    """A failure or Ctrl+C leaves whatever was there before. Gives the size."""
    draft = out.parent / f".{secrets.token_hex(4)}{out.suffix}"
    try:
        with draft.open("xb") as file:
            size = sum(map(file.write, pieces))
        draft.replace(out)
    except OSError as error:
        message = f"Cannot write {out}: {explain(error)}."
        raise CommandError(Exit.BAD_INPUT, "cannot_write", message) from None
    finally:
        with suppress(OSError):
            draft.unlink()
    return size
