"""Show the lines that write a field in one tick.

It needs gdb. With `--against`, it shows the first write at which two source trees differ.
"""

import argparse
import shutil
import sys
import tempfile
from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from pathlib import Path

from p2p_arena.desync.bundle import BundleError
from p2p_arena.desync.case import Case
from p2p_arena.desync.differences import shown
from p2p_arena.prose import joined
from p2p_arena.replay.chunks import ReplayError
from p2p_arena.replay.replay import Replay
from p2p_arena.sim.core import Tick, read_tick
from p2p_arena.sim.fields import Field
from p2p_arena.store.bundles import load_recorded
from tools.environment import ROOT
from tools.harness.watching import WATCHPOINTS, Debuggee, WatchError, Write, first_differing_write

MOST_FIELDS = 32


def fields_to_watch(recorded: Case | Replay, paths: Sequence[str]) -> list[Field]:
    """With none named, those that differ in a bundle."""
    replay = recorded.replay if isinstance(recorded, Case) else recorded
    known = {field.path: field for field in replay.opening.fields}
    if not paths and isinstance(recorded, Case):
        paths = [each.path for each in recorded.differences if each.path in known][:MOST_FIELDS]
    if not paths:
        raise WatchError("name a field to watch")
    for path in paths:
        if path not in known:
            nearest = ", ".join(get_close_matches(path, known, cutoff=0))
            raise WatchError(f"there is no field {path!r}. The nearest are: {nearest}")
    return [known[path] for path in paths]


def describe(write: Write, tree: Path) -> Iterator[str]:
    yield f"{write.field.path}: {shown(write.old)} -> {shown(write.new)}"
    for depth, (function, file, line) in enumerate(write.stack):
        if depth and file == "native/match.c":
            return
        source = (tree / file).read_text(encoding="utf-8").splitlines()[line - 1].strip()
        yield f"  {'from' if depth else 'at'} {file}:{line}, in {function}: {source}"


def report(replay: Replay, tick: Tick, fields: list[Field], trees: list[Path]) -> Iterator[str]:
    if not 0 <= tick <= replay.tape.ticks:
        raise WatchError(f"the tick must be from 0 to {replay.tape.ticks} here")
    with tempfile.TemporaryDirectory() as scratch:
        built = [Debuggee(tree, replay, Path(scratch)) for tree in trees]
        if len(built) == 1:
            batches = (fields[at : at + WATCHPOINTS] for at in range(0, len(fields), WATCHPOINTS))
            writes = [write for batch in batches for write in built[0].writes(tick, batch)]
            yield from (line for write in writes for line in describe(write, trees[0]))
            yield from [f"Nothing changes those fields in tick {tick}."] * (not writes)
        elif found := first_differing_write(built, tick, fields):
            yield f"The first write that differs in tick {tick}:"
            for tree, write in zip(trees, found, strict=True):
                yield f"\n{tree}"
                yield from describe(write, tree) if write else ["No further write."]
        else:
            yield f"Both trees write the same to those fields in tick {tick}."


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path, help="a replay or a bundle")
    parser.add_argument("tick", type=read_tick, help="such as 300, 0:05 or 5s; 0 is the start")
    parser.add_argument("fields", nargs="*", help="by default, those that differ in a bundle")
    parser.add_argument("--tree", type=Path, default=ROOT, help="the sources, if not these")
    parser.add_argument("--against", type=Path, metavar="TREE", help="other sources to compare")
    arguments = parser.parse_args()
    try:
        if missing := [tool for tool in ("gcc", "gdb") if not shutil.which(tool)]:
            raise WatchError(f"it needs {joined(missing)}")
        recorded = load_recorded(arguments.file)
        fields = fields_to_watch(recorded, arguments.fields)
        replay = recorded.replay if isinstance(recorded, Case) else recorded
        trees = [tree.resolve() for tree in (arguments.tree, arguments.against) if tree]
        for line in report(replay, arguments.tick, fields, trees):
            print(line)
    except (WatchError, BundleError, ReplayError) as error:
        print(f"Error: {str(error).rstrip('.')}.", file=sys.stderr)
        return 2
    return 0


if __name__ == "__main__":
    sys.exit(main())
