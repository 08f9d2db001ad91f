"""The repairs of a recorded match, from its replay or from the bundles that it left."""

from contextlib import suppress

from p2p_arena.desync.blame import repairs_in
from p2p_arena.desync.bundle import BundleError
from p2p_arena.replay.repairs import Repair
from p2p_arena.replay.replay import Replay
from p2p_arena.store.bundles import SUFFIX, bundle_folder, load_case

_FIRST_FORMAT_WITH_REPAIRS = 3


def repairs_of(*replays: Replay) -> list[Repair]:
    """Those that any of the replays knows of, the earliest first."""
    return sorted({repair for each in replays for repair in each.repairs or _in_bundles(each)})


def _in_bundles(replay: Replay) -> list[Repair]:
    if replay.format_version >= _FIRST_FORMAT_WITH_REPAIRS:
        return []
    match, repairs = replay.match, []
    for path in bundle_folder().glob(f"*{SUFFIX}"):
        # `save_bundle` puts this in the name, which saves opening the other matches' bundles.
        if f"-{match.game}-{match.id[:4]}" in path.name:
            with suppress(BundleError):
                if (case := load_case(path)).replay.match.id == match.id:
                    repairs += repairs_in(case.verdict, case.bundle.reports)
    return repairs
