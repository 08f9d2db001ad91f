"""A log's tail or a long entry: deflated, without the assets that the other end holds, in parts.

An asset's bytes are cut out of the encoded message, and its hash stands in their place. The other
end puts them back before it decodes, so no entry is ever folded without what it names.
"""

import hashlib
import zlib
from collections.abc import Collection
from typing import Annotated, TypeAlias

from msgspec import Meta, msgpack
from msgspec.structs import replace

from p2p_arena.lockstep.messages import Logged, Part
from p2p_arena.party.assets import MAX_ASSETS, Assets, assets_in
from p2p_arena.party.decoding import UNDECODABLE
from p2p_arena.party.log import LogError, Tail
from p2p_arena.party.match.requests import Ended
from p2p_arena.party.match.types import Finisher, Match, Result
from p2p_arena.party.raffle.entries import entry_keys
from p2p_arena.party.state import Party
from p2p_arena.party.values import Digest

PART_BYTES = 32 * 1024
MAX_TAIL_BYTES = 64_000_000
DEFLATE_LEVEL = 1
"""The quickest, since the host deflates between two ticks."""

_NO_CHECKSUM = -zlib.MAX_WBITS
"""A link's encryption has already checked every byte."""

_Cut: TypeAlias = tuple[
    Annotated[list[bytes], Meta(max_length=MAX_ASSETS)],
    Annotated[list[bytes | tuple[Digest]], Meta(max_length=4 * MAX_ASSETS)],
]
"""The assets that are new to the other end, and the message as its own bytes and assets' hashes."""

_decode_cut = msgpack.Decoder(_Cut).decode
_decode = msgpack.Decoder(Tail | Logged).decode


def tail_parts(tail: Tail, held: Collection[bytes]) -> list[Part]:
    """`held` has the hashes of the other end's assets."""
    return _parts(_with_results(tail, tail.party, named=False), assets_in(tail.party), held)


def entry_parts(logged: Logged, before: Party) -> list[Part]:
    """The other end holds the party that the entry changes."""
    assets = assets_in(before)
    return _parts(_with_results(logged, before, named=False), assets, assets)


def _parts(whole: Tail | Logged, assets: Assets, held: Collection[bytes]) -> list[Part]:
    pieces: list[bytes | tuple[bytes]] = [msgpack.encode(whole)]
    for digest, asset in assets.items():
        pieces = [cut for piece in pieces for cut in _cut_out(piece, asset, digest)]
    new = [asset for digest, asset in assets.items() if digest not in held and (digest,) in pieces]
    data = zlib.compress(msgpack.encode((new, pieces)), DEFLATE_LEVEL, _NO_CHECKSUM)
    starts = range(0, len(data), PART_BYTES)
    return [Part(data[start : start + PART_BYTES], start == starts[-1]) for start in starts]


def _cut_out(
    piece: bytes | tuple[bytes], asset: bytes, digest: bytes
) -> list[bytes | tuple[bytes]]:
    if not isinstance(piece, bytes):
        return [piece]
    first, *rest = piece.split(asset)
    return [first, *(each for after in rest for each in ((digest,), after))]


class PartBuffer:
    """Joins parts. None is used before the last has come, so a dying sender costs no entry."""

    def __init__(self) -> None:
        self._data = bytearray()

    def add(self, part: Part, own: Party | None) -> Tail | Logged | None:
        """`own` is this peer's party, which has the assets that were left out."""
        self._data += part.data
        _check_size(len(self._data))
        if not part.last:
            return None
        data, self._data = self._data, bytearray()
        try:
            inflated = zlib.decompressobj(_NO_CHECKSUM).decompress(data, MAX_TAIL_BYTES + 1)
            _check_size(len(inflated))
            whole: Tail | Logged = _decode(_joined(_decode_cut(inflated), own))
        except (*UNDECODABLE, zlib.error) as error:
            raise LogError(str(error)) from None
        party = whole.party if isinstance(whole, Tail) else own
        return _with_results(whole, party, named=True) if party else whole


def _joined(cut: _Cut, own: Party | None) -> bytes:
    new, pieces = cut
    assets = {hashlib.sha256(asset).digest(): asset for asset in new}
    named = {piece[0] for piece in pieces if not isinstance(piece, bytes)}
    if own and named - assets.keys():
        assets |= assets_in(own)
    if named - assets.keys():
        raise LogError("it names an asset that this peer does not hold")
    whole = [piece if isinstance(piece, bytes) else assets[piece[0]] for piece in pieces]
    _check_size(sum(map(len, whole)))
    return b"".join(whole)


def _check_size(size: int) -> None:
    if size > MAX_TAIL_BYTES:
        raise LogError("the log is over the limit of 64 MB")


def _with_results(whole: Tail | Logged, party: Party, *, named: bool) -> Tail | Logged:
    """A raffle's result has a finisher for each entrant. It crosses a link without their names."""
    if not (match := party.match) or not match.lineup:
        return whole
    if isinstance(whole, Logged):
        if not isinstance(entry := whole.entry, Ended):
            return whole
        return replace(whole, entry=replace(entry, result=_result(entry.result, match, named)))
    pending, last = party.play.pending_result, party.result
    play = replace(
        party.play,
        pending_result=pending and _result(pending, match, named),
        result=last and _result(last, match, named),
    )
    return replace(whole, party=replace(party, play=play))


def _result(result: Result, match: Match, named: bool) -> Result:
    assert match.lineup
    if not result.finishers or not result.fits(match):
        return result
    blank = [("", "")] * len(match.names)
    listed = list(zip(entry_keys(match.lineup), match.names, strict=True))
    old, new = (blank, listed) if named else (listed, blank)
    if [(each.key, each.name) for each in result.finishers] != old:
        return result
    finishers = zip(new, result.finishers, strict=True)
    return replace(
        result,
        finishers=tuple(Finisher(*who, each.placing, each.own_name) for who, each in finishers),
    )
