import hashlib
import zlib

import pytest
from msgspec import msgpack
from msgspec.structs import replace

from p2p_arena.games.lineup import Entrant
from p2p_arena.lockstep import transfer
from p2p_arena.lockstep.messages import Part
from p2p_arena.lockstep.transfer import PartBuffer, tail_parts
from p2p_arena.party.assets import assets_in
from p2p_arena.party.log import LogError
from p2p_arena.party.raffle.requests import SetEntrants
from tools.harness.lobby import LobbyRig


def test_tail_without_an_asset_is_whole_only_at_a_peer_that_holds_it():
    lobby = LobbyRig("Ann", game="roulette")
    bare = lobby.party
    lobby.ask("Ann", SetEntrants(tuple(Entrant(f"Name {n}") for n in range(100))))
    tail = lobby.log.tail_for(None)
    (part,) = tail_parts(tail, assets_in(lobby.party))
    assert b"Name 7" not in zlib.decompress(part.data, -15)
    assert PartBuffer().add(part, replace(bare, raffle=lobby.party.raffle)) == tail
    with pytest.raises(LogError, match="an asset that this peer does not hold"):
        PartBuffer().add(part, bare)


@pytest.mark.parametrize("repeats", [1, 60])
def test_small_part_cannot_swell_past_the_limit(repeats, monkeypatch):
    monkeypatch.setattr(transfer, "MAX_TAIL_BYTES", 100_000)
    asset = bytes(120_000 // repeats)
    named = [(hashlib.sha256(asset).digest(),)] * repeats
    with pytest.raises(LogError, match="over the limit"):
        PartBuffer().add(
            Part(zlib.compress(msgpack.encode(([asset], named)), wbits=-15), True), None
        )
