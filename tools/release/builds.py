"""Check that every build plays the same frames.

It builds the core into a standalone runner in many ways. Each plays the golden replays' inputs and
seeded random inputs for every game, and steps on from every word of a state damaged in turn.
"""

import argparse
import os
import shutil
import struct
import subprocess
import sys
import tempfile
from array import array
from dataclasses import dataclass
from pathlib import Path
from random import Random

from p2p_arena.games.registry import GAMES
from p2p_arena.sim.core import ffi, lib
from p2p_arena.sim.world import World
from p2p_arena.store.replays import load_replay, selftest_path
from tools.check import C_WARNINGS
from tools.environment import ROOT
from tools.release.golden import FOLDER as GOLDEN

CORES = sorted({game.core for game in GAMES.values()})
SANITIZERS = ("-g", "-O1", "-fsanitize=address,undefined", "-fno-sanitize-recover=all")
RANDOM_MATCHES = 6
RANDOM_TICKS = 4000


@dataclass(frozen=True)
class Build:
    compiler: str
    flags: tuple[str, ...] = ("-O2", "-static")
    launcher: str = ""

    @property
    def missing(self) -> list[str]:
        return [tool for tool in (self.compiler, self.launcher) if tool and not shutil.which(tool)]


BUILDS = {
    "gcc -O0": Build("gcc", ("-O0",)),
    "gcc -O2": Build("gcc", ("-O2",)),
    "clang -O0": Build("clang", ("-O0",)),
    "clang -O2": Build("clang", ("-O2",)),
    "gcc with ASan and UBSan": Build("gcc", SANITIZERS),
    "clang with ASan and UBSan": Build("clang", SANITIZERS),
    "aarch64": Build("aarch64-linux-gnu-gcc", launcher="qemu-aarch64"),
    "i686": Build("i686-linux-gnu-gcc", launcher="qemu-i386"),
    "s390x (big-endian)": Build("s390x-linux-gnu-gcc", launcher="qemu-s390x"),
}
WINDOWS = {"Windows x64 under wine": Build("x86_64-w64-mingw32-gcc", launcher="wine")}


@dataclass(frozen=True)
class Job:
    core: str
    opening: World
    inputs: "array[int]"
    ticks: int
    damage: bool = False

    def encode(self) -> bytes:
        config = array("I", bytes(ffi.buffer(self.opening.config)))
        spans = [n for span in self.opening.layout.spans for n in (span.start, len(span))]
        head = [CORES.index(self.core), len(spans) // 2, *spans, self.damage, len(config)]
        words = [*head, *config, self.ticks, *self.inputs]
        return struct.pack(f"<{len(words)}I", *words)

    def digest(self) -> str:
        """Of every tick's hash, from the core that the game itself uses."""
        hashes = array("I")
        self.opening.copy().run(self.inputs, self.ticks, hashes)
        return f"{lib.arena_hash(ffi.from_buffer('uint32_t[]', hashes), len(hashes)):08x}"


def all_jobs() -> list[Job]:
    shipped = [selftest_path(game.name, n) for game in GAMES.values() for n in game.rules_versions]
    jobs = []
    for path in [*shipped, *sorted(GOLDEN.glob("*.replay"))]:
        replay = load_replay(path)
        inputs = replay.tape.rows(0, replay.tape.ticks)
        jobs.append(
            Job(replay.game.core, replay.opening, inputs, replay.tape.ticks, path in shipped)
        )
        if path in shipped:
            for seed in range(RANDOM_MATCHES):
                config = replay.match.config | {
                    "setup": replay.match.config["setup"] | {"seed": seed}
                }
                config["setup"]["last_tick"] = RANDOM_TICKS
                words = _random_inputs(Random(seed), replay.tape.seats, inputs)
                jobs.append(Job(replay.game.core, replay.game.world(config), words, RANDOM_TICKS))
    return jobs


def _random_inputs(random: Random, seats: int, played: "array[int]") -> "array[int]":
    """Half of the words are any 32 bits, and half are ones that a bot once played."""
    row, rows = [0] * seats, array("I")
    for _ in range(RANDOM_TICKS):
        for seat in range(seats):
            if random.random() < 0.1:
                row[seat] = random.choice([random.getrandbits(32), random.choice(played)])
        rows.extend(row)
    return rows


def compile_core(build: Build, main: str, output: Path, *more: str, apart: bool = False) -> None:
    """With `apart`, each file has an object of its own, as gcov needs for files of one name."""
    native = ROOT / "native"
    sources = [ROOT / "tools" / "harness" / "core" / main, *sorted(native.rglob("*.c"))]
    cores = "-DCORES=" + " ".join(f"X({core})" for core in CORES)
    flags = ["-std=c11", *C_WARNINGS, *build.flags, cores, f"-I{native}", *more]
    for number, source in enumerate(sources if apart else ()):
        sources[number] = output.with_name(f"{number}.o")
        subprocess.run([build.compiler, *flags, "-c", source, "-o", sources[number]], check=True)
    subprocess.run([build.compiler, *flags, *sources, "-o", output], check=True)


def digests(build: Build, jobs: list[Job], folder: Path, *, apart: bool = False) -> list[list[str]]:
    """For each job: of its hashes, of its events, and of its damaged states."""
    runner, file = folder / "runner.exe", folder / "jobs"
    compile_core(build, "runner.c", runner, apart=apart)
    file.write_bytes(struct.pack("<I", len(jobs)) + b"".join(job.encode() for job in jobs))
    environment = os.environ | {"WINEPREFIX": str(folder / "wine"), "WINEDEBUG": "-all"}
    command = [*filter(None, [build.launcher]), str(runner), str(file)]
    done = subprocess.run(command, env=environment, stdout=subprocess.PIPE, text=True, check=True)
    return [line.split() for line in done.stdout.splitlines()]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--wine", action="store_true", help="add the Windows build")
    builds = BUILDS | (WINDOWS if parser.parse_args().wine else {})
    if missing := sorted({tool for build in builds.values() for tool in build.missing}):
        sys.exit(f"Missing: {', '.join(missing)}. See docs/benchmarks.md for their packages.")
    jobs = all_jobs()
    print(f"{len(jobs)} matches, {sum(job.ticks for job in jobs)} ticks")
    own = [job.digest() for job in jobs]
    first, agreed = None, []
    for name, build in builds.items():
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
            found = digests(build, jobs, Path(folder))
        first = first or found
        agreed.append(found == first and [line[0] for line in found] == own)
        print(f"{name}: {'the same' if agreed[-1] else 'DIFFERENT'}", flush=True)
    return 0 if all(agreed) else 1


if __name__ == "__main__":
    sys.exit(main())
