"""Desync bundles on disk."""

from pathlib import Path

from p2p_arena.desync.bundle import MAX_BUNDLE_BYTES, BundleError, read_bundle, write_bundle
from p2p_arena.desync.case import Case, open_case
from p2p_arena.replay.chunks import ReplayError
from p2p_arena.store.home import explain, home, write_whole
from p2p_arena.store.replays import replay_path

SUFFIX = ".desync"


def bundle_folder() -> Path:
    return home() / "desyncs"


def save_bundle(case: Case) -> Path:
    stem = replay_path(case.replay.match, case.bundle.writer).stem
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
