"""Desync bundles on disk."""

from contextlib import suppress
from pathlib import Path

from p2p_arena.desync.bundle import MAGIC, MAX_BUNDLE_BYTES, BundleError, read_bundle, write_bundle
from p2p_arena.desync.case import Case, open_case
from p2p_arena.replay import chunks
from p2p_arena.replay.chunks import ReplayError
from p2p_arena.replay.replay import Replay
from p2p_arena.store import replays
from p2p_arena.store.home import explain, home, write_whole

SUFFIX = ".desync"


def bundle_folder() -> Path:
    return home() / "desyncs"


def save_bundle(case: Case) -> Path:
    stem = replays.replay_path(case.replay.match, case.bundle.writer).stem
    path = bundle_folder() / f"{stem}-tick-{case.bundle.tick}{SUFFIX}"
    write_whole(path, write_bundle(case.bundle))
    return path


def load_case(path: Path) -> Case:
    """Raises `BundleError` with a whole sentence that names the file."""
    try:
        with path.open("rb") as file:
            return open_case(read_bundle(file.read(MAX_BUNDLE_BYTES + 1)))
    except OSError as error:
        raise BundleError(f"Cannot read {path}: {explain(error)}.") from None
    except (BundleError, ReplayError) as error:
        raise BundleError(f"Cannot read {path}: {error}.") from None


def _magic_of(path: Path) -> bytes:
    # Reading a pipe would wait for ever, or use up what it holds.
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as file:
                return file.read(len(MAGIC))
    return b""


def is_recorded(path: Path) -> bool:
    """Whether it is meant as a replay or a bundle, by its name or by how it starts."""
    return path.suffix in {SUFFIX, replays.SUFFIX} or _magic_of(path) in {MAGIC, chunks.MAGIC}


def load_recorded(path: Path) -> Case | Replay:
    """Whichever the file is. Raises `BundleError` or `ReplayError`."""
    magic = _magic_of(path)
    bundle = magic == MAGIC or (path.suffix == SUFFIX and magic != chunks.MAGIC)
    return load_case(path) if bundle else replays.load_replay(path)
