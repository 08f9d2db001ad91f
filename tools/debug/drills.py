"""Time each fault on real processes in network namespaces."""

import argparse
import operator
import os
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

from p2p_arena.lan.addresses import INTERFACE_VARIABLE, LOOPBACK
from p2p_arena.store.downloads import download_folder
from tools.harness import crowds, drills, guests, namespaces


def _linux_download() -> Path:
    if not (path := download_folder() / guests.ZIP).exists():
        sys.exit(f"There is no {path}. Build it with tools/make_downloads.py.")
    return path


DRILLS: dict[str, Callable[[Path], drills.Figures]] = {
    "host killed, 2 peers": lambda folder: drills.host_killed(folder, 2),
    "host killed, 3 peers": lambda folder: drills.host_killed(folder, 3),
    "host killed, 8 peers": lambda folder: drills.host_killed(folder, 8),
    "host's cable pulled, 3 peers": drills.host_unplugged,
    "host's cable pulled, 8 peers": lambda folder: drills.host_unplugged(folder, 8),
    "host's cable pulled, 2 peers": lambda folder: drills.one_of_two_unplugged(folder, 0),
    "guest's cable pulled, 2 peers": lambda folder: drills.one_of_two_unplugged(folder, 1),
    "two of three killed at once": drills.two_of_three_killed,
    "every host killed in turn, 4 peers": drills.every_host_killed,
    "seven of eight quit at once": drills.seven_quit,
    "guest killed and started again": drills.guest_restarted,
    "guest frozen for 10 s": drills.guest_frozen,
    "5% loss on one guest's link, 8 players": lambda folder: drills.lossy(folder, 5, [7]),
    "1% loss on every link, 8 players": lambda folder: drills.lossy(folder, 1, range(8)),
    "host's window frozen for 5 s": drills.window_frozen,
    "spectator joins 30 minutes in, 8 players": drills.late_spectator,
    "flood from one guest": drills.flood,
    "host with a dead second adapter": drills.dead_second_adapter,
    "32 stale copies of the lobby's record": crowds.stale_records,
    "100 records of other lobbies": crowds.other_lobbies,
    "1,100 idle connections at the door": crowds.idle_connections,
    "a guest with a bare laptop": lambda folder: guests.bare_laptop(folder, _linux_download()),
    "seven downloads during a match": lambda folder: guests.seven_downloads(
        folder, _linux_download()
    ),
}
_COMPARISONS = {"<=": operator.le, ">=": operator.ge}


def report(name: str) -> bool:
    try:
        with tempfile.TemporaryDirectory() as folder:
            figures = DRILLS[name](Path(folder))
    except AssertionError as failure:
        print(f"| {name} | FAILED: {failure} | | |", flush=True)
        return False
    held = []
    for what, figure, goal in figures:
        comparison, bound = goal.split()
        held.append(_COMPARISONS[comparison](figure, float(bound)))
        print(
            f"| {name} | {what} | {figure:.2f} | {goal}{'' if held[-1] else ' MISSED'} |",
            flush=True,
        )
    return all(held)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "words", nargs="?", default="", help="only the drills with this in their name"
    )
    words = parser.parse_args().words
    if not namespaces.available():
        sys.exit("The drills need root on Linux, with iproute2 and nftables.")
    os.environ[INTERFACE_VARIABLE] = LOOPBACK
    print("| fault | figure | measured | goal |\n| --- | --- | --- | --- |")
    held = [report(name) for name in DRILLS if words in name]
    return 0 if held and all(held) else 1


if __name__ == "__main__":
    sys.exit(main())
