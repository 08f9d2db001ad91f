"""One-line bugs, planted by lot in a copy of the core, and that copy built into a whole game."""

import re
import shutil
import subprocess
import sys
import sysconfig
from dataclasses import dataclass
from pathlib import Path
from random import Random

from native.compiling import FLAGS, origin_source
from p2p_arena.games.registry import GAMES
from tools.environment import ROOT
from tools.harness.objects import headers_of, objects_of

_PRODUCT = "(int64_t)a * b"
_MULTIPLYING = {
    "another rounding": f"return arena_saturate(({_PRODUCT} + ARENA_ONE / 2) >> 16);",
    "a static variable": f"static int64_t left; int64_t whole = {_PRODUCT} + left; "
    "left = whole % ARENA_ONE; return arena_saturate(whole / ARENA_ONE);",
    "an uninitialised array": "volatile int32_t bias[64]; "
    "return arena_saturate((int64_t)arena_mul(a, b) + (bias[5] & 1));",
}
"""The body of the function that takes the place of `arena_mul` on the planted line."""
_SCALING = (
    "static inline ArenaVec planted_scale(ArenaVec v, Fixed f) "
    "{ Fixed x = planted_mul(v.x, f); return (ArenaVec){x, planted_mul(v.y, f)}; }"
)
_ROLLING = (
    "static inline int32_t planted_random_between(ArenaRandom *r, int32_t a, int32_t b) "
    "{ arena_random(r); return arena_random_between(r, a, b); }"
)
EXTRA_ROLL, NEW_FIELD = "an extra random roll", "a new field"
HIDDEN_STATE = ("a static variable", "an uninitialised array")
KINDS = ("another rounding", EXTRA_ROLL, *HIDDEN_STATE, NEW_FIELD)
PLANTED_FIELD = "planted"


@dataclass(frozen=True)
class Bug:
    game: str
    kind: str
    file: str
    line: int
    """In the planted tree."""
    text: str
    """The whole file, with the bug in it."""


def choose_bug(game: str, kind: str, seed: int) -> Bug:
    """Any line of that game's rules that can have such a bug is as likely as any other."""
    core = GAMES[game].core
    rules = "artillery" if core == "practice" else core
    if kind == NEW_FIELD:
        lines = (ROOT / (file := f"native/games/{rules}.h")).read_text().splitlines()
        at = lines.index("    ArenaMatch match;") + 1
        lines.insert(at, f"    int32_t {PLANTED_FIELD};")
        return Bug(game, kind, file, at + 1, "\n".join(lines) + "\n")
    call = re.compile(r"arena_(random_between)\(" if kind == EXTRA_ROLL else r"arena_(mul|scale)\(")
    games = ROOT / "native" / "games"
    sources = [*games.glob(f"{rules}.c"), *sorted(games.glob(f"{rules}/*.c"))]
    sites = [
        (path, at)
        for path in sources
        for at, line in enumerate(path.read_text().splitlines())
        if call.search(line) and path.name != "check.c"
    ]
    path, at = Random(f"{game}/{kind}/{seed}").choice(sites)
    lines = path.read_text().splitlines()
    lines[at] = call.sub(r"planted_\1(", lines[at], count=1)
    helpers = _ROLLING
    if kind != EXTRA_ROLL:
        head = "__attribute__((noinline)) static Fixed planted_mul(Fixed a, Fixed b)"
        helpers = f"{head} {{ {_MULTIPLYING[kind]} }} {_SCALING}"
    lines.insert(max(n for n, line in enumerate(lines) if line.startswith("#include")) + 1, helpers)
    return Bug(game, kind, path.relative_to(ROOT).as_posix(), at + 2, "\n".join(lines) + "\n")


def build_with(bug: Bug, tree: Path, cache: Path) -> dict[str, str]:
    """It gives the environment in which Python runs that copy of the game."""
    for name in ("native", "p2p_arena"):
        shutil.copytree(ROOT / name, tree / name, ignore=shutil.ignore_patterns("*.so"))
    (tree / bug.file).write_text(bug.text)
    glue = cache / f"glue-{headers_of(tree).hex()[:16]}.c"
    if not glue.exists():
        script = "from native.compiling import *; write_sources(Path('glue'))"
        subprocess.run(
            [sys.executable, "-c", script], cwd=tree, check=True, stdout=subprocess.DEVNULL
        )
        (tree / "glue" / "core_glue.c").replace(glue)
    (origin := tree / "origin.c").write_text(origin_source(tree / "native"))
    flags = [*FLAGS, "-fPIC", f"-I{sysconfig.get_path('include')}"]
    objects = objects_of(tree, flags, cache, [glue, origin])
    subprocess.run(
        ["gcc", "-shared", *objects, "-o", tree / "p2p_arena/sim/_core.abi3.so"], check=True
    )
    return {"PYTHONPATH": str(tree), "PYTHONSAFEPATH": "1"}
