"""Freeze the newest rules and golden files for a release.

It writes the list of fields of each version of the rules that has none, and adds the checksum of
every new golden file to tests/golden/released.sha256. The tests then fail if one of them changes.
"""

import argparse
import hashlib
from pathlib import Path

from p2p_arena.games.registry import GAMES
from p2p_arena.sim.fields import fields_of, state_struct
from tools.environment import ROOT

CHECKSUMS = ROOT / "tests" / "golden" / "released.sha256"
FIELD_LISTS = ROOT / "p2p_arena" / "sim" / "released"
SELFTESTS = ROOT / "p2p_arena" / "store" / "selftest"


def frozen_files() -> dict[str, str]:
    """Each released file's SHA-256, by its path in the repository."""
    lines = CHECKSUMS.read_text(encoding="utf-8").splitlines()
    return {path: checksum for checksum, path in (line.split("  ") for line in lines)}


def list_fields(folder: Path) -> None:
    for game in GAMES.values():
        path = folder / f"{game.core}-v{game.rules_version}.txt"
        if not path.exists():
            lines = (f"{field.path}\n" for field in fields_of(state_struct(game.core)))
            path.write_bytes("".join(lines).encode())


def main() -> None:
    argparse.ArgumentParser(description=__doc__).parse_args()
    list_fields(FIELD_LISTS)
    frozen = frozen_files()
    for folder in (CHECKSUMS.parent, FIELD_LISTS, SELFTESTS):
        for path in sorted(folder.rglob("*")):
            name = path.relative_to(ROOT).as_posix()
            if path.is_file() and path != CHECKSUMS and name not in frozen:
                frozen[name] = hashlib.sha256(path.read_bytes()).hexdigest()
                print(f"Froze {name}")
    CHECKSUMS.write_bytes("".join(f"{frozen[name]}  {name}\n" for name in sorted(frozen)).encode())


if __name__ == "__main__":
    main()
