"""Plant bugs in the core, and see what the debugger says.

Real processes play on loopback. A bug that keeps state outside the world plays against itself.
Two copies of any other play against one good build, which they would outvote.
"""

import argparse
import sys
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from p2p_arena.cli.options import arguments_for
from p2p_arena.desync.case import Case
from p2p_arena.desync.comparison import START
from p2p_arena.games.registry import GAMES
from p2p_arena.sim.core import Tick
from p2p_arena.store.bundles import load_case
from tools.environment import ROOT
from tools.harness.planting import (
    HIDDEN_STATE,
    KINDS,
    NEW_FIELD,
    PLANTED_FIELD,
    Bug,
    build_with,
    choose_bug,
)
from tools.harness.processes import Party, run, wait_for
from tools.harness.watching import Debuggee, first_differing_write, phase_of
from tools.release.golden import FOLDER
from tools.watch import fields_to_watch

GOOD = "Good"


@dataclass
class Finding:
    """None is for what does not apply."""

    bug: Bug
    selftest_says: str
    """Empty if it passes."""
    case: Case | None = None
    cause_is_right: bool | None = None
    blames_the_good: bool | None = None
    phase_is_right: bool | None = None
    traced_to: str | None = None
    """`line`, `spoiled write` or `nothing`."""

    @property
    def fails_selftest(self) -> bool:
        return bool(self.selftest_says)

    @property
    def holds(self) -> bool:
        wronged = self.fails_selftest and self.blames_the_good
        return False not in (self.cause_is_right, self.phase_is_right) and not wronged


def play(bug: Bug, planted: dict[str, str], folder: Path, seed: int, ticks: Tick) -> Case | None:
    """The host's bundle of the first desync, if there is one."""
    game, alone = GAMES[bug.game], bug.kind in HIDDEN_STATE
    crowd = (
        [f"--names={FOLDER / 'names.txt'}"]
        if game.seatless
        else [f"--bots={min(3, game.max_seats - 2)}"]
    )
    match = [*arguments_for(bug.game), *crowd, f"--players={3 - alone}", f"--seed={seed}"]
    loopback = {"P2P_ARENA_INTERFACE": "127.0.0.1"}
    with Party(folder) as party:
        own = loopback | (planted if alone else {})
        host = party.host(
            *match, f"--ticks={ticks}", name="Planted" if alone else GOOD, environment=own
        )
        for number in range(2 - alone):
            party.join(f"Planted {number + 1}", environment=loopback | planted)
        wait_for(lambda: host.all("desync") or host.all("ended"), "an end", ticks / 60 + 120)
        return load_case(Path(found[0]["bundle"])) if (found := host.all("desync")) else None


def trace(finding: Finding, case: Case, tree: Path, cache: Path) -> None:
    """gdb says in which phases the planted line runs, apart from what the core traced."""
    bug, said = finding.bug, case.comparison.phase
    if bug.kind == NEW_FIELD:
        sides = case.comparison.first, case.comparison.second
        named = any(case.comparison.only_in(side) == [PLANTED_FIELD] for side in sides)
        finding.phase_is_right, finding.traced_to = said == START, "line" if named else "nothing"
        return
    tick = 0 if said == START else case.bundle.tick
    good, planted = (Debuggee(each, case.replay, cache) for each in (ROOT, tree))
    phases = {phase_of(stack) for stack in planted.stacks_at(tick, bug.file, bug.line)}
    finding.phase_is_right, finding.traced_to = said in phases, "nothing"
    found = first_differing_write((good, planted), tick, fields_to_watch(case, []))
    if found and (write := found[1] or found[0]):
        if any(place[1:] == (bug.file, bug.line) for place in write.stack) and found[1]:
            finding.traced_to = "line"
        elif phase_of(write.stack) in phases:
            finding.traced_to = "spoiled write"


def examine(bug: Bug, cache: Path, seed: int, ticks: Tick) -> Finding:
    with tempfile.TemporaryDirectory() as scratch:
        tree = Path(scratch, "tree")
        planted = build_with(bug, tree, cache)
        finding = Finding(bug, run("desync", "selftest", **planted).stderr)
        if case := play(bug, planted, Path(scratch), seed, ticks):
            hidden = bug.kind in HIDDEN_STATE
            expected = "nondeterministic" if hidden else "different_build"
            finding.case, finding.blames_the_good = case, GOOD in case.blamed
            finding.cause_is_right = case.verdict.cause == expected and not (hidden and case.blamed)
            if not hidden:
                trace(finding, case, tree, cache)
    return finding


def describe(finding: Finding) -> str:
    bug, case = finding.bug, finding.case
    facts = [f"{bug.game}, {bug.kind} at {bug.file}:{bug.line}"]
    facts += ["the self-test misses it"] * (not finding.fails_selftest)
    if case:
        facts += [f"{case.verdict.cause} at tick {case.bundle.tick} in {case.comparison.phase}"]
        facts += [
            f"blamed: {', '.join(case.blamed) or 'nobody'}",
            f"traced to: {finding.traced_to}",
        ]
    return "; ".join([*facts, *["no desync"] * (not case), *["WRONG"] * (not finding.holds)])


def tally(findings: list[Finding]) -> Counter[str]:
    counts: Counter[str] = Counter()
    for each in findings:
        missed = bool(each.case) and not each.fails_selftest
        counts += Counter(
            {
                "planted": 1,
                "desyncs": bool(each.case),
                "right cause": bool(each.cause_is_right),
                "missed by the self-test": missed,
                "good build blamed": bool(each.blames_the_good),
                "right phase": bool(each.phase_is_right),
                f"traced to {each.traced_to}": bool(each.traced_to),
            }
        )
    return counts


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1, help="for the lines and the matches")
    parser.add_argument("--ticks", type=int, default=1800, help="the longest that a match runs")
    parser.add_argument("--jobs", type=int, default=3, help="matches at once")
    parser.add_argument("--only", default="", help="only bugs with this in their game or kind")
    arguments, findings = parser.parse_args(), []
    wanted = [
        (game, kind) for game in GAMES for kind in KINDS if arguments.only in f"{game} {kind}"
    ]
    bugs = [choose_bug(game, kind, arguments.seed) for game, kind in wanted]
    with tempfile.TemporaryDirectory() as cache, ThreadPoolExecutor(arguments.jobs) as pool:
        one = partial(examine, cache=Path(cache), seed=arguments.seed, ticks=arguments.ticks)
        for finding in pool.map(one, bugs):
            print(describe(finding), flush=True)
            findings.append(finding)
    for kind in (*KINDS, "all"):
        counts = tally([each for each in findings if kind in (each.bug.kind, "all")])
        print(f"{kind}: {', '.join(f'{count} {name}' for name, count in counts.items())}")
    if not any(each.case for each in findings):
        sys.exit("No bug caused a desync, so the debugger was not tried.")
    return 0 if all(each.holds for each in findings) else 1


if __name__ == "__main__":
    sys.exit(main())
