"""The downloads that this machine can hand out: zips in a folder, and this copy of the game."""

import re
import stat
import sys
import zipfile
from pathlib import Path
from typing import NamedTuple

import msgspec
from msgspec import Struct

from p2p_arena import VERSION
from p2p_arena.store.home import home
from p2p_arena.store.overwriting import OutputKind

PLATFORMS = ("windows-x64", "macos-arm64", "macos-x64", "linux-x64")
MANIFEST = "download.json"
FORMAT_VERSION = 1

_NAME = re.compile(rf"p2p-arena-([0-9][0-9A-Za-z.+]{{0,30}})-({'|'.join(PLATFORMS)})\.zip")
_UNIX = 3


class Download(NamedTuple):
    name: str
    version: str
    platform: str
    path: Path
    size: int


class Member(Struct, frozen=True, array_like=True):
    """One file of a download."""

    name: str
    """In the zip."""
    source: str
    """From the manifest's folder. For a link, it is what the link says."""
    mode: int
    """As on Unix, whatever the unzipped copy has kept of it."""


class Manifest(Struct, frozen=True):
    """What a download holds. With it, the unzipped game can make the same zip again."""

    version: int
    name: str
    members: list[Member]


def download_folder() -> Path:
    return home() / "downloads"


def download_name(platform: str) -> str:
    return f"p2p-arena-{VERSION}-{platform}.zip"


def downloads_in(folder: Path) -> list[Download]:
    """Its regular files with a download's name, but for links that lead out of it."""
    found = []
    for path in sorted(folder.glob("p2p-arena-*.zip")):
        named = _NAME.fullmatch(path.name)
        if named and path.is_file() and (real := path.resolve()).is_relative_to(folder.resolve()):
            found.append(Download(path.name, named[1], named[2], real, real.stat().st_size))
    return found


def _has_manifest(path: Path) -> bool:
    try:
        with zipfile.ZipFile(path) as archive:
            return any(name.endswith(f"/{MANIFEST}") for name in archive.namelist())
    except zipfile.BadZipFile:
        return False


DOWNLOAD = OutputKind("a download of P2P Arena", _has_manifest)


def own_manifest() -> Manifest | None:
    """None unless this copy of the game came as a download."""
    path = Path(sys.prefix, MANIFEST)
    return msgspec.json.decode(path.read_bytes(), type=Manifest) if path.is_file() else None


def write_zip(manifest: Manifest, base: Path, folder: Path) -> Path:
    """Only what the manifest names goes in, so nothing that a player has put beside it does."""
    path = folder / manifest.name
    with zipfile.ZipFile(path, "w") as archive:
        for member in manifest.members:
            info = zipfile.ZipInfo(member.name, (2026, 1, 1, 0, 0, 0))
            info.create_system, info.external_attr = _UNIX, member.mode << 16
            if stat.S_ISLNK(member.mode):
                archive.writestr(info, member.source)
            else:
                archive.writestr(info, (base / member.source).read_bytes(), zipfile.ZIP_DEFLATED)
    return path
