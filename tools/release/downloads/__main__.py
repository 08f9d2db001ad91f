"""Build the zips, once `tools/make_downloads.py` has set up what that needs."""

import argparse
import subprocess
import sys
from pathlib import Path

from p2p_arena.store.downloads import DOWNLOAD, download_folder, download_name
from p2p_arena.store.home import explain
from p2p_arena.store.overwriting import require_replaceable
from tools.environment import say
from tools.release.downloads.assembling import build_download
from tools.release.downloads.targets import TARGETS, BuildError


def main() -> int:
    parser = argparse.ArgumentParser(prog="python3 tools/make_downloads.py")
    where = "by default, the folder that `p2p-arena share` and the lobby hand out"
    parser.add_argument("folder", type=Path, nargs="?", default=download_folder(), help=where)
    parser.add_argument("--only", choices=list(TARGETS), action="append", help="just this platform")
    arguments = parser.parse_args()
    for path in (arguments.folder / download_name(name) for name in arguments.only or TARGETS):
        try:
            require_replaceable(path, DOWNLOAD)
        except OSError as error:
            parser.error(f"Will not overwrite {path}: {explain(error)}.")
    failed = False
    for name in arguments.only or TARGETS:
        say(f"Building for {name}")
        try:
            path = build_download(TARGETS[name], arguments.folder)
        except (BuildError, OSError, subprocess.CalledProcessError) as error:
            say(f"Error: {error}")
            failed = True
        else:
            print(f"{path}: {path.stat().st_size / 1e6:.1f} MB", flush=True)
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
