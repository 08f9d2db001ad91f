"""Measure how much of the rules the self-test runs."""

import argparse
import json
import subprocess
import sys
import tempfile
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

from p2p_arena.store.replays import load_replay, selftest_paths
from tools.environment import ROOT
from tools.release.builds import Build, Job, digests

GOAL = 0.95


def lines_run(paths: Iterable[Path]) -> dict[str, dict[tuple[str, int], bool]]:
    """By the folder or file in native/games: whether each line ran, as gcov counts them."""
    replays = map(load_replay, paths)
    jobs = [
        Job(r.game.core, r.opening, r.tape.rows(0, r.tape.ticks), r.tape.ticks) for r in replays
    ]
    found: dict[str, dict[tuple[str, int], bool]] = defaultdict(dict)
    with tempfile.TemporaryDirectory() as scratch:
        digests(Build("gcc", ("-O0", "--coverage")), jobs, Path(scratch), apart=True)
        command = ["gcov", "--json-format", "--stdout", *map(str, Path(scratch).glob("*.gcda"))]
        report = subprocess.run(command, cwd=scratch, capture_output=True, text=True, check=True)
    for file in (file for unit in report.stdout.splitlines() for file in json.loads(unit)["files"]):
        path = Path(file["file"]).resolve()
        if path.is_relative_to(games := ROOT / "native" / "games"):
            name = path.relative_to(games).as_posix()
            lines = found[name.partition("/")[0].partition(".")[0]]
            for line in file["lines"]:
                key = name, line["line_number"]
                lines[key] = lines.get(key, False) or line["count"] > 0
    return found


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--missed", action="store_true", help="list the lines that never ran")
    listing, fractions = parser.parse_args().missed, []
    for rules, lines in sorted(lines_run(selftest_paths()).items()):
        fractions.append(sum(lines.values()) / len(lines))
        print(f"{rules}: {sum(lines.values())} of {len(lines)} lines, {fractions[-1]:.1%}")
        for name, number in sorted(key for key, ran in lines.items() if listing and not ran):
            text = (ROOT / "native" / "games" / name).read_text().splitlines()[number - 1]
            print(f"  {name}:{number}: {text.strip()}")
    return 0 if min(fractions) >= GOAL else 1


if __name__ == "__main__":
    sys.exit(main())
