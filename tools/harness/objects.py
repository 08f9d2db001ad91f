"""Compiling a source tree's core with gcc, a file at a time, and no file twice."""

import hashlib
import secrets
import subprocess
from collections.abc import Iterable, Sequence
from pathlib import Path


def headers_of(tree: Path) -> bytes:
    """A digest of them all."""
    headers = sorted((tree / "native").rglob("*.h"))
    return hashlib.sha256(b"".join(path.read_bytes() for path in headers)).digest()


def objects_of(
    tree: Path, flags: Sequence[str], cache: Path, more: Iterable[Path] = ()
) -> list[Path]:
    """Their symbols name each file by its path within the tree."""
    own = [path.relative_to(tree) for path in sorted((tree / "native").rglob("*.c"))]
    shared, objects = headers_of(tree) + " ".join(flags).encode(), []
    for source in (*own, *more):
        name = source.name if source.is_absolute() else source.as_posix()
        key = hashlib.sha256(shared + name.encode() + (tree / source).read_bytes()).hexdigest()
        if not (path := cache / f"{key}.o").exists():
            draft = cache / f"{secrets.token_hex(8)}.o"
            command = ["gcc", "-std=c11", "-Inative", *flags, "-c", str(source), "-o", str(draft)]
            subprocess.run(command, cwd=tree, check=True)
            draft.replace(path)
        objects.append(path)
    return objects
