"""The `desync against` command: one replay on this build and on another's `p2p-arena`."""

import json
import subprocess
from functools import partial
from pathlib import Path
from typing import Annotated, Any

from msgspec import Struct
from typer import Argument

from p2p_arena.cli import options as shared
from p2p_arena.cli.desync.comparing import comparison_keys, comparison_lines
from p2p_arena.cli.output import CommandError, Exit, Output
from p2p_arena.cli.recorded import replay_in
from p2p_arena.desync.comparison import Comparison
from p2p_arena.desync.tracing import Side, Values, own_side
from p2p_arena.lockstep.desync_report import Phase
from p2p_arena.party.decoding import UNDECODABLE, convert
from p2p_arena.replay.replay import Replay, every_hash
from p2p_arena.sim.core import Tick
from p2p_arena.sim.world import Event
from p2p_arena.store.home import explain

_PATIENCE_SECONDS = 120
_THIS, _OTHER = "This build", "The other build"


class _State(Struct):
    """A `state` event."""

    hash: str
    fields: Values
    phases: list[tuple[str, str, int]]
    events: list[Event]


def against(
    program: Annotated[str, Argument(metavar="PROGRAM", help="The other build's p2p-arena.")],
    file: shared.Recorded,
    as_json: shared.Json = False,
) -> None:
    """Play a replay on this build and on another, and name the first tick and phase that differ."""
    replay, output = replay_in(file), Output(as_json)
    ask = partial(_ask, program, file)

    def state_at(tick: Tick) -> _State:
        return convert(ask("state", f"--tick={tick}"), _State)

    try:
        tick = _first_difference(replay, ask("hashes")["hashes"])
        other = (
            None if tick is None else _side(state_at(tick), state_at(tick - 1) if tick else None)
        )
    except (*UNDECODABLE, ValueError, KeyError, TypeError) as error:
        raise _unusable(program, f"it answers as no P2P Arena does ({error})") from None
    if tick is None or other is None:
        last = replay.tape.ticks
        text = f"The same: both builds play all {last} ticks alike."
        output.event("compared", text, parted=None, tick=last, phase=None, values={})
        return
    found = Comparison(replay, tick, own_side(_THIS, replay, tick), other)
    text = "\n".join(
        [f"{replay.game.title}: the first bad tick is {tick}.", *comparison_lines(found)]
    )
    output.event(
        "compared",
        text,
        parted="simulation",
        tick=tick,
        phase=found.phase,
        **comparison_keys(found),
    )
    where = f", in `{found.phase}`" * bool(found.phase)
    raise CommandError(Exit.CHECK_FAILED, "different", f"The builds part at tick {tick}{where}.")


def _first_difference(replay: Replay, hashes: list[str]) -> Tick | None:
    theirs = [int(each, 16) for each in hashes]
    pairs = list(zip(every_hash(replay), theirs, strict=True))
    return next((tick for tick, (ours, other) in enumerate(pairs) if ours != other), None)


def _side(after: _State, before: _State | None) -> Side:
    phases = [Phase(name, int(hashed, 16), rolls) for name, hashed, rolls in after.phases]
    side = Side(_OTHER, int(after.hash, 16), after.fields, phases=phases, events=after.events)
    return side._replace(before=before.fields, before_hash=int(before.hash, 16)) if before else side


def _ask(program: str, file: Path, command: str, *options: str) -> Any:
    arguments = [program, "replay", command, str(file.absolute()), *options, "--json"]
    try:
        done = subprocess.run(
            arguments, stdin=subprocess.DEVNULL, capture_output=True, timeout=_PATIENCE_SECONDS
        )
    except OSError as error:
        raise _unusable(program, explain(error)) from None
    except subprocess.TimeoutExpired:
        raise _unusable(program, f"it gave no answer in {_PATIENCE_SECONDS} s") from None
    if done.returncode:
        said = done.stderr.decode(errors="replace").strip().splitlines()
        raise _unusable(
            program, said[-1].rstrip(".") if said else f"it exits with {done.returncode}"
        )
    return json.loads(done.stdout)


def _unusable(program: str, cause: str) -> CommandError:
    return CommandError(Exit.CANNOT_COMPARE, "bad_file", f"Cannot compare with {program}: {cause}.")
