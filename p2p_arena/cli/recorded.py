"""What the commands that play a recorded match share: opening it, its ticks, and writing files."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from p2p_arena.cli.output import CommandError, Exit, Output, hex_hash, usage_error
from p2p_arena.cli.overwriting import cannot_write
from p2p_arena.desync.case import Case
from p2p_arena.party.raffle.flaws import flaw_in
from p2p_arena.party.text import plain
from p2p_arena.replay.repairs import Repair
from p2p_arena.replay.replay import Mismatch, Replay, verify, wrong_result
from p2p_arena.sim.core import TICKS_PER_SECOND, Tick, clock_time
from p2p_arena.sim.world import World
from p2p_arena.store.bundles import load_recorded
from p2p_arena.store.home import atomic_writer

CUT = "The file is cut: it stops before the end of the match."


def replay_in(path: Path) -> Replay:
    """A replay, or the match in a bundle."""
    recorded = load_recorded(path)
    return recorded.replay if isinstance(recorded, Case) else recorded


def repair_line(repair: Repair) -> str:
    what = "state was corrupted" if repair.cause == "corrupted" else "inputs were not the host's"
    when = f"at tick {repair.tick}, {clock_time(repair.tick)} in"
    return f"A desync {when}, was repaired: {plain(repair.name)}'s {what}."


def repair_keys(repair: Repair) -> dict[str, object]:
    return {"tick": repair.tick, "name": repair.name, "cause": repair.cause}


def failed_check(path: Path, why: str) -> CommandError:
    return CommandError(Exit.CHECK_FAILED, "mismatch", f"{path} does not verify: {why}.")


def verified_world(replay: Replay, path: Path) -> World:
    """Its last, if every hash, its result and a raffle's seed are what they should be."""
    if isinstance(outcome := verify(replay), Mismatch):
        hashes = (
            f"hash {hex_hash(outcome.recorded)}, and its inputs give {hex_hash(outcome.played)}"
        )
        raise failed_check(path, f"at tick {outcome.tick} it has {hashes}")
    if flaw := flaw_in(replay.match):
        raise failed_check(path, flaw)
    if replay.result and (played := wrong_result(replay, outcome)):
        stored, real = (", ".join(each.winners) or "nobody" for each in (replay.result, played))
        why = f"it says that {stored} won, and its inputs say {real}"
        why = why if stored != real else "its scores and figures are not those that its inputs give"
        raise failed_check(path, why)
    return outcome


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


def write_file(out: Path, data: bytes) -> None:
    with writing(out), atomic_writer(out) as file:
        file.write(data)


@contextmanager
def writing(out: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise cannot_write(out, error) from None
